#include "wortkern/memory/timbl/score_sheet.hpp"

#include <fmt/core.h>

#include <cmath>

namespace wortkern {
namespace {

/// Not a number where `whole` is 0.
double share(std::size_t part, std::size_t whole) {
  return whole == 0 ? NAN : static_cast<double>(part) / static_cast<double>(whole);
}

std::string cell(double value) { return std::isnan(value) ? " \t (nan)\t" : fmt::format(" \t{:.5f}", value); }

/// Skips the classes for which a score is not defined.
struct Average {
  void add(double score, std::size_t frequency) {
    if (std::isnan(score) || frequency == 0) return;
    weighted += score * static_cast<double>(frequency);
    sum += score;
    ++classes;
  }

  double weighted = 0;
  double sum = 0;
  double classes = 0;
};

}  // namespace

ScoreSheet::ScoreSheet(const Memory& memory) : memory_(memory) {
  for (Symbol label = 1; label < memory.class_counts.size(); ++label)
    labels_.emplace(memory.instances.classes[label], label);
}

void ScoreSheet::add(std::string_view right, const Answer& answer) {
  const auto found = labels_.find(right);
  const Symbol label = found == labels_.end() ? 0 : found->second;
  ++confusion_[{label, answer.label}];
  ++total_;
  correct_ += label == answer.label ? 1 : 0;
  exact_ +=
      memory_.options.algorithm != MemoryAlgorithm::kIgTree && std::abs(answer.distance) < kDistanceEpsilon ? 1 : 0;
  ties_ += answer.tied ? 1 : 0;
  correct_ties_ += answer.tied && label == answer.label ? 1 : 0;
}

std::string ScoreSheet::class_scores(bool with_table) const {
  struct Counts {
    std::size_t hits = 0;
    std::size_t false_alarms = 0;
    std::size_t misses = 0;
  };
  std::vector<Counts> counts(memory_.class_counts.size());
  for (const auto& [pair, count] : confusion_) {
    (pair.first == pair.second ? counts[pair.first].hits : counts[pair.first].misses) += count;
    if (pair.first != pair.second) counts[pair.second].false_alarms += count;
  }
  std::string text =
      "Scores per Value Class:\nclass  |\tTP\tFP\tTN\tFN\tprecision\trecall(TPR)\tFPR\t\tF-score\t\tAUC\n";
  Average f_scores;
  Average areas;
  for (Symbol label = 1; label < counts.size(); ++label) {
    const auto [hits, false_alarms, misses] = counts[label];
    const std::size_t rejections = total_ - hits - false_alarms - misses;
    const double precision = share(hits, hits + false_alarms);
    const double recall = share(hits, hits + misses);
    const double alarm_rate = share(false_alarms, false_alarms + rejections);
    const double f_score = 2 * precision * recall / (precision + recall);
    const double area = 0.5 * recall * alarm_rate + recall * (1 - alarm_rate) + 0.5 * (1 - recall) * (1 - alarm_rate);
    f_scores.add(f_score, hits + misses);
    areas.add(area, hits + misses);
    text += fmt::format("{:>6} |    \t{}   \t{}   \t{}   \t{}{}{}{}{}{}\n", memory_.instances.classes[label], hits,
                        false_alarms, rejections, misses, cell(precision), cell(recall), cell(alarm_rate),
                        cell(f_score), cell(area));
  }
  const auto known = static_cast<double>(total_ - counts[0].misses);
  return (with_table ? text : "") +
         fmt::format(
             "F-Score beta=1, microav: {:f}\nF-Score beta=1, macroav: {:f}\nAUC, microav:            {:f}\n"
             "AUC, macroav:            {:f}\n",
             f_scores.weighted / known, f_scores.sum / f_scores.classes, areas.weighted / known,
             areas.sum / areas.classes);
}

std::string ScoreSheet::confusion_matrix() const {
  const SymbolTable& names = memory_.instances.classes;
  std::string text = "\nConfusion Matrix:\n        ";
  for (Symbol label = 1; label < names.size(); ++label) text += fmt::format("{:>6} ", names[label]);
  text += "\n        " + std::string(7 * (names.size() - 1), '-') + "\n";
  for (Symbol row = 1; row <= names.size(); ++row) {
    const Symbol right = row < names.size() ? row : 0;
    text += fmt::format("{:>6} | ", right == 0 ? "-*-" : names[right]);
    for (Symbol label = 1; label < names.size(); ++label) {
      const auto found = confusion_.find({right, label});
      text += fmt::format("{:6} ", found == confusion_.end() ? 0 : found->second);
    }
    text += '\n';
  }
  return text + '\n';
}

std::string ScoreSheet::text(const Verbosity& shows) const {
  std::string text = shows.averages ? class_scores(shows.class_scores) : "";
  text += fmt::format("overall accuracy:        {:f}  ({}/{})", share(correct_, total_), correct_, total_);
  text += exact_ > 0 ? fmt::format(", of which {} exact matches \n", exact_) : "\n";
  if (ties_ > 0) {
    text += fmt::format("There {} of which {} ({:.2f}%) {} correctly resolved\n",
                        ties_ == 1 ? "was 1 tie" : fmt::format("were {} ties", ties_), correct_ties_,
                        100 * share(correct_ties_, ties_), ties_ == 1 ? "was" : "were");
  }
  return shows.confusion ? text + confusion_matrix() : text;
}

std::string ScoreSheet::accuracy_text() const {
  return fmt::format("{:g}\ntested {} lines \ncorrect {} lines \n", 100 * share(correct_, total_), total_, correct_);
}

}  // namespace wortkern
