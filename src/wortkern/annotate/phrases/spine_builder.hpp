#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "wortkern/corpus/annotation.hpp"

// Builds a phrase tree in a few steps a word. Words take their turn after their dependents. In its turn a word grows
// its spine: it opens a phrase above what it has, or takes its finished neighbour into the open phrase. Any tree
// without crossing branches can be built so, whether or not it agrees with the dependencies.
namespace wortkern {

using Action = std::uint16_t;
inline constexpr Action kStop = 0;
inline constexpr Action kTakeRight = 1;
inline constexpr Action kTakeLeft = 2;
inline constexpr Action kOpen = 3;  ///< plus the number of the category

/// The hashes of an annotation's tags, by tag.
std::vector<std::uint32_t> hash_tags(const Annotation& annotation);

class SpineBuilder {
 public:
  static constexpr std::size_t kFeatures = 28;
  using Features = std::array<std::uint32_t, kFeatures>;

  struct Node {
    std::int32_t parent = kRoot;
    Action opened_by = 0;
  };

  /// The tokens must have dependencies.
  void start(const Annotation& annotation, std::span<const Token> tokens, std::span<const std::uint32_t> tag_hashes);

  bool is_done() const { return turn_ == order_.size(); }
  /// Hashes that describe the next decision. Stored models depend on every bit of them.
  Features features() const;
  /// All actions from kOpen on are allowed together.
  bool allows(Action action) const;
  void apply(Action action);

  /// The tokens in the order of their turns.
  const std::vector<std::int32_t>& order() const { return order_; }
  std::int32_t token() const { return order_[turn_]; }
  /// The token that built what `action` would take.
  std::int32_t neighbour(Action action) const { return (action == kTakeLeft ? word().left : word().right) - 1; }
  /// One for each token, then the phrases.
  const std::vector<Node>& nodes() const { return nodes_; }

 private:
  /// Its links count from 1, as there is an empty word at either end.
  struct Word {
    std::uint32_t form = 0;
    std::uint32_t tag = 0;
    std::uint32_t relation = 0;
    std::uint32_t category = 0;   ///< of its top node
    std::uint32_t first_tag = 0;  ///< of the words below its top node
    std::uint32_t last_tag = 0;
    std::uint32_t waiting = 0;  ///< the sum of the weights of its dependents that it has not taken
    std::uint32_t weight = 0;   ///< its relation, but 0 for punctuation
    std::int32_t head = 0;
    std::int32_t left = 0;
    std::int32_t right = 0;
    std::int32_t top = 0;
    bool is_finished = false;
  };

  const Word& word() const { return words_[token() + 1]; }
  /// How the word at `place` is related to the one whose turn it is.
  std::uint32_t kinship(std::int32_t place) const;

  std::vector<Word> words_;
  std::vector<std::int32_t> order_;
  std::vector<Node> nodes_;
  std::size_t turn_ = 0;

  // Of the current turn.
  std::uint32_t below_ = 0;       ///< the category under the open phrase
  std::uint32_t last_taken_ = 0;  ///< into the open phrase
  std::uint32_t sides_ = 0;       ///< on which it has taken any
  std::uint32_t opened_in_a_row_ = 0;
};

}  // namespace wortkern
