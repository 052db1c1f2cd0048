#include "wortkern/ingest/sources.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <set>

#include "wortkern/base/error.hpp"
#include "wortkern/base/file_error.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/formats/documents/documents.hpp"
#include "wortkern/formats/file_names.hpp"

namespace wortkern {
namespace {

namespace fs = std::filesystem;

/// These may well hold somebody's text, so leaving them out is a fault.
bool is_unreadable_document(const fs::path& file) {
  static const std::set<std::string> kKinds{"doc", "pages", "wps", "wpd", "sxw", "epub", "gdoc"};
  return kKinds.contains(content_extension(file));
}

bool is_document(const fs::path& file) {
  const std::string kind = content_extension(file);
  return kind.empty() || kind == "txt" || kind == "text" || kind == "md" || is_document_format(kind);
}

fs::path full_path(const fs::path& path) { return fs::absolute(path).lexically_normal(); }

fs::path common_start(const fs::path& a, const fs::path& b) {
  fs::path start;
  for (auto i = a.begin(), j = b.begin(); i != a.end() && j != b.end() && *i == *j; ++i, ++j) start /= *i;
  return start;
}

void add_folder(const fs::path& folder, std::set<fs::path>& files, std::set<fs::path>& visited) {
  if (!visited.insert(fs::canonical(folder)).second) return;
  for (const fs::path& entry : std::set<fs::path>(fs::directory_iterator(folder), {})) {
    if (is_clutter(entry.filename())) continue;
    if (fs::is_directory(entry) && entry.extension() != ".pages") {
      add_folder(entry, files, visited);
    } else if (!fs::is_other(entry)) {
      files.insert(entry);
    }
  }
}

}  // namespace

void check_kind(const fs::path& file) {
  if (is_document(file)) return;
  throw InputError(file.string(), 0, "is not docx, odt, rtf, html, pdf or txt; save it as one of them");
}

std::vector<SourceFile> find_sources(const std::vector<std::string>& inputs, const std::vector<std::string>& others,
                                     std::vector<std::string>& notes) try {
  std::set<fs::path> seen;
  for (const std::string& other : others) {
    if (!other.empty()) seen.insert(full_path(other));
  }
  std::vector<SourceFile> sources;
  std::vector<std::string> skipped;
  std::set<fs::path> visited;
  std::optional<fs::path> root;
  for (const std::string& input : inputs) {
    if (!fs::exists(input))
      throw FileError(input, "cannot read", std::make_error_code(std::errc::no_such_file_or_directory));
    const bool is_folder = fs::is_directory(input);
    const fs::path folder = full_path(is_folder ? fs::path(input) / "" : fs::path(input)).parent_path();
    root = common_start(root.value_or(folder), folder);
    std::set<fs::path> files;
    if (is_folder) {
      add_folder(input, files, visited);
    } else if (!fs::path(input).filename().string().starts_with("~$")) {  // Word's lock file fits *.docx
      files.insert(input);
    }
    for (const fs::path& file : files) {
      if (!seen.insert(full_path(file)).second) continue;
      if (!is_folder || is_document(file) || is_unreadable_document(file)) {
        sources.push_back({file});
      } else {
        skipped.push_back(file.string());
      }
    }
  }
  std::set<std::string> ids;
  for (SourceFile& source : sources) {
    const fs::path relative = full_path(source.path).lexically_relative(*root);
    source.id = clean_line(relative.string());
    while (!ids.insert(source.id).second) source.id += '\'';
    if (relative.has_parent_path()) source.label = clean_line(relative.begin()->string());
  }
  std::ranges::sort(sources, {}, &SourceFile::id);
  if (!skipped.empty()) notes.push_back(fmt::format("Skipped what is no document: {}.", listed(skipped)));
  return sources;
} catch (const fs::filesystem_error& error) {
  throw FileError(error.path1().string(), "cannot read", error.code());
}

}  // namespace wortkern
