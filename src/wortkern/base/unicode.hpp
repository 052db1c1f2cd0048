#pragma once

#include <string>
#include <string_view>

// All text in the library is valid UTF-8; the readers see to that.
namespace wortkern {

std::string to_nfc(std::string_view text);
std::string to_nfd(std::string_view text);

/// Full Unicode case folding, in NFC: "Straße" and "STRASSE" become equal.
std::string fold_case(std::string_view text);

/// Without Unicode white space, zero-width spaces and byte order marks at either end.
std::string_view trim(std::string_view text);

/// Equal for names that differ only in case, normal form or spacing, such as two spellings of a label.
std::string loose_key(std::string_view name);

std::u32string to_code_points(std::string_view text);
void append_utf8(std::string& text, char32_t code_point);

/// The bytes of the text's first character, with the marks that normalizing may join to it.
std::size_t first_character_size(std::string_view text);

bool is_space(char32_t code_point);
bool is_punctuation(char32_t code_point);

}  // namespace wortkern
