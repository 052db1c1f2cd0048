#pragma once

#include <cstddef>
#include <string_view>

#include "wortkern/corpus/corpus.hpp"

namespace wortkern {

/// Whether the words around `tokens[index]` show it to be an adjective, verb or function word. Its own tag is not
/// enough, as a tagger takes a name in lower case for the word that it is spelled like.
bool is_used_as_word(const Annotation& annotation, std::size_t index, std::string_view language);

}  // namespace wortkern
