#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "wortkern/formats/treebanks/builder.hpp"

// The lines of a file with one token a line. Its markup looks like XML, but need not nest, and tokens are not escaped.
namespace wortkern {

/// Whether a line without tabs is a tag such as <s> or </text>, and not a token such as < or <3.
bool is_markup(std::string_view line);
/// In quotes, with what would end the value or the line as character references.
std::string attribute_value(std::string_view text);

class VerticalLines {
 public:
  enum class Kind : std::uint8_t { kBlank, kComment, kMarkup, kToken };

  explicit VerticalLines(std::string_view text);

  /// Within a line, and not only before or after it.
  bool has_tabs() const { return has_tabs_; }
  /// Skips a header; false at the end.
  bool next();
  Kind kind() const { return kind_; }
  std::size_t number() const { return number_; }

  std::string_view line() const { return line_; }
  /// Empty if none has come.
  const std::vector<std::string_view>& header() const { return header_; }

  /// Of a token. Tabs part them, or spaces in a file without tabs.
  const std::vector<std::string_view>& cells() const { return cells_; }
  /// Of markup, in lower case: "s" or "/s".
  std::string element() const;
  Attributes attributes() const;

 private:
  std::string_view rest_;
  bool has_tabs_ = false;
  bool seen_token_ = false;
  std::size_t number_ = 0;
  Kind kind_ = Kind::kBlank;
  std::string_view line_;
  std::vector<std::string_view> cells_;
  std::vector<std::string_view> header_;
};

}  // namespace wortkern
