#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "wortkern/learn/two_sample.hpp"
#include "wortkern/space/kernel_space.hpp"
#include "wortkern/study/patterns/pattern.hpp"

namespace wortkern {

/// Two sets of documents in one corpus.
struct TwoSides {
  std::array<std::string, 2> names;
  std::vector<std::uint32_t> of_document;
};

/// Appends `second` to `first`. Texts that are compared must be annotated alike, so if one is plain, both become so.
TwoSides join_corpora(Corpus& first, Corpus second);

/// By the labels. Throws InputError unless there are just two.
TwoSides split_by_label(const Corpus& corpus);

/// Renames the groups so that none is on both sides.
void separate_groups(Corpus& corpus, const TwoSides& sides);

/// A column of numbers on both sides.
struct ColumnDifference {
  std::string column;
  std::array<double, 2> means{};
  std::array<double, 2> deviations{};
  double difference = 0;  ///< the first mean less the second, in standard deviations of all rows
};

struct CorpusComparison {
  std::array<std::string, 2> names;
  std::array<std::size_t, 2> sizes{};
  std::size_t permutations = 0;
  TwoSampleTest test;
  std::vector<Pattern> patterns;
  std::vector<ColumnDifference> columns;  ///< the largest difference first
  std::vector<std::string> notes;
};

/// Throws InputError if a side has fewer than two documents.
CorpusComparison compare_sides(const Corpus& corpus, const KernelSpace& space, const TwoSides& sides,
                               std::size_t permutations, std::uint64_t seed);

}  // namespace wortkern
