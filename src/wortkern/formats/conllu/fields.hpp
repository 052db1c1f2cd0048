#pragma once

#include <string>
#include <string_view>

// The small syntaxes inside CoNLL-U: comments and the MISC column.
namespace wortkern {

/// `# key = value`, or `# key` alone.
struct Comment {
  explicit Comment(std::string_view line);

  bool starts_document() const { return key == "newdoc" || key == "newdoc id" || key == "newdoc_id"; }
  /// What stands between `# newdoc` and the first such comment describes the document.
  bool starts_sentence() const { return key == "sent_id" || key == "text" || key.starts_with("newpar"); }
  bool is_label() const;

  std::string_view key;
  std::string_view value;
};

/// The value of `prefix`, such as "NE=", in a list like "NE=B-PER|SpaceAfter=No"; empty if it is not there.
std::string_view misc_value(std::string_view misc, std::string_view prefix);
/// The list with this value for `prefix`, at its end; without that item if `value` is empty.
std::string with_misc_value(std::string_view misc, std::string_view prefix, std::string_view value);

/// The items of MISC that reading acts on, found in one pass. Each is empty if it is not there.
struct MiscItems {
  explicit MiscItems(std::string_view misc);

  /// Whether it says nothing else of what follows the token.
  bool is_followed_by_one_space() const { return spaces_after.empty() && !is_glued; }

  std::string_view entity;
  std::string_view spaces_before;
  std::string_view spaces_after;
  std::string_view whole_verb;
  std::string_view sense;
  bool is_glued = false;  ///< SpaceAfter=No
};

/// White space as SpacesAfter spells it: \s, \t, \n, \r and \uXXXX.
void append_escaped_spaces(std::string& out, std::string_view spaces);
void append_unescaped_spaces(std::string& out, std::string_view escaped);

/// Appends `text` with a space for each tab, other control character and line separator.
void append_on_one_line(std::string& out, std::string_view text);

}  // namespace wortkern
