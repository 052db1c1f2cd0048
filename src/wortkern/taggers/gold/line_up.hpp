#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "wortkern/taggers/tagger_model.hpp"

namespace wortkern {

/// "-LRB-" is "(", and "1\/2" is "1/2".
std::string unescape_penn(std::string word);

/// For each token of `base`, the tag that `other` gives the same token; empty where the two cut the text otherwise.
/// Escaped brackets and kinds of quotes make no difference. Each such place gets a note.
/// Throws InputError if the texts part for good.
std::vector<std::string_view> line_up(const Corpus& base, const Corpus& other, TagColumn column,
                                      std::vector<std::string>& notes);

}  // namespace wortkern
