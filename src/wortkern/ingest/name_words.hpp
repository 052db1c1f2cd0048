#pragma once

#include <string_view>

// What is known about the words in and around names. All take a `spelling_key`.
namespace wortkern {

/// Whether it is also an adjective, verb or function word in this language, or with no language in German or English.
bool is_also_a_word(std::string_view key, std::string_view language);
/// Whether it is a pronoun, article, preposition or plain adverb in this language.
bool is_function_word(std::string_view key, std::string_view language);
/// Of the words that are also names: whether people are called so by their friends.
bool is_given_name(std::string_view key);
/// Such as "aufsatz", which people glue to their name to name a file.
bool is_file_word(std::string_view key);
/// Such as "frau" and "dr".
bool is_form_of_address(std::string_view key);
/// Such as "von", which names nobody by itself. Some are names if they have a capital, as in "Van Nguyen".
bool is_particle(std::string_view key, bool has_capital);

}  // namespace wortkern
