#include "wortkern/ingest/key_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <map>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/file_error.hpp"
#include "wortkern/base/output_file.hpp"
#include "wortkern/base/temporary_file.hpp"
#include "wortkern/formats/delimited.hpp"
#include "wortkern/formats/table_writer.hpp"

namespace wortkern {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> header() { return {"kind", "original", "code", "text", "context", "remark"}; }

/// The same for "Anna Müller" and "MUELLER, Anna".
std::string identity(std::string_view name) {
  std::multiset<std::string> parts;
  for (const Letters& run : find_letters(name)) parts.insert(spelling_key(name.substr(run.begin, run.end - run.begin)));
  std::string joined;
  for (const std::string& part : parts) joined += part + ' ';
  return joined;
}

/// Nobody else can open it at any time, whatever the umask and the rights of an older file.
void write_private(const fs::path& path, std::string_view bytes) {
  const TemporaryFile file(path.parent_path());
  write_file(file.path(), bytes);
  if (std::rename(file.path().c_str(), path.c_str()) != 0) throw FileError(path.string(), "cannot write");
}

}  // namespace

KeyFile::KeyFile(fs::path path) : path_(std::move(path)) {
  if (!fs::exists(path_)) return;
  if (!fs::is_regular_file(path_)) throw UsageError("--key must name a file");
  path_ = fs::canonical(path_);
  if (fs::is_empty(path_)) return;
  const Table table = read_delimited(ByteSource::open(path_), {.format = "tsv", .text_column = "original"});
  const std::vector<std::string> names = header();
  if (table.header.cells.size() < 3 || !std::equal(names.begin(), names.begin() + 3, table.header.cells.begin()))
    throw InputError(table.name, 0, "is no key file, and would be lost; name another with --key");
  for (const Row& row : table.rows) {
    if (row.cell(0) == "person") people_.push_back({"person", std::string(row.cell(1)), std::string(row.cell(2))});
  }
}

void KeyFile::give_codes(std::vector<Person>& people) {
  std::map<std::string, std::string> code_of;
  std::set<std::string> taken;
  std::set<std::pair<std::string, std::string>> known;
  for (const KeyRow& row : people_) {
    code_of[identity(row.original)] = row.code;
    taken.insert(row.code);
    known.emplace(identity(row.original), row.code);
  }
  for (const Person& person : people) taken.insert(person.code);
  std::size_t number = 0;
  for (Person& person : people) {
    std::string& code = code_of[identity(person.name)];
    if (!person.code.empty()) code = person.code;
    while (code.empty()) {
      if (std::string next = fmt::format("P{:03}", ++number); !taken.contains(next)) code = std::move(next);
    }
    person.code = code;
    if (known.emplace(identity(person.name), code).second) people_.push_back({"person", person.name, code});
  }
}

void KeyFile::write(const Anonymized& result) const {
  std::string table = table_row(header());
  for (const std::vector<KeyRow>* rows : {&people_, &result.files, &result.review}) {
    for (const KeyRow& row : *rows)
      table += table_row({row.kind, row.original, row.code, row.text, row.context, row.remark});
  }
  write_private(path_, table);
}

}  // namespace wortkern
