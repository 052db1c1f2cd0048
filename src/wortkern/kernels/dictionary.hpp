#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "wortkern/kernels/count_weights.hpp"
#include "wortkern/kernels/features.hpp"
#include "wortkern/kernels/layer_encoder.hpp"
#include "wortkern/kernels/sequences.hpp"
#include "wortkern/kernels/substring_index.hpp"

namespace wortkern {

/// The substrings that the dictionary kernel counts: distinct, and none empty.
struct Dictionary {
  Sequences entries;
  std::vector<double> weights;
  std::size_t longest = 1;
};

/// Reads one entry a line, with an optional weight after a tab. Throws InputError.
Dictionary read_dictionary(const std::string& path, const std::string& encoding, LayerEncoder& encoder);

/// How often a substring occurs in each document that has it.
std::vector<DocumentCount> count_occurrences(const SubstringIndex& index, std::span<const Symbol> substring,
                                             CountMerger& merger);

/// The streams refer to the index and the dictionary.
FeatureStreams dictionary_features(const SubstringIndex& index, const Dictionary& dictionary,
                                   const CountWeights& counts);

}  // namespace wortkern
