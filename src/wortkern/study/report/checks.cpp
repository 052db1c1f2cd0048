#include <fmt/core.h>

#include "wortkern/base/wording.hpp"
#include "wortkern/draw/line_chart.hpp"
#include "wortkern/study/report/sections.hpp"

namespace wortkern {
namespace {

struct Verdict {
  std::string check;
  std::optional<double> accuracy;
  std::string reading;
  bool is_alarming = false;
};

double lead_of(const StudyResult& result, double accuracy) { return accuracy - result.majority_baseline; }

Verdict on_length(const StudyResult& result) {
  const Estimate& length = result.checks->length_alone;
  const bool helps = length.low > result.majority_baseline;
  const bool is_alarming = helps && 2 * lead_of(result, length.accuracy) > lead_of(result, result.confusion.accuracy());
  return {"Length alone", length.accuracy,
          is_alarming ? fmt::format("The texts’ length alone gets {} right, so much of the finding may be length.",
                                    percent(length.accuracy))
                      : (helps ? "The classes differ in length, but that is the lesser part."
                               : "Length does not clearly tell the classes apart."),
          is_alarming};
}

Verdict on_names(const StudyResult& result) {
  const std::optional<Estimate>& masked = result.checks->without_names;
  if (!masked) return {"Names masked", {}, "Not checked: the texts have neither tags nor entities."};
  const double loss = result.confusion.accuracy() - masked->accuracy;
  const bool is_alarming =
      result.best.low > result.majority_baseline && 4 * loss > lead_of(result, result.confusion.accuracy());
  const std::string words = counted(result.checks->masked_names, "word");
  return {"Names masked", masked->accuracy,
          is_alarming ? fmt::format("With names masked ({}), accuracy falls to {}, so much of the finding is names.",
                                    words, percent(masked->accuracy))
                      : fmt::format("Masking {} changes accuracy by {:+.1f} points.", words, -100 * loss),
          is_alarming};
}

Verdict on_duplicates(const NearDuplicates& found, double accuracy, const std::string& check, std::string_view noun,
                      std::string_view where) {
  if (found.ids.empty()) return {check, accuracy, "There are none."};
  const std::string count = fmt::format("Found {} with a near-duplicate {}", counted(found.ids.size(), noun), where);
  if (!found.accuracy_without) return {check, {}, count + ", which is all of them.", true};
  const bool is_alarming = accuracy - *found.accuracy_without > 0.02;
  return {check, found.accuracy_without,
          is_alarming ? fmt::format("{}; on the others, accuracy is {}.", count, percent(*found.accuracy_without))
                      : fmt::format("{}: {}.", count, listed(found.ids, 5)),
          is_alarming};
}

std::vector<Verdict> verdicts(const StudyResult& result) {
  if (!result.checks) return {};
  std::vector all{on_length(result), on_names(result),
                  on_duplicates(result.checks->across_folds, result.confusion.accuracy(), "Without near-duplicates",
                                "text", "in another fold")};
  if (result.test && result.checks->in_test) {
    all.push_back(on_duplicates(*result.checks->in_test, result.test->confusion.accuracy(),
                                "Test texts without near-duplicates", "test text", "among the training texts"));
  }
  return all;
}

}  // namespace

std::vector<std::string> cautions(const StudyResult& result) {
  std::vector<std::string> readings;
  for (const Verdict& verdict : verdicts(result)) {
    if (verdict.is_alarming) readings.push_back(verdict.reading);
  }
  return readings;
}

void add_checks(Page& page, const StudyResult& result) {
  if (!result.checks) return;
  page.heading("Could the finding be false?");
  PageTable table{
      .columns = {{"Check"}, {"Accuracy", PageTable::Kind::kNumber}, {"Reading"}},
      .rows = {{"The best setting", percent(result.confusion.accuracy()), "Uncorrected, like the figures below."}}};
  for (const Verdict& verdict : verdicts(result)) {
    table.rows.push_back({verdict.check, verdict.accuracy ? percent(*verdict.accuracy) : "", verdict.reading});
  }
  page.table(
      table,
      fmt::format("Checks for dull explanations. The majority baseline is {}.", percent(result.majority_baseline)),
      "checks");
  if (result.checks->learning_curve.size() < 2) return;
  LineChart chart{"Learning curve", "training texts", "accuracy"};
  for (const auto& [texts, estimate] : result.checks->learning_curve) {
    chart.steps.push_back({with_commas(texts), estimate.accuracy, estimate.low, estimate.high});
  }
  page.figure(
      to_svg(chart),
      "Learning curve of the best setting, with 95% intervals. If it still rises at the right, more texts would help.",
      "learning-curve");
}

}  // namespace wortkern
