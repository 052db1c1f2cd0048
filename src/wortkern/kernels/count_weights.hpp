#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "wortkern/base/matrix.hpp"
#include "wortkern/kernels/features.hpp"
#include "wortkern/kernels/kernel.hpp"

namespace wortkern {

struct DocumentCount {
  std::uint32_t document;
  std::uint32_t count;
};

/// Adds up counts by document, in time linear in the list.
class CountMerger {
 public:
  explicit CountMerger(std::size_t documents) : totals_(documents) {}

  /// Moves one entry for each document to the front of `counts`, and returns these.
  std::span<DocumentCount> merge(std::span<DocumentCount> counts) {
    std::size_t distinct = 0;
    for (const DocumentCount entry : counts) {
      counts[distinct].document = entry.document;
      distinct += totals_[entry.document] == 0 ? 1 : 0;
      totals_[entry.document] += entry.count;
    }
    for (DocumentCount& entry : counts.first(distinct)) entry.count = std::exchange(totals_[entry.document], 0);
    return counts.first(distinct);
  }

 private:
  std::vector<std::uint32_t> totals_;
};

/// Applies --counts and --idf.
class CountWeights {
 public:
  /// Document frequencies are counted in the `reference` documents alone.
  CountWeights(const Kernel& kernel, Range reference);

  double value(std::uint32_t count) const { return count < values_.size() ? values_[count] : compute_value(count); }

  /// The squared inverse document frequency of a feature with these counts, or 1 without --idf.
  double rarity(std::span<const DocumentCount> counts) const {
    if (rarities_.empty()) return 1;
    std::size_t frequency = 0;
    for (const DocumentCount entry : counts) frequency += reference_.contains(entry.document) ? 1 : 0;
    return rarities_[frequency];
  }

  /// The same, for a feature of so many documents.
  double rarity_at(std::size_t frequency) const { return rarities_.empty() ? 1 : rarities_[frequency]; }

  void add_feature(double weight, std::span<const DocumentCount> counts, FeatureBlock& block) const {
    const std::size_t start = block.postings.size();
    block.postings.resize(start + counts.size());
    Posting* posting = block.postings.data() + start;
    for (const DocumentCount entry : counts) *posting++ = {value(entry.count), entry.document};
    block.whole_values = counts_ != Counts::kLog;
    block.finish_feature(weight * rarity(counts));
  }

 private:
  double compute_value(std::uint32_t count) const;

  Counts counts_;
  Range reference_;
  std::vector<double> values_;
  std::vector<double> rarities_;
};

}  // namespace wortkern
