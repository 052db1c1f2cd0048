#pragma once

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "wortkern/formats/byte_source.hpp"

namespace wortkern {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

/// The whole file, unpacked and decoded: valid UTF-8 with LF line ends and no byte order mark.
/// An empty `encoding` is UTF-8. Throws InputError, or UsageError for an unknown encoding.
std::string read_text(const std::filesystem::path& path, const std::string& encoding = {});
std::string read_text(ByteSource source, const std::string& encoding = {});

class Decoder;

/// The text of `read_text` in pieces that end at an empty line. It leaves byte order marks in.
class ParagraphStream {
 public:
  /// Where a text may be cut last; 0 for nowhere.
  using Cut = std::size_t (*)(std::string_view text);

  /// `cut` takes the place of the empty lines.
  ParagraphStream(ByteSource source, const std::string& encoding, Cut cut = nullptr);
  ~ParagraphStream();
  ParagraphStream(const ParagraphStream&) = delete;
  ParagraphStream& operator=(const ParagraphStream&) = delete;

  const std::string& name() const { return source_.name(); }
  /// Valid until the next call; empty at the end. `lines_before` is for messages.
  std::string_view next(std::size_t lines_before);

 private:
  ByteSource source_;
  std::unique_ptr<Decoder> decoder_;
  Cut cut_;
  std::string block_;
  std::string text_;
  std::string rest_;
  std::optional<bool> ends_with_cr_;  ///< known once a line has ended
};

/// The text of `read_text` in parts of whole lines: all at once, or a large part and then ones of about 1 MB.
class TextParts {
 public:
  TextParts(ByteSource source, const std::string& encoding, bool at_once);

  std::string next();
  /// Makes the end of the last part the start of the next.
  void put_back(std::string_view lines);
  /// The number of the line that the last part starts with.
  std::size_t first_line() const { return first_line_; }
  bool at_end() const { return at_end_; }

 private:
  std::optional<ParagraphStream> stream_;
  std::string rest_;
  std::size_t lines_read_ = 0;
  std::size_t first_line_ = 1;
  std::size_t next_line_ = 1;
  bool at_end_ = false;
};

/// Turns CRLF into LF, and CR too if the first line ends with one.
void unify_line_ends(std::string& text);

/// Removes the piece up to the first `separator` from `rest`, with the separator, and returns the piece.
inline std::string_view take_until(std::string_view& rest, char separator) {
  const std::string_view piece = rest.substr(0, rest.find(separator));
  rest.remove_prefix(std::min(rest.size(), piece.size() + 1));
  return piece;
}

}  // namespace wortkern
