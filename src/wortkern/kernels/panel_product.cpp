// Sparse rows times dense columns. A panel holds a batch of features for as many column documents as fit into eight
// vector registers, and stays in the cache while every row adds up the panel's lines of the features that it has.
// A feature in d of n documents costs d n / lanes; a dense product would cost n² / lanes and a sparse one d².
// Where weights and counts are whole and no sum can overflow, 16-bit lanes give the same result four times as fast.
#include "wortkern/kernels/panel_product.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <type_traits>
#include <utility>

#include "wortkern/base/threads.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "wortkern/kernels/panel_product.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wortkern::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t kBatchFeatures = 1024;
constexpr std::size_t kPanelVectors = 8;

/// Up to kBatchFeatures features, by document.
struct Batch {
  struct Entry {
    double value;
    std::uint16_t feature;
    std::uint16_t small_value;
  };

  std::span<const CommonFeature> features;
  std::vector<std::uint32_t> starts;
  Buffer<Entry> entries;
  bool fits_16_bits = false;

  std::span<const Entry> operator[](std::size_t document) const {
    return {entries.data() + starts[document], entries.data() + starts[document + 1]};
  }
};

Batch make_batch(std::span<const CommonFeature> features, std::size_t documents) {
  Batch batch{features, std::vector<std::uint32_t>(documents + 2)};
  std::vector<double> squared_norms(documents);
  for (const CommonFeature& feature : features) {
    for (const Posting& posting : feature.postings) {
      ++batch.starts[posting.document + 2];
      squared_norms[posting.document] += feature.weight * posting.value * posting.value;
    }
  }
  // By Cauchy and Schwarz, no product of two documents exceeds the largest squared norm.
  batch.fits_16_bits =
      std::ranges::all_of(features, &CommonFeature::small) && std::ranges::max(squared_norms) <= 0xFFFF;
  std::partial_sum(batch.starts.begin(), batch.starts.end(), batch.starts.begin());
  batch.entries.resize(batch.starts.back());
  for (std::size_t index = 0; index < features.size(); ++index) {
    for (const Posting& posting : features[index].postings) {
      batch.entries[batch.starts[posting.document + 1]++] = {
          posting.value, static_cast<std::uint16_t>(index),
          static_cast<std::uint16_t>(batch.fits_16_bits ? posting.value : 0)};
    }
  }
  return batch;
}

/// `Lane` is the type in which products are summed.
template <class Lane>
class Panel {
 public:
  static std::size_t width() { return kPanelVectors * hn::Lanes(Tag()); }

  void fill(const Batch& batch, Range documents) {
    lines_.assign(batch.features.size() * width(), 0);
    for (std::size_t column = 0; column < documents.size(); ++column) {
      for (const Batch::Entry& entry : batch[documents.begin + column]) {
        lines_[entry.feature * width() + column] =
            static_cast<Lane>(batch.features[entry.feature].weight * entry.value);
      }
    }
  }

  /// Adds one document's products with the first `count` columns to `row`.
  template <class T>
  HWY_INLINE void add_products(std::span<const Batch::Entry> document, std::size_t count, T* HWY_RESTRICT row) const {
    const Tag tag;
    const std::size_t lanes = hn::Lanes(tag);
    auto s0 = hn::Zero(tag), s1 = s0, s2 = s0, s3 = s0, s4 = s0, s5 = s0, s6 = s0, s7 = s0;
    for (const Batch::Entry& entry : document) {
      const auto value = hn::Set(tag, kWhole ? entry.small_value : static_cast<Lane>(entry.value));
      const Lane* line = lines_.data() + entry.feature * kPanelVectors * lanes;
      s0 = multiply_add(value, line, s0);
      s1 = multiply_add(value, line + lanes, s1);
      s2 = multiply_add(value, line + 2 * lanes, s2);
      s3 = multiply_add(value, line + 3 * lanes, s3);
      s4 = multiply_add(value, line + 4 * lanes, s4);
      s5 = multiply_add(value, line + 5 * lanes, s5);
      s6 = multiply_add(value, line + 6 * lanes, s6);
      s7 = multiply_add(value, line + 7 * lanes, s7);
    }
    HWY_ALIGN Lane sums[kPanelVectors * hn::MaxLanes(tag)];
    Lane* next = sums;
    for (const auto& sum : {s0, s1, s2, s3, s4, s5, s6, s7}) hn::Store(sum, tag, std::exchange(next, next + lanes));
    for (std::size_t i = 0; i < count; ++i) row[i] += sums[i];
  }

 private:
  using Tag = hn::ScalableTag<Lane>;
  static constexpr bool kWhole = std::is_integral_v<Lane>;

  static HWY_INLINE hn::Vec<Tag> multiply_add(hn::Vec<Tag> value, const Lane* line, hn::Vec<Tag> sum) {
    if constexpr (kWhole) {
      return hn::Add(hn::Mul(value, hn::Load(Tag(), line)), sum);
    } else {
      return hn::MulAdd(value, hn::Load(Tag(), line), sum);
    }
  }

  Buffer<Lane> lines_;
};

template <class Lane, class T>
void add_batches(const std::vector<Batch>& batches, const GramRequest& request, Matrix<T>& gram) {
  const bool symmetric = request.symmetric();
  parallel_ranges(gram.columns(), Panel<Lane>::width(), [&](std::size_t begin, std::size_t end) HWY_ATTR {
    Panel<Lane> panel;
    for (const Batch& batch : batches) {
      if (batch.fits_16_bits != std::is_integral_v<Lane>) continue;
      panel.fill(batch, {request.columns.begin + begin, request.columns.begin + end});
      for (std::size_t row = symmetric ? begin + 1 : 0; row < gram.rows(); ++row) {
        const std::size_t count = (symmetric ? std::min(row, end) : end) - begin;
        const T* ahead = gram[std::min(row + 1, gram.rows() - 1)] + begin;
        for (std::size_t i = 0; i < count; i += 64 / sizeof(T)) __builtin_prefetch(ahead + i);
        panel.add_products(batch[request.rows.begin + row], count, gram[row] + begin);
      }
    }
  });
}

template <class T>
void add_panels(std::span<CommonFeature> features, std::size_t documents, const GramRequest& request, Matrix<T>& gram) {
  const auto large = std::stable_partition(features.begin(), features.end(), std::mem_fn(&CommonFeature::small));
  std::vector<Batch> batches;
  for (const std::span<CommonFeature> kind : {std::span(features.begin(), large), std::span(large, features.end())}) {
    const std::size_t count = (kind.size() + kBatchFeatures - 1) / kBatchFeatures;
    for (std::size_t i = 0; i < count; ++i) {
      batches.push_back({{kind.data() + i * kind.size() / count, kind.data() + (i + 1) * kind.size() / count}});
    }
  }
  parallel_for(batches.size(), [&](std::size_t i) { batches[i] = make_batch(batches[i].features, documents); });
  add_batches<std::uint16_t>(batches, request, gram);
  add_batches<T>(batches, request, gram);
}

}  // namespace

void add_float_panels(std::span<CommonFeature> features, std::size_t documents, const GramRequest& request,
                      Matrix<float>& gram) {
  add_panels(features, documents, request, gram);
}

void add_double_panels(std::span<CommonFeature> features, std::size_t documents, const GramRequest& request,
                       Matrix<double>& gram) {
  add_panels(features, documents, request, gram);
}

}  // namespace wortkern::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wortkern {

HWY_EXPORT(add_float_panels);
HWY_EXPORT(add_double_panels);

void add_panel_product(std::span<CommonFeature> features, std::size_t documents, const GramRequest& request,
                       Matrix<float>& gram) {
  HWY_DYNAMIC_DISPATCH(add_float_panels)(features, documents, request, gram);
}

void add_panel_product(std::span<CommonFeature> features, std::size_t documents, const GramRequest& request,
                       Matrix<double>& gram) {
  HWY_DYNAMIC_DISPATCH(add_double_panels)(features, documents, request, gram);
}

}  // namespace wortkern
#endif
