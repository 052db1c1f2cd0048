#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "wortkern/base/wording.hpp"
#include "wortkern/draw/heat_map.hpp"
#include "wortkern/study/report/glosses.hpp"
#include "wortkern/study/report/sections.hpp"

namespace wortkern {
namespace {

using Names = std::vector<std::string>;

/// In the order of first appearance.
Names distinct(const StudyResult& result, std::string StudyCell::*field) {
  Names names;
  for (const StudyCell& cell : result.cells) {
    if (std::ranges::find(names, cell.*field) == names.end()) names.push_back(cell.*field);
  }
  return names;
}

std::size_t position(const Names& names, const std::string& name) {
  return static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
}

std::string interval_text(const Estimate& estimate) {
  return fmt::format("{:.1f}–{:.1f}", 100 * estimate.low, 100 * estimate.high);
}

/// It starts at the baseline and spans at least 20 points where it can, so that noise never looks like a pattern.
HeatMap::Scale accuracy_scale(const StudyResult& result) {
  double top = result.majority_baseline + 0.2;
  for (const StudyCell& cell : result.cells) top = std::max(top, cell.estimate.accuracy);
  top = std::min(std::ceil(top * 20) / 20, 1.0);
  return {result.majority_baseline, top, "accuracy", percent(result.majority_baseline) + " (baseline)",
          fmt::format("{:.0f}%", 100 * top)};
}

void add_glossary(Page& page, const Names& names, const std::string& title, std::string_view caption,
                  std::string_view file) {
  PageTable table{.columns = {{title}, {"Meaning"}}};
  for (const std::string& name : names) table.rows.push_back({name, std::string(gloss_of(name).full)});
  page.table(table, caption, file);
}

}  // namespace

void add_grid(Page& page, const StudyResult& result) {
  const Names layers = distinct(result, &StudyCell::layer);
  const Names families = distinct(result, &StudyCell::family);
  HeatMap map{.description = "Accuracy by layer and kernel",
              .row_title = "layer",
              .column_title = "kernel",
              .scale = accuracy_scale(result),
              .cell_height = layers.size() > 6 ? 44.0 : 52.0};
  for (const std::string& name : layers) map.rows.push_back({name, std::string(gloss_of(name).brief)});
  for (const std::string& name : families) map.columns.push_back({name, std::string(gloss_of(name).brief)});
  map.cells.resize(layers.size() * families.size());
  for (const StudyCell& cell : result.cells) {
    map.cells[position(layers, cell.layer) * families.size() + position(families, cell.family)] =
        HeatMap::Cell{cell.estimate.accuracy, fmt::format("{:.1f}", 100 * cell.estimate.accuracy),
                      interval_text(cell.estimate), &cell == &result.cells[result.best_cell]};
  }
  page.figure(
      to_svg(map),
      fmt::format("Accuracy in percent by layer and kernel, with 95% intervals, from {}-fold cross-validation on "
                  "{}. The majority baseline is {}. The framed cell holds the setting that got the most texts "
                  "right.{}",
                  result.fold_count, counted(result.confusion.total(), "text"), percent(result.majority_baseline),
                  map.cells.size() > result.cells.size() ? " A dash marks a pair that was not tried." : ""),
      "heat-map");
}

void add_settings(Page& page, const StudyResult& result) {
  using enum PageTable::Kind;
  add_glossary(page, distinct(result, &StudyCell::layer), "Layer",
               "The layers. Each reads a text as symbols of one kind.", "layer-names");
  add_glossary(page, distinct(result, &StudyCell::family), "Kernel",
               "The kernels. Each measures how alike two texts are.", "kernel-names");
  PageTable table{.columns = {{"Layer"},
                              {"Kernel"},
                              {"Setting", kCode},
                              {"Out of", kNumber},
                              {"C", kNumber},
                              {"Accuracy", kNumber},
                              {"95% interval", kNumber}}};
  for (const StudyCell& cell : result.cells) {
    table.rows.push_back({cell.layer, cell.family, cell.setting, with_commas(cell.settings_tried.size()),
                          fmt::format("{:g}", cell.cost), percent(cell.estimate.accuracy),
                          interval_text(cell.estimate)});
  }
  page.table(
      table,
      "The setting chosen in each cell, written as the option --kernel takes it, and how many it was chosen from.",
      "settings");
}

}  // namespace wortkern
