#include <fmt/core.h>

#include <algorithm>

#include "wortkern/base/wording.hpp"
#include "wortkern/draw/heat_map.hpp"
#include "wortkern/draw/text_fit.hpp"
#include "wortkern/study/report/sections.hpp"

namespace wortkern {
namespace {

using Labels = std::vector<std::string>;

constexpr std::size_t kMostRoomyClasses = 6;
constexpr std::size_t kMostDrawnClasses = 60;
constexpr double kGridWidth = 640;
constexpr double kWidestCell = 130;

/// The width of a column that is headed by any of the labels.
double width_for_labels(const Labels& labels) {
  double width = 72;
  for (const std::string& label : labels) width = std::max(width, text_width(label, 14) + 8);
  return width;
}

HeatMap confusion_map(const Confusion& confusion, const Labels& names, bool numbered) {
  const bool roomy = names.size() <= kMostRoomyClasses;
  HeatMap map{.description = "Confusion matrix",
              .row_title = "actual class",
              .column_title = "predicted class",
              .scale = {0, 1, "share of the actual class", "0%", "100%"},
              .cell_width = numbered ? std::clamp(kGridWidth / static_cast<double>(names.size() + 2), 18.0, 72.0)
                                     : width_for_labels(names),
              .cell_height = 48};
  if (!roomy) map.cell_height = std::min(map.cell_width, 26.0);
  for (std::size_t actual = 0; actual < names.size(); ++actual) {
    map.rows.push_back({names[actual]});
    map.columns.push_back({numbered ? std::to_string(actual + 1) : names[actual]});
    const auto support = static_cast<double>(confusion.scores(actual).support);
    for (std::size_t predicted = 0; predicted < names.size(); ++predicted) {
      const std::size_t count = confusion.count(actual, predicted);
      const double share = static_cast<double>(count) / std::max(support, 1.0);
      map.cells.emplace_back(HeatMap::Cell{share, roomy || count > 0 ? with_commas(count) : "",
                                           roomy && support > 0 ? percent(share) : ""});
    }
  }
  return map;
}

PageTable score_table(const Confusion& confusion, const Labels& names) {
  using enum PageTable::Kind;
  PageTable table{
      .columns = {{"Class"}, {"Texts", kNumber}, {"Precision", kNumber}, {"Recall", kNumber}, {"F1", kNumber}}};
  const auto shown = [](double score, std::size_t texts) { return texts > 0 ? percent(score) : "–"; };
  for (std::size_t label = 0; label < names.size(); ++label) {
    const ClassScores scores = confusion.scores(label);
    table.rows.push_back({names[label], with_commas(scores.support), shown(scores.precision, scores.predicted),
                          shown(scores.recall, scores.support), shown(scores.f1, scores.support + scores.predicted)});
  }
  table.totals = {{"All classes (macro F1)", with_commas(confusion.total()), "", "", percent(confusion.macro_f1())}};
  return table;
}

}  // namespace

void add_classes(Page& page, const Confusion& confusion, const Labels& labels, std::string_view where,
                 const std::string& file_prefix) {
  const double width = width_for_labels(labels);
  const bool numbered = width > kWidestCell || width * static_cast<double>(labels.size()) > kGridWidth;
  Labels names = labels;
  // The left-to-right mark keeps the number behind an Arabic or Hebrew label.
  for (std::size_t i = 0; numbered && i < names.size(); ++i) names[i] = fmt::format("{}\u200E ({})", labels[i], i + 1);

  if (labels.size() > kMostDrawnClasses) {
    page.paragraph("The confusion matrix is too large to draw. It is in results.json.");
  } else {
    page.figure(to_svg(confusion_map(confusion, names, numbered)),
                fmt::format("Confusion matrix {}. Each row shows what the texts of one class were taken for.{}", where,
                            numbered ? " Columns carry the numbers of the classes." : ""),
                file_prefix + "confusion");
  }
  page.table(score_table(confusion, names),
             fmt::format("Scores by class {}. Precision is the share of the texts taken for a class that belong to it, "
                         "recall the share of its texts that were found, and F1 their harmonic mean.",
                         where),
             file_prefix + "classes");
}

}  // namespace wortkern
