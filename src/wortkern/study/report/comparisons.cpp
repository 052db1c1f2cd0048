#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>

#include "wortkern/base/wording.hpp"
#include "wortkern/study/report/glosses.hpp"
#include "wortkern/study/report/sections.hpp"

namespace wortkern {
namespace {

using enum PageTable::Kind;

std::string points(double difference) {
  return std::abs(difference) < 0.0005 ? "0.0" : fmt::format("{:+.1f}", 100 * difference);
}

void add_all_pairs(Page& page, const StudyResult& result) {
  PageTable table{.columns = {{"Against", kHeading}, {"Layer"}, {"Difference", kNumber}, {"p", kNumber}}};
  for (std::size_t better = 0; better < result.layers.size(); ++better) {
    for (const LayerResult& layer : std::span(result.layers).subspan(better + 1)) {
      table.rows.push_back({result.cells[result.layers[better].cell].layer, result.cells[layer.cell].layer,
                            points(layer.against[better].difference), p_text(layer.against[better].p)});
    }
  }
  page.begin_details("All pairs of layers");
  page.table(table, "Each layer against each better one.", "layer-pairs");
  page.end_details();
}

}  // namespace

std::string file_name(std::string_view kind, std::size_t number, std::string_view name) {
  std::string plain(name.substr(0, 40));
  std::ranges::replace_if(
      plain, [](unsigned char byte) { return byte > 127 || std::isalnum(byte) == 0; }, '_');
  return fmt::format("{}-{}-{}", kind, number, plain);
}

std::string p_text(double p) { return p < 0.001 ? "<0.001" : fmt::format("{:.{}f}", p, p < 0.1 ? 3 : 2); }

void add_layer_comparison(Page& page, const StudyResult& result) {
  if (result.layers.size() < 2) return;
  const std::string& best = result.cells[result.layers.front().cell].layer;
  PageTable table{.columns = {{"Layer"},
                              {"Accuracy", kNumber},
                              {"Against " + best, kNumber},
                              {"p", kNumber},
                              {"Added to " + best, kNumber},
                              {"p of that", kNumber}}};
  std::vector<std::string> helpers;
  for (const LayerResult& layer : result.layers) {
    const std::string& name = result.cells[layer.cell].layer;
    auto& row = table.rows.emplace_back(std::vector<PageTable::Cell>{name, percent(layer.accuracy)});
    if (!layer.against.empty()) {
      row.insert(row.end(), {points(layer.against[0].difference), p_text(layer.against[0].p),
                             points(layer.added.difference), p_text(layer.added.p)});
    }
    row.resize(table.columns.size());
    if (layer.added.difference > 0 && layer.added.p <= kSignificant) helpers.emplace_back(gloss_of(name).brief);
  }
  page.heading("Which layers matter");
  page.paragraph(fmt::format("Once the {} are known, {}.", gloss_of(best).brief,
                             helpers.empty() ? "no other layer adds significantly to the accuracy"
                                             : listed(helpers) + " still add to the accuracy"));
  page.table(
      table,
      "Each layer’s best setting, uncorrected, with differences in percentage points. The last columns show what "
      "its scores add to those of the best layer.",
      "layers");
  if (result.layers.size() > 2) add_all_pairs(page, result);
}

void add_breakdowns(Page& page, const StudyResult& result) {
  for (const Breakdown& breakdown : result.breakdowns) {
    PageTable table{.columns = {{breakdown.column}, {"Texts", kNumber}, {"Accuracy", kNumber}}};
    for (const Breakdown::Row& row : breakdown.rows) {
      table.rows.push_back(
          {row.value.empty() ? "(empty)" : row.value, with_commas(row.texts), percent(row.accuracy())});
    }
    page.begin_details("Accuracy by " + breakdown.column);
    page.table(table, fmt::format("Accuracy in cross-validation by {}.", breakdown.column),
               file_name("accuracy-by", &breakdown - result.breakdowns.data() + 1, breakdown.column));
    page.end_details();
  }
}

void add_doubts(Page& page, const StudyResult& result) {
  if (result.doubts.empty()) return;
  PageTable table{
      .columns = {{"ID", kCode}, {"Label", kCode}, {"Taken for", kCode}, {"Label’s chance", kNumber}, {"Text"}}};
  for (const Doubt& doubt : result.doubts) {
    table.rows.push_back({doubt.text.id, result.labels[doubt.label], result.labels[doubt.predicted],
                          percent(doubt.probability), doubt.text.text});
  }
  page.begin_details("The texts whose labels look most doubtful");
  page.table(table, "The texts that were most surely taken for another class. Some may be mislabelled.",
             "doubtful-labels");
  page.end_details();
}

}  // namespace wortkern
