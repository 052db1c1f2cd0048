#include <fmt/core.h>

#include <algorithm>

#include "wortkern/base/wording.hpp"
#include "wortkern/study/report.hpp"
#include "wortkern/study/report_glosses.hpp"

namespace wortkern {
namespace {

std::string layer_words(const std::string& layer) {
  const std::string_view brief = gloss_of(layer).brief;
  return std::string(brief.empty() ? layer : brief);
}

std::string with_interval(const Estimate& estimate, std::string_view what) {
  return fmt::format("{} {} (95% interval {:.1f}–{})", percent(estimate.accuracy), what, 100 * estimate.low,
                     percent(estimate.high));
}

/// The other layers that have a cell inside the headline's interval or above it.
std::vector<std::string> rival_layers(const StudyResult& result) {
  std::vector<std::string> rivals;
  for (const StudyCell& cell : result.cells) {
    if (cell.layer == result.cells[result.best_cell].layer || cell.estimate.accuracy < result.best.low) continue;
    const std::string words = layer_words(cell.layer);
    if (std::ranges::find(rivals, words) == rivals.end()) rivals.push_back(words);
  }
  return rivals;
}

std::string cross_validation_finding(const StudyResult& result) {
  const std::string classes = result.labels.size() == 2
                                  ? fmt::format("“{}” and “{}”", result.labels[0], result.labels[1])
                                  : fmt::format("the {} classes", result.labels.size());
  const std::string& layer = result.cells.at(result.best_cell).layer;
  const std::string figures = with_interval(result.best, "accuracy");
  const std::string baseline = percent(result.majority_baseline) + " for always guessing the largest class";
  const double chance = 1.0 / static_cast<double>(result.labels.size());
  if (result.best.low <= result.majority_baseline && result.majority_baseline > 1.2 * chance &&
      result.mean_recall.low > chance) {
    return fmt::format(
        "The texts’ {} separate {}: on average {} of a class is recognized, against {} by chance. With classes "
        "so unequal, the {} says little beside the {}.",
        layer_words(layer), classes, percent(result.mean_recall.accuracy), percent(chance), figures, baseline);
  }
  if (result.best.low <= result.majority_baseline) {
    return fmt::format("No layer reliably separates {}: the best reaches {}, which is not clearly above the {}.",
                       classes, figures, baseline);
  }
  const std::string claim =
      fmt::format("The texts’ {} separate {} with {}, against {}", layer_words(layer), classes, figures, baseline);
  if (const std::vector<std::string> rivals = rival_layers(result); !rivals.empty()) {
    return fmt::format("{}; {} do about as well, so no single layer stands out.", claim, listed(rivals, 4));
  }
  const bool alone = std::ranges::all_of(result.cells, [&](const StudyCell& cell) { return cell.layer == layer; });
  return claim + (alone ? "." : "; no other layer does as well.");
}

}  // namespace

std::string finding(const StudyResult& result) {
  std::string text = cross_validation_finding(result);
  if (const auto& test = result.test) {
    const std::size_t size = test->confusion.total();
    text += fmt::format(" On {}, the chosen classifier reaches {}",
                        test->seen_in_training == 0
                            ? counted(size, "separate test text")
                            : fmt::format("{}, {} of them also among the training texts", counted(size, "test text"),
                                          with_commas(test->seen_in_training)),
                        with_interval(test->estimate, "accuracy"));
    if (test->estimate.low <= test->majority_baseline && test->majority_baseline < 1) {
      text += fmt::format(", not clearly above their baseline of {}", percent(test->majority_baseline));
    }
    text += '.';
  }
  return text;
}

}  // namespace wortkern
