#include "wortkern/kernels/gram_tiles.hpp"

#include <fmt/core.h>

#include <numeric>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/numbers.hpp"
#include "wortkern/corpus/merge.hpp"
#include "wortkern/kernels/layer_labels.hpp"

namespace wortkern {
namespace {

Corpus part_of(const Corpus& corpus, Range documents) {
  std::vector<std::size_t> indices(documents.size());
  std::iota(indices.begin(), indices.end(), documents.begin);
  return copy_documents(corpus, indices);
}

}  // namespace

GramTiles::GramTiles(Corpus columns, std::optional<Corpus> rows, Layer layer, Kernel kernel, Matching matching,
                     bool normalize)
    : columns_(std::move(columns)),
      rows_(std::move(rows)),
      layer_(layer),
      kernel_(std::move(kernel)),
      matching_(std::move(matching)),
      normalize_(normalize) {
  require_layer(layer, columns_);
  if (rows_) require_layer(layer, *rows_);
}

Matrix<double> GramTiles::tile(Range rows, Range columns) {
  if (rows.begin >= rows.end || columns.begin >= columns.end || rows.end > row_count() || columns.end > column_count())
    throw UsageError("this tile lies outside the matrix");
  if (const std::size_t bytes = sizeof(double) * rows.size() * columns.size(); bytes > memory_limit() / 4 * 3) {
    throw InputError(
        fmt::format("the matrix takes {}, which is more than fits in memory; write it to a file with wortkern "
                    "kernel, or use wortkern.dask.gram",
                    bytes_text(bytes)));
  }
  // Only document frequencies need the texts outside the tile.
  if (!kernel_.idf && (rows.size() < row_count() || columns.size() < column_count())) {
    Corpus both = part_of(columns_, columns);
    GramRequest request = GramRequest::square({0, columns.size()});
    request.normalize = normalize_;
    if (rows_ || rows != columns) {
      append_corpus(part_of(rows_ ? *rows_ : columns_, rows), both);
      request.rows = {columns.size(), both.documents.size()};
    }
    if (has_layer(layer_, both)) return LayerKernels({&both}, layer_, matching_).gram<double>(kernel_, request).values;
  }
  std::call_once(once_, [&] {
    run_isolated([&] {
      whole_
          .emplace(rows_ ? std::vector<const Corpus*>{&columns_, &*rows_} : std::vector<const Corpus*>{&columns_},
                   layer_, matching_)
          .prepare(kernel_);
    });
  });
  const std::size_t shift = rows_ ? column_count() : 0;
  return whole_
      ->gram<double>(kernel_, {{rows.begin + shift, rows.end + shift}, columns, {0, column_count()}, normalize_})
      .values;
}

}  // namespace wortkern
