#include "wortkern/formats/documents/prose.hpp"

#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <utility>

#include "wortkern/base/unicode.hpp"

namespace wortkern {

std::string Prose::text() const {
  std::string text;
  for (const Paragraph& paragraph : paragraphs) {
    text += paragraph.text;
    if (&paragraph != &paragraphs.back()) text += paragraph.end == Break::kHard ? "\n\n" : "\n";
  }
  return text;
}

std::string clean_line(std::string_view text) {
  static constexpr std::array<std::string_view, 7> kLigatures{"ff", "fi", "fl", "ffi", "ffl", "st", "st"};
  constexpr UChar32 kSoftHyphen = 0xAD;
  text = trim(text);
  std::string line;
  line.reserve(text.size());
  for (std::size_t offset = 0; offset < text.size();) {
    UChar32 c = 0;
    U8_NEXT_OR_FFFD(text.data(), offset, text.size(), c);
    if ((c >= ' ' && c < 0x7F) || c == '\t') {
      line += static_cast<char>(c);
    } else if ((c >= '\n' && c <= '\r') || c == 0x85 || c == 0x2028 || c == 0x2029) {
      line += ' ';
    } else if (c >= 0xFB00 && c <= 0xFB06) {
      line += kLigatures[c - 0xFB00];
    } else if (c == kSoftHyphen) {
      if (offset == text.size() && !line.empty()) line += '-';  // here it shows
    } else if (c >= 0xA0 && c != 0xFEFF && c != 0xFFFE && c != 0xFFFF) {
      append_utf8(line, static_cast<char32_t>(c));
    }
  }
  return to_nfc(trim(line));
}

void ProseBuilder::add_collapsed(std::string_view text) {
  std::string& line = open();
  for (const char c : text) {
    if (c != ' ' && c != '\n' && c != '\t' && c != '\r') {
      line += c;
    } else if (!line.ends_with(' ')) {
      line += ' ';
    }
  }
}

void ProseBuilder::end(Break kind) {
  std::vector<Paragraph>& paragraphs = in_note_ ? notes_ : prose_.paragraphs;
  std::string line = open().empty() ? std::string() : clean_line(open());
  open().clear();
  if (!line.empty()) {
    paragraphs.push_back({std::move(line), kind, in_note_});
  } else if (kind == Break::kHard && !paragraphs.empty()) {
    paragraphs.back().end = kind;
  }
}

void ProseBuilder::set_in_note(bool in_note) {
  if (in_note_ && !in_note) end(Break::kHard);
  in_note_ = in_note;
}

void ProseBuilder::take_as_title() {
  if (prose_.title.empty()) prose_.title = clean_line(open());
}

Prose ProseBuilder::finish(std::string_view fallback_title) {
  set_in_note(false);
  end(Break::kHard);
  std::ranges::move(notes_, std::back_inserter(prose_.paragraphs));
  if (prose_.title.empty()) prose_.title = clean_line(fallback_title);
  Prose prose = std::move(prose_);
  *this = {};
  return prose;
}

}  // namespace wortkern
