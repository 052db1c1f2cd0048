// K = Φ W Φᵀ in rounds. In each, every stream yields a block of features; the rare ones go through the sparse product
// and the common ones through vectorized panels. Each value of K is summed in one order, whatever the threads.
#include "wortkern/kernels/feature_gram.hpp"

#include <algorithm>

#include "wortkern/base/threads.hpp"
#include "wortkern/kernels/finish_gram.hpp"
#include "wortkern/kernels/panel_product.hpp"
#include "wortkern/kernels/sparse_product.hpp"

namespace wortkern {
namespace {

/// A stream with what it yielded in this round.
struct Lane {
  std::unique_ptr<FeatureStream> stream;
  double done = 0;
  FeatureBlock block;
  std::vector<SparseProduct::Feature> rare;
  std::vector<CommonFeature> common;
  SparseProduct sparse;
};

/// Small rounds stay in the cache, but each round passes over the whole matrix.
std::size_t postings_per_round(CorpusSize size) {
  return std::max<std::size_t>(std::min(size.symbols, std::max<std::size_t>(1'000'000, 400 * size.documents)), 200'000);
}

/// Measured: one scalar update takes as long as this many bytes of a panel.
constexpr std::size_t kPanelBytesPerUpdate = 64;

void advance(Lane& lane, std::size_t postings, std::size_t value_bytes, const GramRequest& request) {
  FeatureBlock& block = lane.block;
  block.clear();
  lane.rare.clear();
  lane.common.clear();
  if (lane.done < 1) lane.done = lane.stream->fill(block, postings);
  const bool all_are_columns = request.columns.size() == block.unshared.size();
  const auto is_column = [&](const Posting& posting) { return request.columns.contains(posting.document); };
  for (std::uint32_t i = 0; i < block.size(); ++i) {
    const std::span<Posting> feature = block[i];
    const double weight = block.weights[i];
    double largest_term = 0;
    for (const Posting& posting : feature) {
      const double term = weight * posting.value * posting.value;
      block.unshared[posting.document] += term;
      largest_term = std::max(largest_term, term);
    }
    const bool small = is_small_feature(weight, block.whole_values, largest_term);
    const auto columns = static_cast<std::uint32_t>(
        all_are_columns ? feature.size() : std::partition(feature.begin(), feature.end(), is_column) - feature.begin());
    if (columns > 16 && columns * kPanelBytesPerUpdate > request.columns.size() * (small ? 2 : value_bytes)) {
      lane.common.push_back({weight, feature, small});
    } else if (columns > 0) {
      lane.rare.push_back({i, columns});
    }
  }
  lane.sparse.prepare(block, lane.rare, request);
}

template <class T>
void add_round(const std::vector<Lane>& lanes, std::size_t documents, const GramRequest& request, Matrix<T>& gram) {
  const auto add_rows = [&](std::size_t begin, std::size_t end) {
    for (const Lane& lane : lanes) {
      for (std::size_t row = begin; row < end; ++row)
        lane.sparse.add_row(lane.block, row, request.columns.begin, gram[row]);
    }
  };
  // So many rows stay in the cache while each lane adds to them.
  const std::size_t cached_rows = (std::size_t{1} << 18U) / (sizeof(T) * gram.stride() + 1);
  parallel_ranges(gram.rows(), std::max<std::size_t>(std::min(gram.rows() / 32, cached_rows), 1), add_rows);
  std::vector<CommonFeature> common;
  for (const Lane& lane : lanes) common.insert(common.end(), lane.common.begin(), lane.common.end());
  add_panel_product(common, documents, request, gram);
}

}  // namespace

template <class T>
Gram<T> feature_gram(FeatureStreams streams, CorpusSize size, const GramRequest& request) {
  const std::size_t postings = postings_per_round(size) / std::max<std::size_t>(streams.size(), 1);
  std::vector<Lane> lanes(streams.size());
  for (std::size_t i = 0; i < lanes.size(); ++i) {
    lanes[i].stream = std::move(streams[i]);
    lanes[i].block.unshared.resize(size.documents);
    lanes[i].block.postings.reserve(postings + size.documents);
  }

  Gram<T> gram{Matrix<T>(request.rows.size(), request.columns.size())};
  while (std::ranges::any_of(lanes, [](const Lane& lane) { return lane.done < 1; })) {
    parallel_for(lanes.size(), [&](std::size_t i) { advance(lanes[i], postings, sizeof(T), request); });
    add_round(lanes, size.documents, request, gram.values);
    double done = 0;
    for (const Lane& lane : lanes) done += lane.done / static_cast<double>(lanes.size());
    if (request.on_progress) request.on_progress(done);
  }

  std::vector<double> self(size.documents);
  for (const Lane& lane : lanes) {
    for (std::size_t i = 0; i < self.size(); ++i) self[i] += lane.block.unshared[i];
  }
  finish_gram(self, request, gram);
  return gram;
}

template Gram<float> feature_gram(FeatureStreams, CorpusSize, const GramRequest&);
template Gram<double> feature_gram(FeatureStreams, CorpusSize, const GramRequest&);

}  // namespace wortkern
