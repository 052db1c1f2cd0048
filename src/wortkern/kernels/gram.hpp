#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "wortkern/base/matrix.hpp"

namespace wortkern {

/// Which part of the matrix of all documents is wanted.
struct GramRequest {
  Range rows;
  Range columns;
  Range reference;  ///< the documents in which --idf counts frequencies
  bool normalize = true;
  std::function<void(double)> on_progress;  ///< gets the share that is done; may be empty
  /// Some kernels hand over rows that are final while they work on later ones: from the first on, one call at a time.
  std::function<void(const Matrix<double>& values, Range rows)> on_rows;

  static GramRequest square(Range documents) { return {documents, documents, documents}; }
  bool symmetric() const { return rows == columns; }
};

template <class T>
struct Gram {
  Matrix<T> values;
  /// By document, whether it has no feature at all, and so a similarity of 0 even to itself.
  std::vector<bool> featureless;
};

}  // namespace wortkern
