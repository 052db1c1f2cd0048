#include "wortkern/formats/plain_texts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <set>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/file_error.hpp"
#include "wortkern/base/threads.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/formats/columns.hpp"
#include "wortkern/formats/delimited.hpp"
#include "wortkern/formats/documents/documents.hpp"
#include "wortkern/formats/file_names.hpp"
#include "wortkern/formats/records.hpp"
#include "wortkern/formats/text_file.hpp"

namespace wortkern {
namespace {

namespace fs = std::filesystem;

std::string text_column(const ReadOptions& options) {
  return options.text_column.empty() ? "text" : options.text_column;
}

template <class Visit>
void for_each_filled_line(std::string_view text, std::size_t first_line, const Visit& visit) {
  for (std::size_t number = first_line; !text.empty(); ++number) {
    if (const std::string_view line = take_until(text, '\n'); !trim(line).empty()) visit(line, number);
  }
}

/// File names need not be UTF-8, and macOS stores them decomposed.
std::string as_text(const fs::path& path) {
  std::string text;
  for (const char32_t code_point : to_code_points(path.string())) append_utf8(text, code_point);
  return to_nfc(text);
}

// Corpora name their text files in every way ("0042", "a.neg"), so it is the other kinds that are listed.
bool holds_text(const fs::path& file) {
  static const std::set<std::string> kOtherKinds{"7z",  "csv",  "doc", "epub", "gif",   "jpeg", "jpg",  "json", "jsonl",
                                                 "mp3", "mp4",  "npy", "ods",  "pages", "png",  "pptx", "tar",  "tgz",
                                                 "tif", "tiff", "tsv", "wav",  "xls",   "xlsx", "zip"};
  return fs::is_regular_file(file) && !kOtherKinds.contains(content_extension(file));
}

bool describes_corpus(const fs::path& file) {
  const std::string stem = fold_case(file.stem().string());
  return stem == "readme" || stem == "license" || stem == "licence" || stem == "copyright";
}

std::vector<fs::path> sorted_entries(const fs::path& folder) {
  std::error_code error;
  std::vector<fs::path> entries;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, error)) {
    if (!is_clutter(entry.path().filename())) entries.push_back(entry.path());
  }
  if (error) throw FileError(folder.string(), "cannot read", error);
  std::ranges::sort(entries);
  return entries;
}

void add_entry(const fs::path& root, const fs::path& entry, const std::string& label, LabelFolder& folder) {
  std::string id = as_text(entry.lexically_relative(root));
  const bool is_top = entry.lexically_relative(root) == entry.filename();
  const std::size_t before = folder.files.size();
  if (fs::is_directory(is_top ? fs::status(entry) : fs::symlink_status(entry))) {
    for (const fs::path& inner : sorted_entries(entry)) add_entry(root, inner, label, folder);
    if (is_top && folder.files.size() == before) folder.skipped.push_back(std::move(id));
  } else if (holds_text(entry) && !(is_top && (folder.nested || describes_corpus(entry)))) {
    folder.files.push_back({entry, std::move(id), label});
  } else {
    folder.skipped.push_back(std::move(id));
  }
}

struct DocumentText {
  std::string text;
  std::string note;
  std::string failure;
};

/// One for each file, and empty for plain text. Throws InputError, which names all that cannot be read.
std::vector<DocumentText> read_documents(const LabelFolder& folder, const ReadOptions& options) {
  std::vector<DocumentText> documents(folder.files.size());
  std::atomic<std::size_t> bytes = 0;
  parallel_for(documents.size(), [&](std::size_t i) {
    const LabelFolder::File& file = folder.files[i];
    const std::string format = content_extension(file.path);
    if (!is_document_format(format)) return;
    try {
      const Prose prose = read_prose(ByteSource::open(file.path), format, options.encoding);
      documents[i] = {prose.text(), prose.warning.empty() ? "" : file.id + ": " + prose.warning};
    } catch (const InputError& error) {
      documents[i].failure = error.what();
    }
    check_input_size(folder.name, bytes += documents[i].text.size());
  });
  std::string failures;
  for (const DocumentText& document : documents) failures += document.failure.empty() ? "" : "\n  " + document.failure;
  if (!failures.empty())
    throw InputError(folder.name, 0, "mend these documents, or move them out of the folder:" + failures);
  return documents;
}

}  // namespace

AddRows line_rows(TextParts& text, const ReadOptions& options, Table& table) {
  // Spreadsheets give a table with tabs the extension .txt.
  const std::string start = text.next();
  text.put_back(start);
  const Row first = split_line(std::string_view(start).substr(0, start.find('\n')), 1, '\t');
  if (first.filled() > 1 && find_header({&first, 1}, options).has_text()) return delimited_rows(text, options, table);
  table.header.cells = {text_column(options)};
  if (options.labelled) {
    throw InputError(table.name, 0,
                     "plain text has no labels; if it is a table, add --from tsv or --from csv, or else name a folder "
                     "with one such file for each label");
  }
  return [&] {
    const std::string part = text.next();
    for_each_filled_line(part, text.first_line(), [&](std::string_view line, std::size_t number) {
      table.add({number, {std::string(line)}});
    });
  };
}

LabelFolder list_label_folder(const fs::path& path) {
  try {
    const std::vector<fs::path> entries = sorted_entries(path);
    LabelFolder folder{path.string(),
                       std::ranges::any_of(entries, [](const fs::path& entry) { return fs::is_directory(entry); })};
    for (const fs::path& entry : entries) {
      add_entry(path, entry, as_text(folder.nested ? entry.filename() : without_compression(entry).stem()), folder);
    }
    return folder;
  } catch (const fs::filesystem_error& error) {
    throw FileError(error.path1().string(), "cannot read", error.code());
  }
}

Table read_label_folder(LabelFolder folder, const ReadOptions& options) {
  Table table{folder.name,
              {0, {"id", options.label_column.empty() ? "label" : options.label_column, text_column(options)}}};
  std::size_t bytes = 0;
  std::vector<DocumentText> documents = read_documents(folder, options);
  for (std::size_t i = 0; i < documents.size(); ++i) {
    const LabelFolder::File& file = folder.files[i];
    auto& [text, note, failure] = documents[i];
    if (!note.empty()) table.notes.push_back(note);
    if (!is_document_format(content_extension(file.path))) text = read_text(file.path, options.encoding);
    check_input_size(table.name, bytes += text.size());
    if (folder.nested) {
      text.erase(text.find_last_not_of('\n') + 1);  // editors differ on a final line break
      Row row{0, {file.id, file.label}};
      row.cells.push_back(std::move(text));
      table.add(std::move(row));
      continue;
    }
    if (trim(text).empty()) folder.skipped.push_back(file.id);
    for_each_filled_line(text, 1, [&](std::string_view line, std::size_t number) {
      table.add({0, {fmt::format("{}:{}", file.id, number), file.label, std::string(line)}});
    });
  }
  if (table.rows.empty()) {
    throw InputError(table.name, 0,
                     fmt::format("holds no texts{}; a folder needs a subfolder or a plain text file for each label, "
                                 "and a table is named by its own path",
                                 folder.skipped.empty() ? "" : ", only " + listed(folder.skipped)));
  }
  if (!folder.skipped.empty()) {
    table.notes.push_back(fmt::format("Skipped {} with no text of a label: {}.",
                                      counted(folder.skipped.size(), "entry", "entries"), listed(folder.skipped)));
  }
  return table;
}

}  // namespace wortkern
