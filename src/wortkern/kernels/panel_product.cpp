// Sparse rows times dense columns. A panel holds a batch of features for as many column documents as fit into eight
// vector registers, and stays in the cache while every row adds up the panel's lines of the features that it has.
// A feature in d of n documents costs d n / lanes; a dense product would cost n² / lanes and a sparse one d².
#include "wortkern/kernels/panel_product.hpp"

#include <algorithm>
#include <numeric>

#include "wortkern/base/threads.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "wortkern/kernels/panel_product.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wortkern::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t kBatchFeatures = 512;
constexpr std::size_t kPanelVectors = 8;

/// Up to kBatchFeatures features, by document.
template <class T>
struct Batch {
  std::span<const CommonFeature> features;
  std::vector<std::uint32_t> starts;
  Buffer<std::uint16_t> indices;
  Buffer<T> values;
};

template <class T>
Batch<T> make_batch(std::span<const CommonFeature> features, std::size_t documents) {
  Batch<T> batch{features, std::vector<std::uint32_t>(documents + 2)};
  for (const CommonFeature& feature : features) {
    for (const Posting& posting : feature.postings) ++batch.starts[posting.document + 2];
  }
  std::partial_sum(batch.starts.begin(), batch.starts.end(), batch.starts.begin());
  batch.indices.resize(batch.starts.back());
  batch.values.resize(batch.starts.back());
  for (std::size_t index = 0; index < features.size(); ++index) {
    for (const Posting& posting : features[index].postings) {
      const std::uint32_t at = batch.starts[posting.document + 1]++;
      batch.indices[at] = static_cast<std::uint16_t>(index);
      batch.values[at] = static_cast<T>(posting.value);
    }
  }
  return batch;
}

template <class T>
void fill_panel(const Batch<T>& batch, Range documents, std::size_t width, Buffer<T>& panel) {
  panel.assign(batch.features.size() * width, 0);
  for (std::size_t document = documents.begin; document < documents.end; ++document) {
    for (std::size_t i = batch.starts[document]; i < batch.starts[document + 1]; ++i) {
      panel[batch.indices[i] * width + document - documents.begin] =
          static_cast<T>(batch.features[batch.indices[i]].weight) * batch.values[i];
    }
  }
}

/// Adds one document's products with the panel to the first `count` values of `row`.
template <class T>
HWY_INLINE void add_row(const Batch<T>& batch, std::size_t document, const T* panel, std::size_t count, T* row) {
  const hn::ScalableTag<T> tag;
  const std::size_t lanes = hn::Lanes(tag);
  auto sum0 = hn::Zero(tag), sum1 = sum0, sum2 = sum0, sum3 = sum0, sum4 = sum0, sum5 = sum0, sum6 = sum0, sum7 = sum0;
  for (std::size_t i = batch.starts[document], end = batch.starts[document + 1]; i < end; ++i) {
    const auto value = hn::Set(tag, batch.values[i]);
    const T* line = panel + batch.indices[i] * kPanelVectors * lanes;
    sum0 = hn::MulAdd(value, hn::Load(tag, line), sum0);
    sum1 = hn::MulAdd(value, hn::Load(tag, line + lanes), sum1);
    sum2 = hn::MulAdd(value, hn::Load(tag, line + 2 * lanes), sum2);
    sum3 = hn::MulAdd(value, hn::Load(tag, line + 3 * lanes), sum3);
    sum4 = hn::MulAdd(value, hn::Load(tag, line + 4 * lanes), sum4);
    sum5 = hn::MulAdd(value, hn::Load(tag, line + 5 * lanes), sum5);
    sum6 = hn::MulAdd(value, hn::Load(tag, line + 6 * lanes), sum6);
    sum7 = hn::MulAdd(value, hn::Load(tag, line + 7 * lanes), sum7);
  }
  std::size_t at = 0;
  for (const auto& sum : {sum0, sum1, sum2, sum3, sum4, sum5, sum6, sum7}) {
    if (at >= count) break;
    const auto wanted = hn::IfThenElseZero(hn::FirstN(tag, count - at), sum);
    hn::Store(hn::Add(hn::Load(tag, row + at), wanted), tag, row + at);
    at += lanes;
  }
}

template <class T>
void add_panel(const std::vector<Batch<T>>& batches, Range columns, const GramRequest& request, Matrix<T>& gram) {
  const std::size_t width = kPanelVectors * hn::Lanes(hn::ScalableTag<T>());
  const bool symmetric = request.symmetric();
  Buffer<T> panel;
  for (const Batch<T>& batch : batches) {
    fill_panel(batch, {request.columns.begin + columns.begin, request.columns.begin + columns.end}, width, panel);
    for (std::size_t row = symmetric ? columns.begin + 1 : 0; row < gram.rows(); ++row) {
      const std::size_t count = (symmetric ? std::min(row, columns.end) : columns.end) - columns.begin;
      const T* ahead = gram[std::min(row + 2, gram.rows() - 1)] + columns.begin;
      for (std::size_t i = 0; i < count; i += 64 / sizeof(T)) __builtin_prefetch(ahead + i);
      add_row(batch, request.rows.begin + row, panel.data(), count, gram[row] + columns.begin);
    }
  }
}

template <class T>
void add_panels(std::span<const CommonFeature> features, std::size_t documents, const GramRequest& request,
                Matrix<T>& gram) {
  std::vector<Batch<T>> batches((features.size() + kBatchFeatures - 1) / kBatchFeatures);
  parallel_ranges(features.size(), kBatchFeatures, [&](std::size_t begin, std::size_t end) {
    batches[begin / kBatchFeatures] = make_batch<T>(features.subspan(begin, end - begin), documents);
  });
  parallel_ranges(gram.columns(), kPanelVectors * hn::Lanes(hn::ScalableTag<T>()),
                  [&](std::size_t begin, std::size_t end) {
                    add_panel(batches, {begin, end}, request, gram);
                  });
}

}  // namespace

void add_float_panels(std::span<const CommonFeature> features, std::size_t documents, const GramRequest& request,
                      Matrix<float>& gram) {
  add_panels(features, documents, request, gram);
}

void add_double_panels(std::span<const CommonFeature> features, std::size_t documents, const GramRequest& request,
                       Matrix<double>& gram) {
  add_panels(features, documents, request, gram);
}

}  // namespace wortkern::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wortkern {

HWY_EXPORT(add_float_panels);
HWY_EXPORT(add_double_panels);

void add_panel_product(std::span<const CommonFeature> features, std::size_t documents, const GramRequest& request,
                       Matrix<float>& gram) {
  HWY_DYNAMIC_DISPATCH(add_float_panels)(features, documents, request, gram);
}

void add_panel_product(std::span<const CommonFeature> features, std::size_t documents, const GramRequest& request,
                       Matrix<double>& gram) {
  HWY_DYNAMIC_DISPATCH(add_double_panels)(features, documents, request, gram);
}

}  // namespace wortkern
#endif
