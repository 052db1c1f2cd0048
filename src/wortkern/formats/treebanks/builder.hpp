#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "wortkern/corpus/corpus.hpp"

namespace wortkern {

using Attributes = std::vector<std::pair<std::string, std::string>>;

/// Assembles a corpus from a file that has tokens but no running text. The text is the tokens, with spaces between.
class TreebankBuilder {
 public:
  explicit TreebankBuilder(std::string source) { corpus_.source = std::move(source); }

  struct Word {
    std::string_view form;
    std::string_view tag;
    std::string_view lemma;
    std::string_view features;
    std::string_view entity;
  };

  /// The next token starts a document. Attributes other than its id, label and group become metadata.
  void begin_document(Attributes attributes, std::size_t line);
  /// Returns its preterminal, without a parent.
  Phrase add(const Word& word);
  Tag tag(std::string_view text) { return corpus_.annotation.intern_tag(text); }
  /// Those of the sentence that is not yet ended.
  std::span<Token> tokens();

  /// Says how the file calls the sentence that is not yet ended, and where it starts.
  void name_sentence(std::string_view id, std::size_t line);
  /// Does nothing without tokens. The `nodes` may be in any order; returns false if they form a cycle.
  bool end_sentence(std::vector<Phrase> nodes = {});
  /// The same for a graph whose punctuation and fragments hang from nothing: they get a common root.
  bool end_graph(std::vector<Phrase> nodes);

  /// Tells the user that `count` such things were not read, if there were any.
  void note_skipped(std::size_t count, std::string_view noun);
  void note(std::string sentence) { corpus_.notes.push_back(std::move(sentence)); }
  /// Throws InputError if there was no sentence; `expected` says what one looks like.
  Corpus finish(std::string_view expected);

 private:
  void open_document();

  Corpus corpus_;
  std::unordered_map<std::string, std::size_t> column_of_name_;
  Attributes attributes_;
  std::size_t line_ = 0;
  Symbol sentence_id_ = 0;
  std::uint32_t sentence_line_ = 0;
  bool document_is_open_ = false;
};

/// Empty for "--", which TIGER and NEGRA write for a missing value.
inline std::string_view unless_dashes(std::string_view value) { return value == "--" ? std::string_view() : value; }

bool is_root_category(std::string_view category);

/// Splits at runs of `separators`.
void split_fields(std::string_view line, std::string_view separators, std::vector<std::string_view>& fields);

}  // namespace wortkern
