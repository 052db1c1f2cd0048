// Substring kernels (Vishwanathan and Smola 2002) for a whole corpus at once. All substrings on the edge into a node of
// the suffix tree occur equally often in each document, so the node is one feature with the sum of their weights.
//
// If a node's occurrences all follow the same symbol, it has the counts of the node that starts with that symbol too.
// Only maximal repeats are therefore distinct features (Okanohara and Tsujii 2009), and each takes the weight of those
// of its suffixes that occur nowhere else. That keeps duplicates and overlapping excerpts as cheap as other text.
#include "wortkern/kernels/substring_features.hpp"

#include <algorithm>
#include <utility>

#include "wortkern/kernels/suffix_tree_walk.hpp"

namespace wortkern {
namespace {

class SubstringStream final : public FeatureStream {
 public:
  SubstringStream(const SubstringIndex& index, Range ranks, LengthWeights lengths, CountWeights counts)
      : index_(index),
        ranks_(ranks),
        lengths_(std::move(lengths)),
        counts_(std::move(counts)),
        maximal_only_(lengths_.longest() > SubstringIndex::kShallow),
        walk_(index, ranks, maximal_only_ ? kAnyLength : lengths_.longest()) {}

  double fill(FeatureBlock& block, std::size_t postings) override {
    const auto on_leaf = [&](const SuffixNode& leaf) {
      if (maximal_only_) {
        index_.prefetch_links(leaf.first_rank);
        last_left_change_ = index_.differs_on_the_left(leaf.first_rank) ? leaf.first_rank : last_left_change_;
      }
      const DocumentCount once{index_.document(leaf.first_rank), 1};
      block.unshared[once.document] += lengths_.sum(leaf.parent_depth, leaf.depth) * counts_.rarity({&once, 1});
    };
    const auto on_node = [&](const SuffixNode& node) {
      if (maximal_only_ && last_left_change_ <= node.first_rank) return;
      const double weight = lengths_.sum(node.parent_depth, node.depth) + (maximal_only_ ? suffix_weights(node) : 0);
      if (weight > 0) counts_.add_feature(weight, walk_.counts(), block);
    };
    while (!walk_.done() && block.postings.size() < postings) walk_.step(on_leaf, on_node);
    return static_cast<double>(walk_.next_rank() - ranks_.begin) / static_cast<double>(ranks_.size());
  }

 private:
  /// Follows suffix links for as long as the number of occurrences stays the same.
  double suffix_weights(const SuffixNode& node) const {
    const std::size_t occurrences = node.last_rank - node.first_rank + 1;
    double weight = 0;
    for (std::uint32_t skipped = 1; skipped < node.depth; ++skipped) {
      const std::size_t first = index_.rank_after(node.first_rank, skipped);
      const std::uint32_t parent_depth = std::max(index_.common(first), index_.common(first + occurrences));
      if (parent_depth >= node.depth - skipped) break;
      weight += lengths_.sum(parent_depth, node.depth - skipped);
    }
    return weight;
  }

  const SubstringIndex& index_;
  Range ranks_;
  LengthWeights lengths_;
  CountWeights counts_;
  bool maximal_only_;
  SuffixTreeWalk walk_;
  std::uint32_t last_left_change_ = 0;
};

}  // namespace

FeatureStreams substring_features(const SubstringIndex& index, const LengthWeights& lengths,
                                  const CountWeights& counts) {
  FeatureStreams streams;
  for (Range ranks; ranks.end < index.size(); ranks.begin = ranks.end) {
    ranks.end = std::min(index.size(), ranks.begin + index.size() / kFeatureStreams + 1);
    while (index.common(ranks.end) > 0) ++ranks.end;
    streams.push_back(std::make_unique<SubstringStream>(index, ranks, lengths, counts));
  }
  return streams;
}

}  // namespace wortkern
