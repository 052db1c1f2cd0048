#pragma once

#include <mutex>
#include <optional>

#include "wortkern/kernels/layer_kernels.hpp"

namespace wortkern {

/// A Gram matrix whose tiles can be computed apart, and equal those of the whole. Threads may share it.
class GramTiles {
 public:
  /// The corpora have the layer. Without `rows`, the matrix is square. Throws InputError or UsageError.
  GramTiles(Corpus columns, std::optional<Corpus> rows, Layer layer, Kernel kernel, Matching matching, bool normalize);

  std::size_t row_count() const { return (rows_ ? *rows_ : columns_).documents.size(); }
  std::size_t column_count() const { return columns_.documents.size(); }

  Matrix<double> tile(Range rows, Range columns);

 private:
  Corpus columns_;
  std::optional<Corpus> rows_;
  Layer layer_;
  Kernel kernel_;
  Matching matching_;
  bool normalize_;
  std::once_flag once_;
  std::optional<LayerKernels> whole_;
};

}  // namespace wortkern
