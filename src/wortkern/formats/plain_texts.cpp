#include "wortkern/formats/plain_texts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/formats/file_names.hpp"
#include "wortkern/formats/text_file.hpp"

namespace wortkern {
namespace {

namespace fs = std::filesystem;

std::string text_column(const ReadOptions& options) {
  return options.text_column.empty() ? "text" : options.text_column;
}

template <class Visit>
void for_each_filled_line(std::string_view text, const Visit& visit) {
  for (std::size_t number = 1; !text.empty(); ++number) {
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
bool is_plain_text(const fs::path& file) {
  static const std::set<std::string> kOtherKinds{
      "7z",    "csv", "doc", "docx", "epub", "gif", "jpeg", "jpg", "json", "jsonl", "mp3", "mp4", "npy",  "ods", "odt",
      "pages", "pdf", "png", "pptx", "rtf",  "tar", "tgz",  "tif", "tiff", "tsv",   "wav", "xls", "xlsx", "zip"};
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
  if (error) throw InputError(folder.string(), 0, "cannot read: " + error.message());
  std::ranges::sort(entries);
  return entries;
}

class FolderReader {
 public:
  FolderReader(fs::path root, const ReadOptions& options) : root_(std::move(root)), options_(options) {}

  Table read() {
    table_.name = root_.string();
    table_.header.cells = {"id", options_.label_column.empty() ? "label" : options_.label_column,
                           text_column(options_)};
    const std::vector<fs::path> entries = sorted_entries(root_);
    const bool nested = std::ranges::any_of(entries, [](const fs::path& entry) { return fs::is_directory(entry); });
    for (const fs::path& entry : entries) {
      const std::size_t before = table_.rows.size();
      if (fs::is_directory(entry)) {
        add_files(entry, as_text(entry.filename()));
      } else if (!nested && is_plain_text(entry) && !describes_corpus(entry)) {
        add_lines(entry);
      }
      if (table_.rows.size() == before) skipped_.push_back(id(entry));
    }
    if (table_.rows.empty()) {
      throw InputError(table_.name, 0,
                       fmt::format("holds no texts{}; a folder needs a subfolder or a plain text file for each label, "
                                   "and a table is named by its own path",
                                   skipped_.empty() ? "" : ", only " + listed(skipped_)));
    }
    if (!skipped_.empty()) {
      table_.notes.push_back(fmt::format("Skipped {} with no plain text of a label: {}.",
                                         counted(skipped_.size(), "entry", "entries"), listed(skipped_)));
    }
    return std::move(table_);
  }

 private:
  std::string id(const fs::path& file) const { return as_text(file.lexically_relative(root_)); }

  std::string load(const fs::path& file) {
    std::string text = read_text(file, options_.encoding);
    check_input_size(table_.name, bytes_ += text.size());
    return text;
  }

  void add_files(const fs::path& folder, const std::string& label) {
    for (const fs::path& entry : sorted_entries(folder)) {
      if (fs::is_directory(fs::symlink_status(entry))) {
        add_files(entry, label);
      } else if (is_plain_text(entry)) {
        Row row{0, {id(entry), label}};
        std::string& text = row.cells.emplace_back(load(entry));
        text.erase(text.find_last_not_of('\n') + 1);  // editors differ on a final line break
        table_.add(std::move(row));
      } else {
        skipped_.push_back(id(entry));
      }
    }
  }

  void add_lines(const fs::path& file) {
    const std::string name = id(file);
    const std::string label = as_text(without_compression(file).stem());
    for_each_filled_line(load(file), [&](std::string_view line, std::size_t number) {
      table_.add({0, {fmt::format("{}:{}", name, number), label, std::string(line)}});
    });
  }

  fs::path root_;
  const ReadOptions& options_;
  Table table_;
  std::vector<std::string> skipped_;
  std::size_t bytes_ = 0;
};

}  // namespace

Table read_lines(ByteSource source, const ReadOptions& options) {
  Table table{source.name(), {0, {text_column(options)}}};
  if (options.labelled) {
    throw InputError(table.name, 0,
                     "plain text has no labels; if it is a table, add --from tsv or --from csv, or else name a folder "
                     "with one such file for each label");
  }
  for_each_filled_line(read_text(std::move(source), options.encoding), [&](std::string_view line, std::size_t number) {
    table.add({number, {std::string(line)}});
  });
  return table;
}

Table read_label_folder(const fs::path& folder, const ReadOptions& options) {
  try {
    return FolderReader(folder, options).read();
  } catch (const fs::filesystem_error& error) {
    throw InputError(error.path1().string(), 0, "cannot read: " + error.code().message());
  }
}

}  // namespace wortkern
