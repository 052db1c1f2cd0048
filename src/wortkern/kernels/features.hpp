#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "wortkern/base/buffer.hpp"

// A kernel as explicit features: k(x, y) is the sum over features of weight * value in x * value in y.
namespace wortkern {

struct Posting {
  double value;
  std::uint32_t document;
};

/// Some features, each with its documents in any order.
struct FeatureBlock {
  Buffer<double> weights;
  Buffer<std::uint32_t> starts{0};
  Buffer<Posting> postings;
  /// By document, the sum of weight * value² over features that no other document has. It outlives `clear`.
  std::vector<double> unshared;
  bool whole_values = false;  ///< a promise that lets products use integers

  std::size_t size() const { return weights.size(); }
  std::span<Posting> operator[](std::size_t i) { return {postings.data() + starts[i], starts[i + 1] - starts[i]}; }
  std::span<const Posting> operator[](std::size_t i) const {
    return {postings.data() + starts[i], starts[i + 1] - starts[i]};
  }

  /// Makes a feature of the postings that were added since the last one.
  void finish_feature(double weight) {
    if (postings.size() - starts.back() > 1) {
      weights.push_back(weight);
      starts.push_back(postings.size());
    } else if (postings.size() > starts.back()) {
      unshared[postings.back().document] += weight * postings.back().value * postings.back().value;
      postings.pop_back();
    }
  }

  void clear() {
    weights.clear();
    starts.resize(1);
    postings.clear();
  }
};

/// Yields a share of a kernel's features, a block at a time, as all of them may not fit in memory.
class FeatureStream {
 public:
  virtual ~FeatureStream() = default;
  /// Adds features until the block holds about `postings`. Returns the share of this stream that is done: 1 at its end.
  virtual double fill(FeatureBlock& block, std::size_t postings) = 0;
};

/// The streams run in parallel. Their number is fixed, so that sums do not depend on the number of threads.
using FeatureStreams = std::vector<std::unique_ptr<FeatureStream>>;
inline constexpr std::size_t kFeatureStreams = 16;

}  // namespace wortkern
