#include "wortkern/memory/number_bins.hpp"

#include <algorithm>

namespace wortkern {

NumberBins::NumberBins(const Feature& feature, std::size_t bins, std::size_t classes)
    : feature_(&feature), bins_(bins), sorted_(feature.table.order), rank_(feature.table.size()) {
  std::erase_if(sorted_, [&](Value value) { return feature.table.frequency[value] == 0; });
  std::sort(sorted_.begin(), sorted_.end(), [&](Value a, Value b) { return feature.numbers[a] < feature.numbers[b]; });
  bins_ = std::min(bins_, sorted_.size());
  std::vector<std::uint32_t> counts(classes);
  for (std::uint32_t rank = 0; rank < sorted_.size(); ++rank) {
    if (rank == start_of(below_.size(), sorted_.size())) below_.push_back(counts);
    rank_[sorted_[rank]] = rank;
    for (const auto [label, count] : feature.table.classes(sorted_[rank])) counts[label] += count;
  }
  below_.push_back(counts);
}

std::size_t NumberBins::start_of(std::size_t bin, std::size_t values) const {
  return bin * (values / bins_) + std::min(bin, values % bins_);
}

NumberBins::Binned NumberBins::cut(Value value, bool vanishes) const {
  Binned result{.table = {.frequency = std::vector<std::uint32_t>(bins_), .starts = {0}}};
  ValueTable& table = result.table;
  const std::size_t rank = value == kUnknownValue ? sorted_.size() : rank_[value];
  std::vector<std::uint32_t> lower = below_[0];
  std::vector<std::uint32_t> upper;
  for (Value bin = 0; bin < bins_; ++bin) {
    const std::size_t usual = start_of(bin + 1, sorted_.size());
    std::size_t end = vanishes ? start_of(bin + 1, sorted_.size() - 1) : usual;
    if (vanishes && end >= rank) ++end;
    upper = below_[bin + 1];
    for (std::size_t moved = std::min(usual, end); moved < std::max(usual, end); ++moved) {
      for (const auto [label, count] : feature_->table.classes(sorted_[moved])) {
        upper[label] = end > usual ? upper[label] + count : upper[label] - count;
      }
    }
    for (Symbol label = 0; label < upper.size(); ++label) {
      if (upper[label] > lower[label]) table.cells.push_back({label, upper[label] - lower[label]});
      table.frequency[bin] += upper[label] - lower[label];
    }
    table.starts.push_back(static_cast<std::uint32_t>(table.cells.size()));
    table.order.push_back(bin);
    if (rank < end && result.bin == kUnknownValue) result.bin = bin;
    lower.swap(upper);
  }
  return result;
}

}  // namespace wortkern
