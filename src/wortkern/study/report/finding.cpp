#include <fmt/core.h>

#include <algorithm>

#include "wortkern/base/wording.hpp"
#include "wortkern/study/report/glosses.hpp"
#include "wortkern/study/report/report.hpp"
#include "wortkern/study/report/sections.hpp"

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

/// How the single layers stand to each other.
std::string ranking_text(const StudyResult& result) {
  std::vector<std::string> rivals;
  for (const LayerResult& layer : result.layers) {
    if (!layer.against.empty() && layer.against[0].p > kSignificant)
      rivals.push_back(layer_words(result.cells[layer.cell].layer));
  }
  if (result.layers.size() == 1) return ".";
  if (rivals.empty()) return "; no other layer does as well.";
  return fmt::format("; {} are not significantly behind.",
                     rivals.size() > 3 ? counted(rivals.size(), "other layer") : listed(rivals));
}

std::string cross_validation_finding(const StudyResult& result) {
  const std::string classes = result.labels.size() == 2
                                  ? fmt::format("“{}” and “{}”", result.labels[0], result.labels[1])
                                  : fmt::format("the {} classes", result.labels.size());
  const bool is_sum = result.cells.at(result.best_cell).layer == kSumRow;
  const std::string subject =
      is_sum ? "Several layers together" : "The texts’ " + layer_words(result.cells[result.best_cell].layer);
  const std::string figures = with_interval(result.best, "accuracy");
  const std::string baseline = percent(result.majority_baseline) + " for always guessing the largest class";
  const double chance = 1.0 / static_cast<double>(result.labels.size());
  if (result.best.low <= result.majority_baseline && result.majority_baseline > 1.2 * chance &&
      result.mean_recall.low > chance) {
    return fmt::format(
        "{} separate {}: on average {} of a class is recognized, against {} by chance. With classes "
        "so unequal, the {} says little beside the {}.",
        subject, classes, percent(result.mean_recall.accuracy), percent(chance), figures, baseline);
  }
  if (result.best.low <= result.majority_baseline) {
    return fmt::format("No layer reliably separates {}: the best reaches {}, which is not clearly above the {}.",
                       classes, figures, baseline);
  }
  std::string claim = fmt::format("{} separate {} with {}, against {}", subject, classes, figures, baseline);
  if (is_sum) {
    const StudyCell& single = result.cells[result.layers.front().cell];
    claim += fmt::format(". Alone, {} do best, with {}", layer_words(single.layer), percent(single.estimate.accuracy));
  }
  return claim + ranking_text(result);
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
  for (const std::string& caution : cautions(result)) text += " Caution: " + caution;
  return text;
}

}  // namespace wortkern
