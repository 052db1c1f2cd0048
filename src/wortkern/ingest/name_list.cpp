#include "wortkern/ingest/name_list.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "wortkern/base/error.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/formats/documents/prose.hpp"
#include "wortkern/ingest/side_table.hpp"

namespace wortkern {
namespace {

const std::vector<std::string>& name_columns() {
  static const std::vector<std::string> kColumns{
      "name",        "first name", "last name", "vorname",     "nachname",     "first",       "last",
      "surname",     "given name", "forename",  "family name", "familienname", "middle name", "full name",
      "first names", "given",      "family",    "vornamen",    "zuname",       "names",       "namen"};
  return kColumns;
}

/// Such as "nickname" or "Name der Mutter".
bool is_alias_column(std::string_view name) {
  static const RE2 kAlias("alias|variant|name|login");
  static const RE2 kOfNoPerson("file|datei|school|schul(?:name|e$)|class|klasse|course|kurs|group|gruppe");
  return RE2::PartialMatch(column_key(name), kAlias) && !RE2::PartialMatch(column_key(name), kOfNoPerson);
}

bool is_surname_column(std::string_view name) {
  static const RE2 kSurname("last|surname|famil|nachname|zuname");
  return RE2::PartialMatch(column_key(name), kSurname);
}

/// Without a header, nothing may be passed over, and nothing but names may be there.
void take_header_as_row(Table& table) {
  table.rows.insert(table.rows.begin(), table.header);
  const auto is_no_name = [](const Row& row) {
    return row.filled() > 2 || std::ranges::any_of(row.cells, [](const std::string& cell) {
             return cell.find_first_of("0123456789@") != std::string::npos;
           });
  };
  if (!table.notes.empty() || std::ranges::any_of(table.rows, is_no_name)) {
    throw InputError(table.name, table.header.line,
                     R"(no column is called "name", "first name" or "last name"; add a header that has them)");
  }
  table.header.cells.assign(2, "name");
  table.notes.emplace_back("It has no known header, so each line was taken as a name.");
}

}  // namespace

std::vector<Person> read_name_list(const std::string& path, const std::string& encoding, const std::string& sheet,
                                   std::vector<std::string>& notes) {
  Table table = read_side_table(path, name_columns(), encoding, sheet);
  if (!find_any_column(table, name_columns())) take_header_as_row(table);
  const std::optional<std::size_t> code_column = find_any_column(table, {"code", "pseudonym"});
  std::vector<Person> people(table.rows.size());
  std::vector<std::string> ignored;
  for (std::size_t i = 0; i < table.header.cells.size(); ++i) {
    const std::string& column = table.header.cells[i];
    const bool is_name = std::ranges::count(name_columns(), column_key(column), column_key) > 0;
    const bool is_alias = !is_name && is_alias_column(column);
    if (!is_alias && !is_name && i != code_column && !column.empty()) ignored.push_back(in_quotes(column));
    for (std::size_t row = 0; row < people.size(); ++row) {
      const std::string cell = clean_line(table.rows[row].cell(i));
      Person& person = people[row];
      if (cell.empty()) continue;
      if (is_name) person.name += (person.name.empty() ? "" : " ") + cell;
      if (is_name && is_surname_column(column)) person.surname = cell;
      if (is_alias) person.aliases.push_back(cell);
      if (i == code_column) person.code = cell;
    }
  }
  for (std::size_t row = 0; row < people.size(); ++row) {
    // A name that was garbled on saving would match nothing, and so stay in the texts.
    static const RE2 kGarbled(R"(\pL\?\pL|\x{FFFD}|Ã[\x{A0}-\x{BF}Ÿœ–„])");
    if (RE2::PartialMatch(people[row].name, kGarbled))
      throw InputError(table.name, table.rows[row].line, "this name has garbled letters; retype it and save as UTF-8");
    if (people[row].name.empty() && !people[row].aliases.empty()) people[row].name = people[row].aliases.front();
  }
  std::erase_if(people, [](const Person& person) { return person.name.empty(); });
  if (people.empty()) throw InputError(table.name, 0, "holds no names; add a row for each person");
  if (!ignored.empty()) table.notes.push_back(fmt::format("Took no names from {}.", listed(ignored)));
  for (const std::string& note : table.notes) notes.push_back(fmt::format("{}: {}", table.name, note));
  return people;
}

}  // namespace wortkern
