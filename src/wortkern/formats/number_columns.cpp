#include "wortkern/formats/number_columns.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "wortkern/base/error.hpp"
#include "wortkern/base/numbers.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/formats/comment_table.hpp"
#include "wortkern/formats/table.hpp"

namespace wortkern {
namespace {

/// Whether a spreadsheet's row of totals would pass for the last text.
bool ends_in_total(const Corpus& corpus, const std::vector<double>& numbers) {
  if (numbers.size() < 3) return false;
  const auto says_total = [](std::string_view cell) {
    const std::string word = fold_case(trim(cell));
    return word.starts_with("total") || word.starts_with("sum") || word.starts_with("gesamt");
  };
  const Document& last = corpus.documents[numbers.size() - 1];
  const double sum = std::accumulate(numbers.begin(), numbers.end() - 1, 0.0);
  return (says_total(last.id) || says_total(last.label) || std::ranges::any_of(last.metadata, says_total) ||
          says_total(last.text)) &&
         std::abs(sum - numbers.back()) < 1e-3 * std::abs(sum);
}

}  // namespace

std::vector<double> parse_number_cells(const Corpus& corpus, const std::vector<std::string_view>& cells,
                                       std::string_view column) {
  const auto fail = [&](std::size_t i, std::string_view problem) {
    const Document& document = corpus.documents[i];
    throw InputError(corpus.source, document.line,
                     fmt::format("{} in the column {}{} {}", in_quotes(cells[i]), in_quotes(column),
                                 document.line == 0 ? " of " + in_quotes(document.id) : "", problem));
  };
  std::vector<double> numbers;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const auto number = parse_number_with_comma(trim(cells[i]));
    if (!number) fail(i, "is no number; write one, or leave the row out with --where");
    numbers.push_back(*number);
  }
  if (const std::size_t i = find_doubtful_comma(cells); i < cells.size()) fail(i, kDoubtfulComma);
  if (ends_in_total(corpus, numbers)) fail(numbers.size() - 1, "is the total of the rows above; remove this row");
  return numbers;
}

std::vector<std::string> find_number_columns(const Corpus& corpus) {
  std::vector<std::string> names;
  for (std::size_t column = 0; column < corpus.metadata_names.size(); ++column) {
    const auto is_number = [&](const Document& d) { return parse_number_with_comma(d.metadata[column]).has_value(); };
    const bool is_unnamed = corpus.metadata_names[column] == "column 1";
    if (!is_unnamed && 2 * std::ranges::count_if(corpus.documents, is_number) > std::ssize(corpus.documents))
      names.push_back(corpus.metadata_names[column]);
  }
  if (names.empty()) throw InputError(corpus.source, 0, "no column holds numbers");
  return names;
}

Matrix<double> read_number_columns(const Corpus& corpus, const std::vector<std::string>& names) {
  const auto key = [](std::string_view name) { return loose_key(without_meta(name)); };
  std::vector<std::string> keys(corpus.metadata_names.size());
  std::ranges::transform(corpus.metadata_names, keys.begin(), key);
  Matrix<double> points(corpus.documents.size(), names.size());
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::size_t column = std::ranges::find(keys, key(names[i])) - keys.begin();
    if (column == keys.size()) {
      throw InputError(corpus.source, 0,
                       fmt::format("no column of numbers is called {}; apart from text, label, group and id, it has {}",
                                   in_quotes(names[i]), keys.empty() ? "none" : listed(corpus.metadata_names, 50)));
    }
    std::vector<std::string_view> cells;
    for (const Document& document : corpus.documents) cells.emplace_back(document.metadata[column]);
    const std::vector<double> numbers = parse_number_cells(corpus, cells, names[i]);
    for (std::size_t row = 0; row < numbers.size(); ++row) points[row][i] = numbers[row];
  }
  return points;
}

}  // namespace wortkern
