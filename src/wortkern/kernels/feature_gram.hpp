#pragma once

#include <cstddef>

#include "wortkern/kernels/features.hpp"
#include "wortkern/kernels/gram.hpp"

namespace wortkern {

struct CorpusSize {
  std::size_t documents;
  std::size_t symbols;  ///< bounds the memory for features: about 50 bytes for each
};

/// Multiplies out explicit features. T is float or double.
template <class T>
Gram<T> feature_gram(FeatureStreams streams, CorpusSize size, const GramRequest& request);

}  // namespace wortkern
