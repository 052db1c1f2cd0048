#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace wortkern {

/// What ends a stretch of text: the end of a paragraph, or a line break inside one.
enum class Break : std::uint8_t { kHard, kSoft };

struct Paragraph {
  std::string text;  ///< on one line, not empty, and fit for XML
  Break end = Break::kHard;
  bool is_note = false;  ///< of a footnote or endnote
};

/// The running text of a document. Its notes come last.
struct Prose {
  std::string title;  ///< empty if it states none
  std::vector<Paragraph> paragraphs;
  std::string warning;  ///< what may be missing; mostly empty

  /// With a line break for a soft end and an empty line for a hard one.
  std::string text() const;
};

/// Valid UTF-8 in NFC on one line, trimmed, without control characters, ligatures and soft hyphens.
std::string clean_line(std::string_view text);

/// Gathers the text of a reader's runs.
class ProseBuilder {
 public:
  void add(std::string_view text) { open() += text; }
  /// Each run of white space counts as one space, as in HTML.
  void add_collapsed(std::string_view text);
  void end(Break kind);
  /// A note interrupts its paragraph, which goes on afterwards.
  void set_in_note(bool in_note);
  /// The paragraph that is being read becomes the title, unless there is one.
  void take_as_title();

  Prose finish(std::string_view fallback_title = {});

 private:
  std::string& open() { return in_note_ ? open_note_ : open_body_; }

  Prose prose_;
  std::vector<Paragraph> notes_;
  std::string open_body_;
  std::string open_note_;
  bool in_note_ = false;
};

}  // namespace wortkern
