#include "wortkern/kernels/sparse_product.hpp"

#include <numeric>

namespace wortkern {

void SparseProduct::prepare(const FeatureBlock& block, std::span<const Feature> features, const GramRequest& request) {
  const bool symmetric = request.symmetric();
  const Range rows = request.rows;
  const auto for_each_term = [&](auto&& visit) {
    for (const Feature feature : features) {
      const std::uint32_t begin = block.starts[feature.index];
      const std::uint32_t end = block.starts[feature.index + 1];
      const double weight = block.weights[feature.index];
      for (std::uint32_t i = symmetric ? begin + 1 : begin; i < end; ++i) {
        const Posting& posting = block.postings[i];
        if (!rows.contains(posting.document)) continue;
        visit(posting.document - rows.begin,
              Term{weight * posting.value, begin, symmetric ? i : begin + feature.columns});
      }
    }
  };
  // A counting sort. Placing the terms moves each row's start, held one entry late, to where it belongs.
  row_starts_.assign(rows.size() + 2, 0);
  for_each_term([&](std::size_t row, const Term& /*term*/) { ++row_starts_[row + 2]; });
  std::partial_sum(row_starts_.begin(), row_starts_.end(), row_starts_.begin());
  terms_.clear();
  terms_.resize(row_starts_.back());
  for_each_term([&](std::size_t row, const Term& term) { terms_[row_starts_[row + 1]++] = term; });
}

}  // namespace wortkern
