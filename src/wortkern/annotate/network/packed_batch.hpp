#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "wortkern/annotate/network/design.hpp"
#include "wortkern/corpus/annotation.hpp"

namespace wortkern {

/// Cuts tokens into equal pieces of at most kLongestPiece.
inline void append_pieces(Span tokens, std::vector<Span>& pieces) {
  const std::size_t count = (tokens.size() + kLongestPiece - 1) / kLongestPiece;
  const auto cut = [&](std::size_t i) { return static_cast<std::uint32_t>(tokens.begin + i * tokens.size() / count); };
  for (std::size_t i = 0; i < count; ++i) pieces.push_back({cut(i), cut(i + 1)});
}

/// Sentences, the longest first, laid out word by word: all first words, then all second words. A step of a recurrent
/// layer is then one product of consecutive rows.
class PackedBatch {
 public:
  explicit PackedBatch(std::span<const Span> sentences) : sentences_(sentences) {
    for (std::size_t step = 0, active = sentences.size(); step < sentences.front().size(); ++step) {
      while (sentences[active - 1].size() <= step) --active;
      starts_.push_back(starts_.back() + active);
    }
  }

  std::span<const Span> sentences() const { return sentences_; }
  std::size_t rows() const { return starts_.back(); }
  std::size_t steps() const { return starts_.size() - 1; }
  std::size_t first_row(std::size_t word) const { return starts_[word]; }
  std::size_t row_count(std::size_t word) const { return starts_[word + 1] - starts_[word]; }
  /// The word that a direction, 0 for forward, reads in a step.
  std::size_t word_at(std::size_t direction, std::size_t step) const {
    return direction == 0 ? step : steps() - 1 - step;
  }

  /// Calls `visit(token, row)` sentence by sentence.
  template <class Visit>
  void for_each_token(Visit&& visit) const {
    for (std::size_t i = 0; i < sentences_.size(); ++i) {
      for (std::size_t word = 0; word < sentences_[i].size(); ++word)
        visit(sentences_[i].begin + word, starts_[word] + i);
    }
  }

 private:
  std::span<const Span> sentences_;
  std::vector<std::size_t> starts_{0};
};

}  // namespace wortkern
