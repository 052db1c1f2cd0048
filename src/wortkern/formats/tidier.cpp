#include "wortkern/formats/tidier.hpp"

#include <fmt/core.h>

#include <unordered_set>
#include <vector>

#include "wortkern/base/error.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/formats/table.hpp"

namespace wortkern {
namespace {

void note_repeated_ids(Corpus& corpus) {
  std::unordered_set<std::string_view> seen(corpus.documents.size());
  std::vector<std::size_t> repeats;
  for (std::size_t i = 0; i < corpus.documents.size(); ++i) {
    if (!seen.insert(corpus.documents[i].id).second) repeats.push_back(i);
  }
  if (repeats.empty()) return;
  corpus.notes.push_back(fmt::format("Kept {} with the ID of an earlier one, such as {}: {}.",
                                     counted(repeats.size(), "row"), in_quotes(corpus.documents[repeats[0]].id),
                                     name_documents(corpus, repeats)));
}

}  // namespace

void Tidier::Needed::drop_blank(Corpus& corpus, bool is_last) {
  const auto is_blank = [&](const Document& document) { return trim(document.*field).empty(); };
  std::vector<std::size_t> blank;
  for (std::size_t i = 0; i < corpus.documents.size(); ++i) {
    if (is_blank(corpus.documents[i])) blank.push_back(i);
  }
  blank_rows += blank.size();
  filled_rows += corpus.documents.size() - blank.size();
  if (is_last && blank_rows > 0 && filled_rows == 0) {
    throw InputError(corpus.source, 0,
                     fmt::format("no row has a {0}; fill them in, or name another column with --{0}", noun));
  }
  if (blank.empty()) return;
  corpus.notes.push_back(
      fmt::format("Left out {} without a {}: {}.", counted(blank.size(), "row"), noun, name_documents(corpus, blank)));
  std::erase_if(corpus.documents, is_blank);
}

void Tidier::tidy(Corpus& corpus, const ReadOptions& options, bool is_last) {
  if (options.labelled) {
    if (options.needs_texts) text_.drop_blank(corpus, is_last);
    label_.drop_blank(corpus, is_last);
  }
  merge_spellings(corpus, spellings_);
  note_repeated_ids(corpus);
}

}  // namespace wortkern
