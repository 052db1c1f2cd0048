#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "wortkern/corpus/annotation.hpp"

namespace wortkern {

struct PageTable {
  /// On the page, a column of headings becomes a line above each run of rows that share its value.
  enum class Kind : std::uint8_t { kText, kNumber, kCode, kHeading };
  struct Column {
    std::string title;
    Kind kind = Kind::kText;
  };
  struct Cell {
    Cell(std::string content = {}, std::vector<Span> marked = {})
        : text(std::move(content)), marks(std::move(marked)) {}
    Cell(const char* content) : text(content) {}

    std::string text;
    std::vector<Span> marks;  ///< bytes to highlight, in rising order
    std::string svg;          ///< shown in place of the text
    bool faint = false;
  };
  using Row = std::vector<Cell>;

  std::vector<Column> columns;
  std::vector<Row> rows;
  std::vector<Row> totals;  ///< set off below the rows
};

/// A table as CSV or a figure as SVG.
struct Attachment {
  std::string path;  ///< such as "tables/settings.csv"
  std::string content;
};

/// A report as one HTML file that runs no scripts and loads nothing. Figures and tables number themselves.
/// Every argument but a figure's SVG is plain text, so users' text cannot turn into markup.
class Page {
 public:
  Page(std::string_view title, std::string_view subtitle);

  /// The opening statement, in larger type.
  void lead(std::string_view text);
  void heading(std::string_view text);
  void paragraph(std::string_view text);
  void list(const std::vector<std::string>& items);
  void code(std::string_view text);
  /// `file` names its attachment.
  void figure(std::string_view svg, std::string_view caption, std::string_view file);
  /// The HTML of a figure that keeps its size, and scrolls if the window is too narrow. Its `name` stands in place of a
  /// number. A long page is written in parts, with these between those of `html_around`.
  static std::string wide_figure(std::string_view svg, std::string_view name, std::string_view caption);
  void table(const PageTable& content, std::string_view caption, std::string_view file);
  /// What comes before `end_details` shows once the reader clicks the title.
  void begin_details(std::string_view title);
  void end_details();

  std::string html() const;
  /// The page before and after the end of its content.
  std::pair<std::string, std::string> html_around() const;
  const std::vector<Attachment>& attachments() const { return attachments_; }

 private:
  std::string title_;
  std::string body_;
  std::vector<Attachment> attachments_;
  int figures_ = 0;
  int tables_ = 0;
};

}  // namespace wortkern
