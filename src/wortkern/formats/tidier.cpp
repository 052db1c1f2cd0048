#include "wortkern/formats/tidier.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <unordered_set>
#include <vector>

#include "wortkern/base/error.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/formats/table.hpp"

namespace wortkern {
namespace {

/// What English and German spreadsheets show, and save in CSV, where a formula fails.
bool is_spreadsheet_error(std::string_view cell) {
  static constexpr auto kErrors = std::to_array<std::string_view>(
      {"#N/A", "#NAME?", "#VALUE!", "#REF!", "#DIV/0!", "#NUM!", "#NULL!", "#NV", "#WERT!", "#BEZUG!", "#ZAHL!"});
  return cell.starts_with('#') && std::ranges::count(kErrors, cell) > 0;
}

/// It may as well be North America, so it stays.
void note_label_na(Corpus& corpus) {
  const auto count = static_cast<std::size_t>(std::ranges::count(corpus.documents, "NA", &Document::label));
  if (count == 0) return;
  corpus.notes.push_back(
      fmt::format("Took \"NA\" in {} for a class; if it stands for a missing label, as in R, add --where 'label!=NA'.",
                  counted(count, "row")));
}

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
  const auto is_blank = [&](const Document& document) {
    const std::string_view cell = trim(document.*field);
    return cell.empty() || is_spreadsheet_error(cell);
  };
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
    note_label_na(corpus);
  }
  merge_spellings(corpus, spellings_);
  note_repeated_ids(corpus);
}

}  // namespace wortkern
