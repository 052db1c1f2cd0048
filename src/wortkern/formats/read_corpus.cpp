// The one place that picks a reader. A new format is a line in kFormats.
#include "wortkern/formats/read_corpus.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <unordered_set>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/formats/conllu/conllu.hpp"
#include "wortkern/formats/delimited.hpp"
#include "wortkern/formats/file_names.hpp"
#include "wortkern/formats/json_lines.hpp"
#include "wortkern/formats/labels.hpp"
#include "wortkern/formats/plain_texts.hpp"
#include "wortkern/formats/rows.hpp"
#include "wortkern/formats/table_corpus.hpp"
#include "wortkern/formats/xlsx.hpp"

namespace wortkern {
namespace {

namespace fs = std::filesystem;

template <auto read_table>
Corpus via_table(ByteSource source, const ReadOptions& options) {
  return table_to_corpus(read_table(std::move(source), options), options);
}

struct Format {
  std::string_view name;   ///< for --from, and its extension
  std::string_view alias;  ///< another extension
  Corpus (*read)(ByteSource, const ReadOptions&);
  bool annotated = false;  ///< then `read` gives whole documents, for `arrange_rows`
};

constexpr std::array kFormats{
    Format{"csv", "csv", via_table<read_delimited>}, Format{"tsv", "tab", via_table<read_delimited>},
    Format{"xlsx", "xlsm", via_table<read_xlsx>},    Format{"jsonl", "ndjson", via_table<read_json_lines>},
    Format{"txt", "text", via_table<read_lines>},    Format{"conllu", "conll", read_conllu, true},
};

const Format* find_format(std::string_view name) {
  const auto* found =
      std::ranges::find_if(kFormats, [&](const Format& f) { return f.name == name || f.alias == name; });
  return found == kFormats.end() ? nullptr : found;
}

std::string format_names() {
  std::vector<std::string> names;
  names.reserve(kFormats.size());
  for (const Format& format : kFormats) names.emplace_back(format.name);
  return listed(names);
}

Corpus read_file(ByteSource source, const fs::path& path, ReadOptions options) {
  const Format* format = find_format(options.format.empty() ? content_extension(path) : fold_case(options.format));
  if (format == nullptr) {
    throw InputError(source.name(), 0,
                     fmt::format("its name is not that of a known format ({}); save it as one of them, or name its "
                                 "format with --from",
                                 format_names()));
  }
  options.format = format->name;
  Corpus corpus = format->read(std::move(source), options);
  if (format->annotated) {
    corpus.source = path.string();
    arrange_rows(corpus, options);
  }
  return corpus;
}

Corpus read_zip(const fs::path& path, const ReadOptions& options) {
  const ZipArchive zip(ByteSource::open(path));
  std::vector<std::string> files = zip.members();
  std::erase_if(files, [](const fs::path& file) {
    return std::ranges::any_of(file, [](const fs::path& part) { return part != "." && is_clutter(part); });
  });
  std::vector<std::string> tables = files;
  if (files.size() > 1) {  // a README may lie beside the table
    std::erase_if(tables, [](const std::string& file) {
      const Format* format = find_format(content_extension(file));
      return format == nullptr || format->name == "txt";
    });
  }
  if (tables.size() != 1) {
    throw InputError(zip.name(), 0,
                     fmt::format("holds {}, not one table; unpack it and name a table or the folder",
                                 files.empty() ? "nothing" : listed(files, 5)));
  }
  Corpus corpus = read_file(zip.open(tables[0]), tables[0], options);
  if (files.size() > 1) corpus.notes.push_back(fmt::format("Read only {} from the archive.", tables[0]));
  return corpus;
}

Corpus read_any(const fs::path& path, const ReadOptions& options) {
  if (!options.format.empty() && find_format(fold_case(options.format)) == nullptr) {
    throw UsageError(fmt::format("--from {} is unknown; the formats are {}", options.format, format_names()));
  }
  if (path == "-" && options.format.empty()) {
    throw UsageError(fmt::format("name the format of standard input with --from; the formats are {}", format_names()));
  }
  if (std::error_code ignored; path != "-" && fs::is_directory(path, ignored)) {
    return table_to_corpus(read_label_folder(path, options), options);
  }
  if (content_extension(path) == "zip" && options.format != "xlsx") return read_zip(path, options);
  return read_file(ByteSource::open(path), path, options);
}

void drop_blank(Corpus& corpus, std::string Document::*field, std::string_view noun) {
  const auto is_blank = [&](const Document& document) { return trim(document.*field).empty(); };
  std::vector<std::size_t> blank;
  for (std::size_t i = 0; i < corpus.documents.size(); ++i) {
    if (is_blank(corpus.documents[i])) blank.push_back(i);
  }
  if (blank.empty()) return;
  if (blank.size() == corpus.documents.size()) {
    throw InputError(corpus.source, 0,
                     fmt::format("no row has a {0}; fill them in, or name another column with --{0}", noun));
  }
  corpus.notes.push_back(
      fmt::format("Left out {} without a {}: {}.", counted(blank.size(), "row"), noun, name_documents(corpus, blank)));
  std::erase_if(corpus.documents, is_blank);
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

Corpus read_corpus(const fs::path& path, const ReadOptions& options) {
  Corpus corpus = read_any(path, options);
  corpus.source = path.string();
  if (options.labelled) {
    drop_blank(corpus, &Document::text, "text");
    drop_blank(corpus, &Document::label, "label");
  }
  merge_spellings(corpus);
  note_repeated_ids(corpus);
  return corpus;
}

}  // namespace wortkern
