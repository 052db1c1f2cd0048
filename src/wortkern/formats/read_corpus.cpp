// The one place that picks a reader. A new format is a line in kFormats.
#include "wortkern/formats/read_corpus.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <functional>
#include <unordered_set>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/formats/annotated_folder.hpp"
#include "wortkern/formats/conllu/conllu.hpp"
#include "wortkern/formats/delimited.hpp"
#include "wortkern/formats/file_names.hpp"
#include "wortkern/formats/json_lines.hpp"
#include "wortkern/formats/labels.hpp"
#include "wortkern/formats/plain_texts.hpp"
#include "wortkern/formats/rows.hpp"
#include "wortkern/formats/table_corpus.hpp"
#include "wortkern/formats/tcf/tcf.hpp"
#include "wortkern/formats/treebanks/treebanks.hpp"
#include "wortkern/formats/xlsx.hpp"
#include "wortkern/formats/xml_events.hpp"

namespace wortkern {
namespace {

namespace fs = std::filesystem;

template <auto read_table>
Corpus via_table(ByteSource source, const ReadOptions& options) {
  const std::string name = source.name();
  Corpus corpus = table_to_corpus(read_table(std::move(source), options), options);
  corpus.source = name;
  restore_annotation(corpus);
  return corpus;
}

struct Format {
  std::string_view name;                    ///< for --from, and its extension
  std::array<std::string_view, 3> aliases;  ///< other extensions
  Corpus (*read)(ByteSource, const ReadOptions&);
  bool annotated = false;  ///< then `read` gives whole documents, for `arrange_rows`
  std::string_view xml_root;
};

constexpr auto kFormats = std::to_array<Format>({
    {"csv", {}, via_table<read_delimited>},
    {"tsv", {"tab"}, via_table<read_delimited>},
    {"xlsx", {"xlsm"}, via_table<read_xlsx>},
    {"jsonl", {"ndjson"}, via_table<read_json_lines>},
    {"txt", {"text"}, via_table<read_lines>},
    {"conllu", {"conll"}, read_conllu, true},
    {"tcf", {}, read_tcf, true, "D-Spin"},
    {"brackets", {"ptb", "mrg"}, read_brackets, true},
    {"tiger", {}, read_tiger, true, "corpus"},
    {"negra", {"export"}, read_negra, true},
    {"vertical", {"vrt", "vert", "bio"}, read_vertical, true},
});

const Format* find_format(std::string_view name) {
  const auto* found = std::ranges::find_if(kFormats, [&](const Format& f) {
    return f.name == name || (!name.empty() && std::ranges::count(f.aliases, name) > 0);
  });
  return found == kFormats.end() ? nullptr : found;
}

using Open = std::function<ByteSource()>;

const Format* format_of(const fs::path& path, const Open& open, const ReadOptions& options) {
  if (!options.format.empty()) return find_format(fold_case(options.format));
  if (content_extension(path) != "xml") return find_format(content_extension(path));
  const std::string root = xml_root(open());
  const auto* found = std::ranges::find(kFormats, root, &Format::xml_root);
  return root.empty() || found == kFormats.end() ? nullptr : found;
}

const Format* format_of(const fs::path& path, const ReadOptions& options) {
  return format_of(
      path, [&] { return ByteSource::open(path); }, options);
}

std::string format_names() {
  std::vector<std::string> names;
  names.reserve(kFormats.size());
  for (const Format& format : kFormats) names.emplace_back(format.name);
  return listed(names);
}

Corpus split_if_asked(Corpus corpus, const ReadOptions& options) {
  if (options.rows != Rows::kSentence || !corpus.annotation.sentences.empty()) return corpus;
  if (!options.split_sentences)
    throw UsageError("--rows sentence needs sentences; run wortkern annotate on these texts first");
  options.split_sentences(corpus);
  arrange_rows(corpus, {.labelled = options.labelled, .rows = Rows::kSentence, .lean = options.lean});
  if (options.is_lean()) corpus.drop_annotation();  // the rows are plain texts again
  return corpus;
}

Corpus read_file(const fs::path& path, const Open& open, ReadOptions options) {
  const Format* format = format_of(path, open, options);
  ByteSource source = open();
  if (format == nullptr && content_extension(path) == "xml") {
    throw InputError(source.name(), 0,
                     fmt::format("its root element is <{}>, not <D-Spin> of TCF or <corpus> of TIGER-XML; save it as "
                                 "one of them, or name its format with --from",
                                 xml_root(open())));
  }
  if (format == nullptr) {
    throw InputError(source.name(), 0,
                     fmt::format("its name is not that of a known format ({}); save it as one of them, or name its "
                                 "format with --from",
                                 format_names()));
  }
  options.format = format->name;
  Corpus corpus = format->read(std::move(source), options);
  if (!format->annotated) return split_if_asked(std::move(corpus), options);
  corpus.source = path.string();
  arrange_rows(corpus, options);
  return corpus;
}

/// Its files are taken as annotated if at least half of them are.
Corpus read_folder(const fs::path& path, const ReadOptions& options) {
  LabelFolder folder = list_label_folder(path);
  std::vector<LabelFolder::File> plain;
  std::vector<LabelFolder::File> annotated;
  for (LabelFolder::File& file : folder.files) {
    const Format* format = format_of(file.path, options);
    (format != nullptr && format->annotated ? annotated : plain).push_back(std::move(file));
  }
  const bool is_plain = annotated.empty() || annotated.size() < plain.size();
  for (const LabelFolder::File& file : is_plain ? annotated : plain) folder.skipped.push_back(file.id);
  folder.files = std::move(is_plain ? plain : annotated);
  if (is_plain) return split_if_asked(table_to_corpus(read_label_folder(std::move(folder), options), options), options);
  return read_annotated_folder(folder, options, [&](const fs::path& file) {
    return format_of(file, options)->read(ByteSource::open(file), options);
  });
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
  Corpus corpus = read_file(
      tables[0], [&] { return zip.open(tables[0]); }, options);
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
    return read_folder(path, options);
  }
  if (content_extension(path) == "zip" && options.format != "xlsx") return read_zip(path, options);
  return read_file(
      path, [&] { return ByteSource::open(path); }, options);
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

bool is_conllu_file(const fs::path& path, const ReadOptions& options) {
  const Format* format = find_format(options.format.empty() ? content_extension(path) : fold_case(options.format));
  std::error_code ignored;
  return format != nullptr && format->name == "conllu" && content_extension(path) != "zip" &&
         !fs::is_directory(path, ignored);
}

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
