#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "wortkern/corpus/corpus.hpp"
#include "wortkern/formats/read_corpus.hpp"
#include "wortkern/formats/table.hpp"

namespace wortkern {

/// Gathers the fields of documents and the `# key = value` comments of their sentences as columns.
class CommentTable {
 public:
  using Cells = std::vector<std::string>;
  enum Fixed : std::uint8_t { kId, kLabel, kGroup, kDocument, kFixedColumns };

  /// When lean, it has only the columns that `options` name.
  CommentTable(const Corpus& corpus, const ReadOptions& options);

  /// Reads a sentence's comments into `own`, and those that describe its document into `inherited`.
  void read_comments(const Sentence& sentence, Cells& inherited, Cells& own);
  /// Overwrites `cells` with the fields that `document` has.
  void read_fields(const Document& document, Cells& cells);

  /// The column of this name, also with `meta::` in front. Throws an error that names `option` if there is none.
  std::size_t require(std::string_view name, std::string_view option) const;
  const Cells& names() const { return names_; }
  /// With those that were left out.
  Cells all_names() const;

  static void set(Cells& cells, std::size_t column, std::string_view value);

 private:
  std::size_t column_of(std::string_view key);

  const Corpus& corpus_;
  bool lean_;
  std::vector<std::string> wanted_;
  Cells names_{"id", "label", "group", "document"};
  Cells unwanted_names_;
  std::unordered_map<std::string, std::size_t> by_key_;
  std::unordered_map<std::string_view, std::size_t> by_spelling_;
};

/// "genre" for "meta::genre".
std::string_view without_meta(std::string_view key);

}  // namespace wortkern
