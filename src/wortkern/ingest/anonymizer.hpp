#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "wortkern/chain/model_choice.hpp"
#include "wortkern/formats/documents/xml_corpus.hpp"
#include "wortkern/ingest/name_finder.hpp"

namespace wortkern {

/// For a name that several people have, if the text does not tell whose it is.
inline constexpr std::string_view kSharedCode = "P000";

/// A row of the key file.
struct KeyRow {
  std::string kind;
  std::string original;
  std::string code;
  std::string text;  ///< the ID of the text that it stands in
  std::string context;
  std::string remark;
};

struct Anonymized {
  std::vector<KeyRow> files;
  std::vector<KeyRow> review;
  std::set<std::string, std::less<>> kept_words;  ///< spelled like a name, and left as words
  std::size_t replaced = 0;
};

/// Replaces the people by their codes in the IDs, titles, metadata and paragraphs, and sorts the texts by their new
/// IDs.
Anonymized anonymize(std::vector<CorpusText>& texts, const std::vector<Person>& people, const ModelChoice& model,
                     std::vector<std::string>& notes);

/// Some words on both sides of these bytes, on one line.
std::string context_of(std::string_view text, std::size_t begin, std::size_t end);

}  // namespace wortkern
