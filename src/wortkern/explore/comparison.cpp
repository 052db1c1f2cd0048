#include "wortkern/explore/comparison.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/classify/grouping.hpp"
#include "wortkern/corpus/classes.hpp"
#include "wortkern/corpus/merge.hpp"
#include "wortkern/explore/telling_patterns.hpp"
#include "wortkern/formats/number_columns.hpp"
#include "wortkern/metrics/significance.hpp"

namespace wortkern {
namespace {

/// The mean and the standard deviation of two numbers or more.
std::pair<double, double> moments(const std::vector<double>& numbers) {
  // Counted from the first, so that equal numbers have no deviation whatever the rounding.
  double shift = 0;
  for (const double number : numbers) shift += (number - numbers[0]) / static_cast<double>(numbers.size());
  const double mean = numbers[0] + shift;
  double squares = 0;
  for (const double number : numbers) squares += (number - mean) * (number - mean);
  return {mean, std::sqrt(squares / static_cast<double>(numbers.size() - 1))};
}

std::vector<ColumnDifference> column_differences(const Corpus& corpus, const std::vector<std::string>& names,
                                                 const TwoSides& sides) {
  const Matrix<double> points = read_number_columns(corpus, names);
  std::vector<ColumnDifference> differences;
  for (std::size_t column = 0; column < names.size(); ++column) {
    std::vector<double> all;
    std::array<std::vector<double>, 2> by_side;
    for (std::size_t row = 0; row < points.rows(); ++row)
      by_side.at(sides.of_document[row]).push_back(all.emplace_back(points[row][column]));
    ColumnDifference& own = differences.emplace_back(ColumnDifference{names[column]});
    for (const std::size_t side : {0, 1})
      std::tie(own.means.at(side), own.deviations.at(side)) = moments(by_side.at(side));
    if (const double spread = moments(all).second; spread > 0) own.difference = (own.means[0] - own.means[1]) / spread;
  }
  std::ranges::stable_sort(differences, std::greater(),
                           [](const ColumnDifference& own) { return std::abs(own.difference); });
  return differences;
}

}  // namespace

TwoSides join_corpora(Corpus& first, Corpus second) {
  TwoSides sides{{first.source, second.source}, std::vector<std::uint32_t>(first.documents.size(), 0)};
  sides.of_document.resize(first.documents.size() + second.documents.size(), 1);
  if (first.annotation.tokens.empty() || second.annotation.tokens.empty()) {
    first.drop_annotation();
    second.drop_annotation();
  }
  for (Document& document : first.documents) document.line = 0;
  first.source += " and " + second.source;
  append_corpus(std::move(second), first);
  return sides;
}

TwoSides split_by_label(const Corpus& corpus) {
  Classes classes;
  TwoSides sides{.of_document = classes.number(corpus)};
  const std::vector<std::string>& names = classes.names();
  if (names.size() != 2 || std::ranges::count(names, "") > 0) {
    throw InputError(
        corpus.source, 0,
        fmt::format("name a second corpus, or give each text one of just two labels, which --where label=A,B "
                    "can pick; found {}",
                    names.size() == 1 && names[0].empty() ? "none" : listed(names)));
  }
  sides.names = {names[0], names[1]};
  return sides;
}

void separate_groups(Corpus& corpus, const TwoSides& sides) {
  for (std::size_t i = 0; i < corpus.documents.size(); ++i) {
    if (std::string& group = corpus.documents[i].group; !group.empty()) group += std::to_string(sides.of_document[i]);
  }
}

CorpusComparison compare_sides(const Corpus& corpus, const KernelSpace& space, const TwoSides& sides,
                               std::size_t permutations, std::uint64_t seed) {
  CorpusComparison result{.names = sides.names, .permutations = permutations};
  for (const std::uint32_t side : sides.of_document) ++result.sizes.at(side);
  for (const std::size_t side : {0, 1}) {
    if (result.sizes.at(side) < 2)
      throw InputError(sides.names.at(side), 0,
                       "it takes at least two texts on each side; --rows sentence cuts long ones up");
  }
  const Partition groups = named_groups(corpus);
  const Partition units = space.options.reads_texts() ? independent_sets(corpus) : groups;
  if (units != groups) result.notes.emplace_back("Some texts occur more than once; equal ones are dealt together.");
  result.test = test_two_samples(*space.kernel, sides.of_document, units, permutations, seed);
  if (result.test.least_p > kSignificant) {
    result.notes.push_back(
        fmt::format("With {} and {}, p cannot fall below about {:.2g}, however much the texts differ.",
                    counted(result.test.groups, result.test.groups < corpus.documents.size() ? "group" : "text"),
                    counted(permutations, "permutation"), result.test.least_p));
  }
  result.patterns = telling_patterns(corpus, sides.of_document, space.options, seed, result.notes);
  if (!space.options.columns.empty()) result.columns = column_differences(corpus, space.options.columns, sides);
  return result;
}

}  // namespace wortkern
