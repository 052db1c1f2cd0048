#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "wortkern/learn/kernel_products.hpp"
#include "wortkern/learn/sparse_rows.hpp"

namespace wortkern {

/// A kernel of explicit features. Its products are exact, and take time linear in the number of features.
class FeatureProducts final : public KernelProducts {
 public:
  using Entry = SparseRows::Entry;

  explicit FeatureProducts(const SparseRows& rows);

  Vectors times(const Vectors& vectors) const override;
  /// The same with the kernel between other items, given by their features, and these.
  Vectors times_for(std::span<const Buffer<Entry>> others, const Vectors& vectors) const;

 private:
  struct Lists {
    std::size_t size() const { return starts.size() - 1; }
    std::span<const Entry> operator[](std::size_t i) const {
      return {entries.data() + starts[i], starts[i + 1] - starts[i]};
    }

    Buffer<Entry> entries;
    std::vector<std::size_t> starts;
  };

  template <class Rows>
  Vectors product(const Rows& rows, const Vectors& vectors) const;

  Lists by_item_;
  Lists by_feature_;  ///< its values include the feature's weight
};

}  // namespace wortkern
