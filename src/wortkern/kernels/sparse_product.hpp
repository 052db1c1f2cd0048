#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "wortkern/base/buffer.hpp"
#include "wortkern/kernels/features.hpp"
#include "wortkern/kernels/gram.hpp"

namespace wortkern {

/// The share of a Gram matrix that comes from rare features: each row goes through the other documents of its features
/// (Gustavson 1978). In a symmetric matrix each pair is added once, on either side of the diagonal.
class SparseProduct {
 public:
  /// A feature of the block, whose first `columns` postings are those of column documents.
  struct Feature {
    std::uint32_t index;
    std::uint32_t columns;
  };

  void prepare(const FeatureBlock& block, std::span<const Feature> features, const GramRequest& request);

  /// `block` is the prepared one, and `row` counts from the request's first.
  template <class T>
  void add_row(const FeatureBlock& block, std::size_t row, std::size_t first_column, T* values) const {
    constexpr std::size_t kLookAhead = 8;
    const Posting* postings = block.postings.data();
    for (std::size_t i = row_starts_[row]; i < row_starts_[row + 1]; ++i) {
      const Term& ahead = terms_[std::min(i + kLookAhead, terms_.size() - 1)];
      __builtin_prefetch(postings + ahead.begin);
      __builtin_prefetch(postings + (ahead.begin + ahead.end) / 2);
      __builtin_prefetch(postings + ahead.end - 1);
      const Term term = terms_[i];
      for (const Posting* other = postings + term.begin; other != postings + term.end; ++other) {
        values[other->document - first_column] += static_cast<T>(term.scale * other->value);
      }
    }
  }

 private:
  struct Term {
    double scale;
    std::uint32_t begin;
    std::uint32_t end;
  };

  std::vector<std::uint32_t> row_starts_;
  Buffer<Term> terms_;
};

}  // namespace wortkern
