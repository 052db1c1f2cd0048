#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

namespace wortkern {

struct WordEntry {
  std::string word;    ///< in NFC, like the others
  std::string answer;  ///< its class, its lemma, or itself with marks; empty if it has none
  std::string pos;
  std::size_t line = 0;
};

struct WordList {
  std::string source;
  std::vector<WordEntry> entries;
  bool has_header = false;
  bool is_split_at_spaces = false;
  std::vector<std::string> notes;
};

struct WordColumns {
  std::string word;    ///< empty for "word" and its likes
  std::string answer;  ///< empty for "class", else "label" or "lemma", else the column after the word
  std::string encoding;
  bool must_exist = false;  ///< a list to classify need not have the named columns
  std::string format;       ///< in place of the extension
  std::string sheet;
};

/// Longer ones are no words, and would take time in the square of their length.
inline constexpr std::size_t kLongestWord = 200;

/// A table, workbook or JSON Lines with a header, or lines of a word and its class, with a tab, semicolon, comma or
/// space between. Throws InputError.
WordList read_word_list(const std::filesystem::path& path, const WordColumns& columns);

}  // namespace wortkern
