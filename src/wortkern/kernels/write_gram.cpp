#include "wortkern/kernels/write_gram.hpp"

#include <algorithm>
#include <utility>

#include "wortkern/base/progress.hpp"

namespace wortkern {

std::vector<bool> write_gram(LayerKernels& layer, const Kernel& kernel, const GramRequest& request, std::size_t memory,
                             MatrixWriter& writer) {
  // The index cannot be tiled. If it leaves next to nothing, tiny tiles would only add time.
  const std::size_t tile_bytes = std::max(memory - std::min(memory, layer.working_bytes()), memory / 4);
  const std::size_t row_bytes =
      sizeof(double) * Matrix<double>::padded(std::max<std::size_t>(request.columns.size(), 1));
  const std::size_t tile_rows = std::max<std::size_t>(tile_bytes / row_bytes, 1);

  Progress progress("kernel", request.rows.size());
  std::vector<bool> featureless;
  for (std::size_t first = request.rows.begin; first < request.rows.end; first += tile_rows) {
    GramRequest tile = request;
    tile.rows = {first, std::min(request.rows.end, first + tile_rows)};
    std::size_t reported = 0;
    tile.on_progress = [&](double share) {
      const auto rows = static_cast<std::size_t>(share * static_cast<double>(tile.rows.size()));
      progress.advance(rows - std::exchange(reported, rows));
    };
    std::size_t written = 0;
    tile.on_rows = [&](const Matrix<double>& values, Range rows) {
      writer.append(values, rows);
      written = rows.end;
    };
    Gram<double> gram = layer.gram<double>(kernel, tile);
    writer.append(gram.values, {written, gram.values.rows()});
    featureless = std::move(gram.featureless);
  }
  writer.commit();
  return featureless;
}

}  // namespace wortkern
