#include "wortkern/formats/xlsx.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/formats/columns.hpp"
#include "wortkern/formats/xlsx_sheet.hpp"

namespace wortkern {
namespace {

namespace fs = std::filesystem;

struct Link {
  std::string type;  ///< the last piece of its URI
  fs::path target;
};

/// What a part of the package points to, by ID. The empty path is the package itself.
std::map<std::string, Link> read_links(const ZipArchive& zip, const fs::path& part) {
  std::map<std::string, Link> links;
  XmlReader xml(zip.open((part.parent_path() / "_rels" / (part.filename().string() + ".rels")).string()));
  while (xml.next()) {
    if (xml.name() != "Relationship") continue;
    links[xml.attribute("Id")] = {fs::path(xml.attribute("Type")).filename(),
                                  (part.parent_path() / xml.attribute("Target")).lexically_normal().relative_path()};
  }
  return links;
}

struct Sheet {
  std::string name;
  std::string part;
  bool hidden = false;
};

struct Workbook {
  std::vector<Sheet> sheets;
  SheetContext context;
};

Workbook read_workbook(const ZipArchive& zip) {
  fs::path main_part;
  if (std::ranges::count(zip.members(), "_rels/.rels") > 0) {
    for (const auto& [id, link] : read_links(zip, "")) {
      if (link.type == "officeDocument") main_part = link.target;
    }
  }
  if (main_part.extension() != ".xml") throw InputError(zip.name(), 0, "is no XLSX workbook; save it as XLSX or CSV");

  Workbook book;
  std::map<std::string, Link> links = read_links(zip, main_part);
  for (const auto& [id, link] : links) {
    if (link.type == "sharedStrings")
      book.context.strings = read_shared_strings(XmlReader(zip.open(link.target.string())));
    if (link.type == "styles") book.context.date_styles = read_date_styles(XmlReader(zip.open(link.target.string())));
  }
  for (XmlReader xml(zip.open(main_part.string())); xml.next();) {
    if (xml.name() == "workbookPr") {
      book.context.from_1904 |= xml.attribute("date1904") == "1" || xml.attribute("date1904") == "true";
    }
    if (xml.name() != "sheet") continue;
    const Link& link = links[xml.attribute("id")];
    const std::string state = xml.attribute("state");
    if (link.type == "worksheet")
      book.sheets.push_back({xml.attribute("name"), link.target, !state.empty() && state != "visible"});
  }
  return book;
}

std::vector<Sheet> candidate_sheets(const Workbook& book, const std::string& wanted, std::string_view file) {
  std::vector<Sheet> sheets = book.sheets;
  std::erase_if(sheets, [&](const Sheet& sheet) {
    return wanted.empty() ? sheet.hidden : loose_key(sheet.name) != loose_key(wanted);
  });
  if (wanted.empty() || !sheets.empty()) return sheets;
  std::vector<std::string> names;
  for (const Sheet& sheet : book.sheets) {
    names.push_back(in_quotes(sheet.name));
    if (wanted == std::to_string(names.size())) return {sheet};
  }
  throw InputError(file, 0,
                   fmt::format("no sheet is called {}; --sheet can name {}", in_quotes(wanted), listed(names)));
}

void take_header(Table& table, std::size_t index) {
  note_title(table, std::span(table.rows).first(index));
  table.header = std::move(table.rows[index]);
  table.rows.erase(table.rows.begin(), table.rows.begin() + static_cast<std::ptrdiff_t>(index + 1));
}

}  // namespace

Table read_xlsx(ByteSource source, const ReadOptions& options) {
  const ZipArchive zip(std::move(source));
  const Workbook book = read_workbook(zip);
  Table best;
  int best_names = -1;
  std::vector<std::string> filled;  // the sheets that hold anything
  std::vector<std::string> tied;    // those that fit best
  for (const Sheet& sheet : candidate_sheets(book, options.sheet, zip.name())) {
    Table table{book.sheets.size() == 1 ? zip.name() : fmt::format("{}[{}]", zip.name(), sheet.name)};
    read_sheet(XmlReader(zip.open(sheet.part)), book.context, table);
    if (table.rows.empty()) continue;
    filled.push_back(in_quotes(sheet.name));
    const HeaderMatch match = find_header(table.rows, options);
    if (match.names > best_names) {
      best_names = match.names;
      take_header(table, match.row);
      best = std::move(table);
      tied.clear();
    }
    if (match.names == best_names) tied.push_back(filled.back());
  }
  if (filled.empty()) throw InputError(zip.name(), 0, "is empty; a table needs a header and a row for each text");
  if (tied.size() > 1 && HeaderMatch{.names = best_names}.has_text()) {
    throw InputError(zip.name(), 0, fmt::format("the sheets {} each hold texts; pick one with --sheet", listed(tied)));
  }
  if (filled.size() > 1) {
    best.notes.push_back(fmt::format("Read only the sheet {} of {}; --sheet picks another.", tied[0], listed(filled)));
  }
  return best;
}

}  // namespace wortkern
