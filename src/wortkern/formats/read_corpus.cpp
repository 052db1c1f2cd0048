// The one place that picks a reader. A new format is a line in kFormats.
#include "wortkern/formats/read_corpus.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <deque>
#include <functional>
#include <memory>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/corpus/language.hpp"
#include "wortkern/formats/annotated_folder.hpp"
#include "wortkern/formats/conllu/conllu.hpp"
#include "wortkern/formats/corpus_batches.hpp"
#include "wortkern/formats/delimited.hpp"
#include "wortkern/formats/documents/documents.hpp"
#include "wortkern/formats/documents/xml_corpus.hpp"
#include "wortkern/formats/file_names.hpp"
#include "wortkern/formats/json_lines.hpp"
#include "wortkern/formats/label_store.hpp"
#include "wortkern/formats/plain_texts.hpp"
#include "wortkern/formats/read_table.hpp"
#include "wortkern/formats/rows.hpp"
#include "wortkern/formats/table_corpus.hpp"
#include "wortkern/formats/tcf/tcf.hpp"
#include "wortkern/formats/tidier.hpp"
#include "wortkern/formats/treebanks/treebanks.hpp"
#include "wortkern/formats/xlsx.hpp"
#include "wortkern/formats/xml_events.hpp"

namespace wortkern {
namespace {

namespace fs = std::filesystem;

Corpus read_workbook(ByteSource source, const ReadOptions& options) {
  std::string name = source.name();
  Corpus corpus = table_to_corpus(read_xlsx(std::move(source), options), options);
  corpus.source = std::move(name);
  return corpus;
}

struct Format {
  std::string_view name;                    ///< for --from, and its extension
  std::array<std::string_view, 3> aliases;  ///< other extensions
  Corpus (*read)(ByteSource, const ReadOptions&);
  bool annotated = false;  ///< then `read` gives whole documents, for `arrange_rows`
  std::string_view xml_root;
  RowFormat rows = nullptr;  ///< in place of `read`, for a table that can be read in parts
};

constexpr auto kFormats = std::to_array<Format>({
    {.name = "csv", .rows = delimited_rows},
    {.name = "tsv", .aliases = {"tab"}, .rows = delimited_rows},
    {"xlsx", {"xlsm"}, read_workbook},
    {.name = "jsonl", .aliases = {"ndjson"}, .rows = json_rows},
    {.name = "txt", .aliases = {"text"}, .rows = line_rows},
    {"conllu", {"conll"}, read_conllu, true},
    {"tcf", {}, read_tcf, true, "D-Spin"},
    {"brackets", {"ptb", "mrg"}, read_brackets, true},
    {"tiger", {}, read_tiger, true, "corpus"},
    {"negra", {"export"}, read_negra, true},
    {"vertical", {"vrt", "vert", "bio"}, read_vertical, true},
    {"docx", {"docm"}, read_document},
    {"odt", {}, read_document},
    {"rtf", {}, read_document},
    {"html", {"htm", "xhtml"}, read_document},
    {"pdf", {}, read_document},
    {"corpus", {}, read_xml_corpus},
    {"tei", {}, read_xml_corpus, false, "TEI"},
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
  if (root == "teiCorpus") return find_format("tei");
  if (root == "corpus" && is_xml_corpus(open())) return find_format("corpus");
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

/// The format of a path that is neither a folder nor an archive, if --from or its extension tells it.
const Format* format_of_single_file(const fs::path& path, const ReadOptions& options) {
  if (std::error_code ignored; content_extension(path) == "zip" || (path != "-" && fs::is_directory(path, ignored)))
    return nullptr;
  return find_format(options.format.empty() ? content_extension(path) : fold_case(options.format));
}

Corpus split_if_asked(Corpus corpus, const ReadOptions& options) {
  if (options.rows != Rows::kSentence) return corpus;
  const bool is_plain = corpus.annotation.sentences.empty();
  if (is_plain) {
    if (!options.split_sentences)
      throw UsageError("--rows sentence needs sentences; run wortkern annotate on these texts first");
    options.split_sentences(corpus);
  } else if (std::ranges::none_of(corpus.documents, [](const Document& d) { return d.sentences.size() > 1; })) {
    return corpus;
  }
  arrange_rows(corpus, {.labelled = options.labelled,
                        .rows = Rows::kSentence,
                        .lean = options.lean,
                        .kept_columns = options.kept_columns});
  if (is_plain && options.is_lean()) corpus.drop_annotation();  // the rows are plain texts again
  return corpus;
}

Corpus finish_table(Corpus corpus, const ReadOptions& options) {
  restore_annotation(corpus);
  return split_if_asked(std::move(corpus), options);
}

Corpus read_file(const fs::path& path, const Open& open, ReadOptions options) {
  const Format* format = format_of(path, open, options);
  ByteSource source = open();
  if (format == nullptr && content_extension(path) == "xml") {
    throw InputError(
        source.name(), 0,
        fmt::format("its root element is <{}>, not that of TCF, TIGER-XML, TEI or wortkern corpus build; save it as "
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
  Corpus corpus = format->rows != nullptr ? TextTable(std::move(source), options, format->rows, /*at_once=*/true).next()
                                          : format->read(std::move(source), options);
  if (!format->annotated) return finish_table(std::move(corpus), options);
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
      return format == nullptr || format->name == "txt" || format->read == read_document;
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

/// The batches of a table that is read in parts.
class TableBatches {
 public:
  TableBatches(const fs::path& path, const ReadOptions& options, RowFormat format)
      : path_(path), options_(options), table_(ByteSource::open_stream(path), options, format, /*at_once=*/false) {}

  std::optional<Corpus> next() {
    // One batch is held back, to take the notes of a last part without documents.
    while (ready_.size() < 2 && !table_.at_end()) read_part();
    if (ready_.empty()) return std::nullopt;
    Corpus batch = std::move(ready_.front());
    ready_.pop_front();
    std::vector<std::string>& notes = batch.notes;
    notes.insert(notes.end(), spare_notes_.begin(), spare_notes_.end());
    spare_notes_.clear();
    return batch;
  }

 private:
  void read_part() {
    Corpus part = table_.next();
    if (!part.documents.empty()) {
      // Sentences are found by the same rules throughout.
      if (options_.rows == Rows::kSentence && language_.empty()) language_ = guess_language(part);
      part.language = language_;
      part = finish_table(std::move(part), options_);
      part.language.clear();
    }
    part.source = path_.string();
    tidier_.tidy(part, options_, table_.at_end());
    if (part.documents.empty()) {
      spare_notes_.insert(spare_notes_.end(), part.notes.begin(), part.notes.end());
    } else if (part.annotation.sentences.empty()) {
      deal_out(std::move(part));
    } else {
      ready_.push_back(std::move(part));
    }
  }

  void deal_out(Corpus part) {
    constexpr std::size_t kBytes = std::size_t{5} << 18U;  // a little more than a usual part holds
    std::size_t bytes = kBytes;
    for (Document& document : part.documents) {
      if (bytes >= kBytes) {
        ready_.push_back(
            {.source = part.source, .metadata_names = part.metadata_names, .notes = std::exchange(part.notes, {})});
        bytes = 0;
      }
      bytes += document.text.size();
      ready_.back().documents.push_back(std::move(document));
    }
  }

  fs::path path_;
  ReadOptions options_;
  TextTable table_;
  Tidier tidier_;
  std::string language_;
  std::deque<Corpus> ready_;
  std::vector<std::string> spare_notes_;
};

Corpus read_with_store(const fs::path& path, ReadOptions options) {
  if (std::error_code ignored; !fs::is_regular_file(options.labels, ignored)) {
    throw InputError(options.labels, 0, "there is no such label store; wortkern view makes one with the first label");
  }
  for (const std::string& condition : options.where) {
    if (loose_key(condition.substr(0, condition.find_first_of("!="))) != "label") continue;
    throw UsageError(
        "--where sees the labels of the file, not those of --labels; first save them in a new file with wortkern "
        "convert");
  }
  options.lean = options.is_lean();
  options.labelled = false;
  if (options.rows == Rows::kFitting) options.rows = Rows::kUsual;
  Corpus corpus = read_any(path, options);
  apply_labels(LabelStore(options.labels, corpus), options.annotator, corpus);
  return corpus;
}

}  // namespace

bool is_conllu_file(const fs::path& path, const ReadOptions& options) {
  if (!options.labels.empty()) return false;
  const Format* format = format_of_single_file(path, options);
  return format != nullptr && format->name == "conllu";
}

Corpus read_corpus(const fs::path& path, const ReadOptions& options) {
  Corpus corpus = options.labels.empty() ? read_any(path, options) : read_with_store(path, options);
  corpus.source = path.string();
  Tidier().tidy(corpus, options, /*is_last=*/true);
  return corpus;
}

Corpus read_table(Table table, const ReadOptions& options) {
  if (!options.labels.empty()) throw UsageError("--labels goes with the file that was labelled");
  Corpus corpus = finish_table(table_to_corpus(std::move(table), options), options);
  Tidier().tidy(corpus, options, /*is_last=*/true);
  return corpus;
}

Corpus reread_corpus(Corpus corpus, const ReadOptions& options) {
  if (!options.where.empty() ||
      !(options.text_column + options.label_column + options.group_column + options.labels).empty())
    throw UsageError(
        "this corpus has been read already; give --text, --label, --group and --where to the call that read it");
  corpus.notes.clear();
  corpus = split_if_asked(std::move(corpus), options);
  Tidier().tidy(corpus, options, /*is_last=*/true);
  return corpus;
}

CorpusBatches open_batches(const fs::path& path, const ReadOptions& options) {
  const Format* format = format_of_single_file(path, options);
  if (format == nullptr || format->rows == nullptr || !options.labels.empty()) {
    return [path, options, is_read = false]() mutable {
      return std::exchange(is_read, true) ? std::nullopt : std::optional(read_corpus(path, options));
    };
  }
  ReadOptions named = options;
  named.format = format->name;
  return [batches = std::make_shared<TableBatches>(path, named, format->rows)] { return batches->next(); };
}

void read_corpus_in_batches(const fs::path& path, const ReadOptions& options, const std::function<void(Corpus&)>& use) {
  const CorpusBatches next = open_batches(path, options);
  while (std::optional<Corpus> batch = next()) use(*batch);
}

}  // namespace wortkern
