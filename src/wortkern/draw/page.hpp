#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace wortkern {

struct PageTable {
  enum class Kind : std::uint8_t { kText, kNumber, kCode };
  struct Column {
    std::string title;
    Kind kind = Kind::kText;
  };
  std::vector<Column> columns;
  std::vector<std::vector<std::string>> rows;
  std::vector<std::vector<std::string>> totals;  ///< set off below the rows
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
  void figure(std::string_view svg, std::string_view caption);
  /// Keeps its size, and scrolls if the window is too narrow. Its `name` stands in place of a number.
  void wide_figure(std::string_view svg, std::string_view name, std::string_view caption);
  void table(const PageTable& content, std::string_view caption);

  std::string html() const;

 private:
  std::string title_;
  std::string body_;
  int figures_ = 0;
  int tables_ = 0;
};

}  // namespace wortkern
