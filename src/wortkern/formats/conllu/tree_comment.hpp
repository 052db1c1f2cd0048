#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "wortkern/corpus/annotation.hpp"

// A phrase tree as comments of CoNLL-U.
namespace wortkern {

inline constexpr std::string_view kTreeKey = "constituency";
/// The functions of its nodes, in the order of their brackets.
inline constexpr std::string_view kEdgesKey = "constituency_edges";

/// Appends nothing for a sentence without a tree.
void append_tree_comment(const Annotation& annotation, const Sentence& sentence, std::string& out);

/// Adds the tree over the last `words` tokens. Returns false, and adds nothing, if it is broken or does not fit.
bool read_tree_comment(std::string_view tree, std::string_view edges, std::size_t words, Annotation& annotation);

/// For a sentence whose tree is replaced.
void drop_tree_comments(Annotation& annotation, Sentence& sentence);

}  // namespace wortkern
