#include "wortkern/learn/kernel_rows.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace wortkern {
namespace {

constexpr std::uint32_t kAbsent = 0xFFFFFFFF;
constexpr std::size_t kLargestBatch = 1024;

}  // namespace

KernelRows::KernelRows(Matrix<float> whole) : rows_(std::move(whole)) {
  for (std::size_t i = 0; i < rows_.rows(); ++i) diagonal_.push_back(rows_[i][i]);
}

KernelRows::KernelRows(std::vector<float> diagonal, Compute compute, std::size_t memory)
    : diagonal_(std::move(diagonal)), compute_(std::move(compute)), slot_of_row_(size(), kAbsent) {
  const std::size_t affordable = memory / (sizeof(float) * Matrix<float>::padded(size()));
  batch_ = std::clamp<std::size_t>(affordable / 8, 1, kLargestBatch);
  slots_.resize(std::min(std::max(affordable, 4 * batch_) - batch_, size() + batch_));
  rows_ = Matrix<float>(slots_.size(), size());
}

const float* KernelRows::cached_row(std::size_t i, const Urgency& urgency) {
  if (slot_of_row_[i] == kAbsent) fetch(i, urgency);
  slots_[slot_of_row_[i]].last_use = ++clock_;
  return rows_[slot_of_row_[i]];
}

// Kernels share much of their work between rows, so the most urgent missing ones come along.
void KernelRows::fetch(std::size_t wanted, const Urgency& urgency) {
  std::vector<std::pair<float, std::uint32_t>> missing;
  for (std::uint32_t i = 0; i < size(); ++i) {
    if (slot_of_row_[i] == kAbsent && i != wanted && urgency(i) > 0) missing.emplace_back(-urgency(i), i);
  }
  std::ranges::sort(missing);
  std::vector<std::uint32_t> batch{static_cast<std::uint32_t>(wanted)};
  for (std::size_t i = 0; i < missing.size() && batch.size() < batch_; ++i) batch.push_back(missing[i].second);

  std::vector<std::uint32_t> oldest(slots_.size());
  std::iota(oldest.begin(), oldest.end(), 0);
  std::ranges::stable_sort(oldest, {}, [&](std::uint32_t slot) { return slots_[slot].last_use; });
  const Matrix<float> fresh = compute_(batch);
  for (std::size_t i = 0; i < batch.size(); ++i) {
    Slot& slot = slots_[oldest[i]];
    if (slot.last_use > 0) slot_of_row_[slot.row] = kAbsent;
    slot = {++clock_, batch[i]};
    slot_of_row_[batch[i]] = oldest[i];
    std::copy_n(fresh[i], size(), rows_[oldest[i]]);
  }
}

}  // namespace wortkern
