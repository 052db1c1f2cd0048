#include <fmt/core.h>

#include "wortkern/base/version.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/space/text_map.hpp"
#include "wortkern/study/report/report.hpp"
#include "wortkern/study/report/sections.hpp"

namespace wortkern {
namespace {

std::string title(const StudyResult& result) {
  const std::vector<std::string>& labels = result.labels;
  constexpr std::size_t kLongestLabels = 50;
  return labels.size() == 2 && labels[0].size() + labels[1].size() <= kLongestLabels
             ? fmt::format("What separates “{}” from “{}”?", labels[0], labels[1])
             : fmt::format("What separates the {} classes?", labels.size());
}

std::string subtitle(const StudyResult& result) {
  const std::size_t texts = result.confusion.total();
  return fmt::format("{} · {}{} · {}", result.source, counted(texts, "text"),
                     result.group_count < texts ? " in " + counted(result.group_count, "group") : "",
                     counted(result.labels.size(), "class", "classes"));
}

void add_headline(Page& page, const StudyResult& result) {
  const StudyCell& cell = result.cells.at(result.best_cell);
  page.paragraph(fmt::format(
      "The best setting was the kernel “{}” on the layer “{}”, with C\u00A0=\u00A0{:g}. It got {} of the texts right. "
      "But the best of "
      "many tries owes something to luck, so the headline figure, {}, is corrected for having picked it. That is the "
      "figure to quote, and it can lie a little below the best cell. The figures below are uncorrected.",
      cell.layer == kSumRow ? cell.family : cell.setting, cell.layer, cell.cost, percent(result.confusion.accuracy()),
      percent(result.best.accuracy)));
}

void add_map(Page& page, const StudyResult& result) {
  if (result.map.empty()) return;
  page.heading("A map of the texts");
  page.figure(result.map,
              fmt::format("On the layer “{}”. {}", result.cells[result.layers.front().cell].layer,
                          map_caption(result.confusion.total(), kDotsInReport)),
              "map");
}

void add_test(Page& page, const StudyTest& test) {
  page.heading("On the test texts");
  page.paragraph(
      fmt::format("Of the {} in {}, the best setting got {} right (95% interval {:.1f}–{}). Always guessing the "
                  "largest class of the "
                  "training texts would get {}.",
                  counted(test.confusion.total(), "text"), test.source, percent(test.estimate.accuracy),
                  100 * test.estimate.low, percent(test.estimate.high), percent(test.majority_baseline)));
  add_classes(page, test.confusion, test.labels, "on the test texts", "test-");
}

}  // namespace

Page report_page(const StudyResult& result) {
  Page page(title(result), subtitle(result));
  page.lead(finding(result));
  add_grid(page, result);
  add_top_patterns(page, result);
  add_map(page, result);
  add_all_patterns(page, result);
  add_layer_comparison(page, result);
  add_checks(page, result);

  page.heading("Class by class");
  add_headline(page, result);
  add_classes(page, result.confusion, result.labels, "in cross-validation", "");
  add_breakdowns(page, result);
  add_doubts(page, result);
  if (result.test) add_test(page, *result.test);

  if (!result.notes.empty()) {
    page.heading("Notes on the input");
    page.list(result.notes);
  }

  page.heading("Method");
  page.paragraph(methods_paragraph(result));
  page.begin_details("Layers, kernels and the setting of each cell");
  add_settings(page, result);
  page.end_details();

  page.heading("To repeat this study");
  page.code(result.command);
  page.paragraph(fmt::format("Made with wortkern {} and seed {}. The same input and seed give the same results.",
                             version(), result.seed));
  page.paragraph("The folders tables and figures beside this report hold each table as CSV and each figure as SVG.");
  return page;
}

}  // namespace wortkern
