#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// What the writer and the reader of the feature table share.
namespace wortkern {

enum class FeatureColumn : std::uint8_t {
  kTokens,
  kLemmas,
  kTags,
  kTagset,
  kTree,
  kTreeTokens,
  kTreeLemmas,
  kPhrases,
  kFunctions,
  kHeads,
  kRelations,
  kUpos,
  kMorph,
  kEntities
};

inline constexpr auto kFeatureColumns =
    std::to_array<std::string_view>({"tokens", "lemmas", "tags", "tagset", "tree", "tree_tokens", "tree_lemmas",
                                     "phrases", "functions", "heads", "relations", "upos", "morph", "entities"});

/// The tagset of a table whose `tags` are the universal ones.
inline constexpr std::string_view kUniversalTagset = "upos";

/// A cell lists items with spaces between. "_" is an empty one; \_, \\, \s and \u00A0 stand for themselves, a space and
/// other white space.
void append_item(std::string_view item, std::string& list);
std::vector<std::string> split_items(std::string_view list);

}  // namespace wortkern
