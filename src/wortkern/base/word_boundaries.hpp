#pragma once

#include <string_view>
#include <vector>

namespace wortkern {

/// The words and punctuation marks of a text by Unicode's word boundaries (UAX 29), without white space.
/// Scripts that write no spaces are cut by dictionary. The views point into `text`.
std::vector<std::string_view> split_words(std::string_view text);

}  // namespace wortkern
