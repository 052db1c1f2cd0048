#include "wortkern/draw/page.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "wortkern/base/version.hpp"
#include "wortkern/draw/escape.hpp"
#include "wortkern/formats/table_writer.hpp"
#include "wortkern/formats/text_file.hpp"

namespace wortkern {
namespace {

constexpr std::string_view kStyle = R"(
html { color: #1c2026; background: #fff; font: 17px/1.5 Charter, "Sitka Text", Cambria, Georgia, serif; }
body { max-width: 54rem; margin: 3.5rem auto 5rem; padding: 0 1.25rem; overflow-wrap: break-word; }
h1 { margin: 0; font-size: 1.9rem; line-height: 1.2; }
h2 { margin: 2.6rem 0 .6rem; font-size: 1.25rem; break-after: avoid; }
p, ul { margin: .7rem 0; }
.subtitle, figcaption, table { font: .82rem/1.45 Helvetica, Arial, sans-serif; }
.subtitle { margin-top: .5rem; color: #59616b; }
.lead { margin: 1.6rem 0; padding: .1rem 0 .1rem 1.1rem; border-left: 4px solid #3673a6; font-size: 1.17rem; }
figure { margin: 1.6rem 0; overflow-x: auto; }
figure.drawing, tr, pre { break-inside: avoid; }
figcaption { margin: .5rem 0; color: #414852; }
figcaption:first-child { break-after: avoid; }
svg { display: block; max-width: 100%; height: auto; }
table { width: 100%; border-collapse: collapse; border-block: 1.5px solid; font-variant-numeric: tabular-nums; }
th, td { padding: .22rem .5rem; text-align: left; vertical-align: baseline; }
thead { border-bottom: 1px solid; }
tbody + tbody { border-top: 1px solid #aab0b8; }
td.text { min-width: 6.5rem; overflow-wrap: anywhere; }
.number { text-align: right; white-space: nowrap; }
td.code, pre { font: .76rem/1.5 ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace; }
pre { padding: .7rem .9rem; background: #f4f5f3; white-space: pre-wrap; overflow-wrap: anywhere; }
td.code { max-width: 15rem; }
td svg { max-width: 13rem; }
td:has(svg) ~ td, td:has(svg) { vertical-align: middle; }
td.faint { opacity: .6; }
td.heading { padding-top: .6rem; border-bottom: 1px solid #aab0b8; font-weight: bold; }
mark { background: #ffe9a3; color: inherit; }
details { margin: .3rem 0; }
summary { color: #245a88; cursor: pointer; }
@media screen {
  body:has(.wide) { max-width: none; }
  .wide { content-visibility: auto; contain-intrinsic-size: auto 25rem; }
  .wide svg { max-width: none; }
  .wide figcaption { position: sticky; left: 0; }
}
@page { margin: 2cm; }
@media print {
  html { font-size: 10.5pt; }
  body { max-width: none; margin: 0; padding: 0; }
  figure { overflow: visible; }
  svg { max-height: 22cm; }
}
)";

std::string element(std::string_view name, std::string_view text, std::string_view css_class = {}) {
  return css_class.empty() ? fmt::format("<{0}>{1}</{0}>\n", name, escape(text))
                           : fmt::format("<{0} class=\"{2}\">{1}</{0}>\n", name, escape(text), css_class);
}

/// The text, changed by `convert`, with `open` and `close` around each mark.
std::string with_marks(const PageTable::Cell& cell, std::string (*convert)(std::string_view), std::string_view open,
                       std::string_view close) {
  const std::string_view text = cell.text;
  std::string result;
  std::size_t done = 0;
  for (const Span mark : cell.marks) {
    result += fmt::format("{}{}{}{}", convert(text.substr(done, mark.begin - done)), open,
                          convert(text.substr(mark.begin, mark.size())), close);
    done = mark.end;
  }
  return result + convert(text.substr(done));
}

std::string table_rows(const PageTable& table, const std::vector<PageTable::Row>& rows, std::string_view section,
                       std::string_view tag) {
  if (rows.empty()) return {};
  constexpr std::array kClasses = {"text", "number", "code"};
  const std::size_t first = table.columns[0].kind == PageTable::Kind::kHeading ? 1 : 0;
  std::string html;
  for (const PageTable::Row& row : rows) {
    if (first > 0 && tag == "td" && (&row == rows.data() || (&row)[-1][0].text != row[0].text)) {
      html += fmt::format(R"(<tr><td class="heading" colspan="{}">{}</td></tr>)", row.size() - 1, escape(row[0].text));
    }
    html += "<tr>";
    for (std::size_t i = first; i < row.size(); ++i) {
      html += fmt::format("<{0} class=\"{1}{2}\">{3}</{0}>\n", tag,
                          kClasses.at(static_cast<std::size_t>(table.columns.at(i).kind)), row[i].faint ? " faint" : "",
                          row[i].svg.empty() ? with_marks(row[i], escape, "<mark>", "</mark>") : row[i].svg);
    }
    html += "</tr>";
  }
  return fmt::format("<{0}>{1}</{0}>", section, html);
}

/// Numbers lose their thousands separators, and percent signs move to the title, so that programs can read them.
std::string to_csv(const PageTable& table) {
  std::vector<std::string> titles(table.columns.size());
  std::ranges::transform(table.columns, titles.begin(), &PageTable::Column::title);
  std::string body;
  for (const auto* rows : {&table.rows, &table.totals}) {
    for (const PageTable::Row& row : *rows) {
      std::vector<std::string> cells(row.size());
      for (std::size_t i = 0; i < row.size(); ++i) {
        cells[i] = with_marks(
            row[i], [](std::string_view text) { return std::string(text); }, "[[", "]]");
        if (table.columns[i].kind != PageTable::Kind::kNumber) continue;
        std::erase(cells[i], ',');
        if (cells[i].starts_with('+')) cells[i].erase(0, 1);
        if (std::erase(cells[i], '%') > 0) titles[i] = table.columns[i].title + " (%)";
      }
      body += table_row(cells, ',');
    }
  }
  // Without the mark, Excel takes the file for Latin-1.
  return std::string(kByteOrderMark) + table_row(titles, ',') + body;
}

std::string numbered_caption(std::string_view kind, int number, std::string_view text) {
  return fmt::format("<figcaption><b>{} {}.</b> {}</figcaption>", kind, number, escape(text));
}

}  // namespace

Page::Page(std::string_view title, std::string_view subtitle)
    : title_(title), body_(element("h1", title) + element("p", subtitle, "subtitle")) {}

void Page::lead(std::string_view text) { body_ += element("p", text, "lead"); }

void Page::heading(std::string_view text) { body_ += element("h2", text); }

void Page::paragraph(std::string_view text) { body_ += element("p", text); }

void Page::list(const std::vector<std::string>& items) {
  body_ += "<ul>";
  for (const std::string& item : items) body_ += element("li", item);
  body_ += "</ul>\n";
}

void Page::code(std::string_view text) { body_ += element("pre", text); }

void Page::figure(std::string_view svg, std::string_view caption, std::string_view file) {
  attachments_.push_back({fmt::format("figures/{}.svg", file), std::string(svg)});
  body_ +=
      fmt::format("<figure class=\"drawing\">{}{}</figure>\n", svg, numbered_caption("Figure", ++figures_, caption));
}

std::string Page::wide_figure(std::string_view svg, std::string_view name, std::string_view caption) {
  return fmt::format("<figure class=\"drawing wide\"><figcaption><b>{}</b> {}</figcaption>{}</figure>\n", escape(name),
                     escape(caption), svg);
}

void Page::table(const PageTable& content, std::string_view caption, std::string_view file) {
  attachments_.push_back({fmt::format("tables/{}.csv", file), to_csv(content)});
  for (std::size_t i = 0; i < content.rows.size(); ++i) {
    for (const PageTable::Cell& cell : content.rows[i]) {
      if (!cell.svg.empty()) attachments_.push_back({fmt::format("figures/{}-row-{}.svg", file, i + 1), cell.svg});
    }
  }
  PageTable::Row titles;
  titles.reserve(content.columns.size());
  for (const PageTable::Column& column : content.columns) titles.emplace_back(column.title);
  body_ += fmt::format("<figure>{}<table>{}{}{}</table></figure>\n", numbered_caption("Table", ++tables_, caption),
                       table_rows(content, {titles}, "thead", "th"), table_rows(content, content.rows, "tbody", "td"),
                       table_rows(content, content.totals, "tbody", "td"));
}

void Page::begin_details(std::string_view title) { body_ += "<details>" + element("summary", title); }

void Page::end_details() { body_ += "</details>\n"; }

std::string Page::html() const {
  const auto [start, end] = html_around();
  return start + end;
}

std::pair<std::string, std::string> Page::html_around() const {
  return {fmt::format(R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="generator" content="wortkern {}">
{}<style>{}</style>
</head>
<body>
{})",
                      version(), element("title", title_), kStyle, body_),
          "</body>\n</html>\n"};
}

}  // namespace wortkern
