#include "wortkern/study/closer_look.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>

#include "wortkern/base/error.hpp"
#include "wortkern/base/numbers.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/formats/comment_table.hpp"
#include "wortkern/learn/calibration.hpp"
#include "wortkern/study/patterns/examples.hpp"

namespace wortkern {
namespace {

constexpr std::size_t kFewValues = 24;
constexpr std::size_t kNumberBands = 5;
constexpr std::size_t kMostDoubts = 20;

/// The metadata, then the group.
std::vector<std::string> column_names(const Corpus& corpus) {
  std::vector<std::string> names = corpus.metadata_names;
  if (std::ranges::any_of(corpus.documents, [](const Document& document) { return !document.group.empty(); })) {
    names.emplace_back("group");
  }
  return names;
}

std::string column_key(std::string_view name) { return loose_key(without_meta(name)); }

std::vector<Breakdown::Row> rows_by_value(const Corpus& corpus, std::size_t column, const Hits& hits) {
  std::map<std::string, Breakdown::Row> rows;
  for (std::size_t i = 0; i < hits.size(); ++i) {
    const Document& document = corpus.documents[i];
    const std::string& value = column < corpus.metadata_names.size() ? document.metadata[column] : document.group;
    Breakdown::Row& row = rows.try_emplace(loose_key(value), Breakdown::Row{value}).first->second;
    ++row.texts;
    row.hits += hits[i];
  }
  std::vector<Breakdown::Row> sorted;
  sorted.reserve(rows.size());
  for (const auto& [key, row] : rows) sorted.push_back(row);
  return sorted;
}

/// Orders numbers by size, and joins many into ranges of about as many texts. Other values stay as they are.
void order_numbers(std::vector<Breakdown::Row>& rows, std::size_t texts) {
  if (!std::ranges::all_of(rows,
                           [](const Breakdown::Row& row) { return row.value.empty() || parse_number(row.value); }))
    return;
  std::ranges::stable_sort(rows, {}, [](const Breakdown::Row& row) { return parse_number(row.value); });
  if (rows.size() <= kFewValues) return;
  std::vector<Breakdown::Row> bands;
  std::string first;
  for (const Breakdown::Row& row : rows) {
    if (first.empty() || bands.back().texts * kNumberBands >= texts) {
      first = bands.emplace_back(row).value;
    } else {
      bands.back() = {fmt::format("{} to {}", first, row.value), bands.back().texts + row.texts,
                      bands.back().hits + row.hits};
    }
  }
  rows = bands;
}

}  // namespace

void require_columns(const Corpus& corpus, const std::vector<std::string>& columns) {
  const std::vector<std::string> names = column_names(corpus);
  for (const std::string& column : columns) {
    if (std::ranges::count(names, column_key(column), column_key) > 0) continue;
    throw UsageError(fmt::format("--by names '{}', but {} has {}", column, corpus.source,
                                 names.empty() ? "no column to go by" : "only " + listed(names)));
  }
}

std::vector<Breakdown> break_down(const Corpus& corpus, const Hits& hits, const std::vector<std::string>& columns) {
  const std::vector<std::string> names = column_names(corpus);
  std::vector<Breakdown> breakdowns;
  for (std::size_t column = 0; column < names.size(); ++column) {
    const bool is_named = std::ranges::count(columns, column_key(names[column]), column_key) > 0;
    if (!columns.empty() && !is_named) continue;
    Breakdown breakdown{names[column], rows_by_value(corpus, column, hits)};
    order_numbers(breakdown.rows, hits.size());
    if (is_named || (breakdown.rows.size() > 1 && breakdown.rows.size() <= kFewValues)) breakdowns.push_back(breakdown);
  }
  return breakdowns;
}

std::vector<Doubt> doubtful_labels(const StudyDesign& design, const Scores& scores, double calibration) {
  const Task& task = design.task;
  std::vector<std::pair<double, std::size_t>> wrong;
  for (std::size_t i = 0; i < task.labels.size(); ++i) {
    if (scores.winner(i) != task.labels[i])
      wrong.emplace_back(probabilities(scores, i, calibration)[task.labels[i]], i);
  }
  std::ranges::sort(wrong);
  std::vector<Doubt> doubts;
  for (const auto& [probability, i] : std::span(wrong).first(std::min(wrong.size(), kMostDoubts))) {
    doubts.push_back({make_example(design.corpus.documents[i], {}), task.labels[i], scores.winner(i), probability});
  }
  return doubts;
}

}  // namespace wortkern
