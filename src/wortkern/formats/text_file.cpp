#include "wortkern/formats/text_file.hpp"

#include <fmt/core.h>
#include <unicode/ucnv.h>
#include <unicode/utf8.h>

#include <array>
#include <cstdint>
#include <cstring>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/formats/decode_text.hpp"

namespace wortkern {
namespace {

std::size_t last_line(std::string text) {
  unify_line_ends(text);
  return 1 + static_cast<std::size_t>(std::ranges::count(text, '\n'));
}

/// The length in bytes of the longest prefix that is UTF-8.
std::size_t valid_prefix(std::string_view bytes) {
  for (std::size_t offset = 0; offset < bytes.size();) {
    std::array<std::uint64_t, 4> words{};
    const std::size_t end = std::min(offset + sizeof words, bytes.size());
    if (end - offset == sizeof words) {
      std::memcpy(words.data(), bytes.data() + offset, sizeof words);
      if (((words[0] | words[1] | words[2] | words[3]) & 0x8080808080808080U) == 0) offset = end;
    }
    while (offset < end) {
      const std::size_t start = offset;
      UChar32 code_point = 0;
      U8_NEXT(bytes.data(), offset, bytes.size(), code_point);
      if (code_point < 0) return start;
    }
  }
  return bytes.size();
}

bool is_ascii(char byte) { return U8_IS_SINGLE(byte); }

/// Latin letters in UTF-16 pass for UTF-8, with NUL as every other byte.
bool nul_alternates(std::string_view bytes, std::size_t first) {
  if (bytes.size() < 8) return false;
  for (std::size_t i = 0; i < 8; ++i) {
    if ((bytes[i] == '\0') != (i % 2 == first)) return false;
  }
  return true;
}

void check_utf8(std::string_view bytes, std::string_view name, std::size_t lines_before = 0) {
  const char* likely = nul_alternates(bytes, 1) ? "UTF-16LE" : nul_alternates(bytes, 0) ? "UTF-16BE" : nullptr;
  const std::size_t valid = likely == nullptr ? valid_prefix(bytes) : 0;
  if (valid == bytes.size()) return;
  if (bytes.starts_with("PK\x03\x04")) {
    throw InputError(name, 0, "is a zip archive, not text; for an Excel workbook, add --from xlsx");
  }
  UErrorCode status = U_ZERO_ERROR;
  if (likely == nullptr) {
    likely = ucnv_detectUnicodeSignature(bytes.data(), static_cast<std::int32_t>(bytes.size()), nullptr, &status);
  }
  if (likely == nullptr || bytes.starts_with(kByteOrderMark))
    likely = "windows-1252, or macintosh for a file from a Mac";
  throw InputError(
      name, lines_before + last_line(std::string(bytes.substr(0, valid))),
      fmt::format("this line is not UTF-8; save the file as UTF-8, or name its encoding: try --encoding {}", likely));
}

/// Just past the last empty line that ends after `from`; 0 if there is none.
std::size_t last_paragraph_end(std::string_view text, std::size_t from) {
  for (std::size_t end = text.size(); end > from; --end) {
    const std::string_view before = text.substr(0, end);
    if (before.ends_with('\n') && (before.ends_with("\n\n") || before.ends_with("\n\r\n"))) return end;
  }
  return 0;
}

/// A place near the end that is inside no character and no line end; 0 if there is none.
std::size_t last_line_end(std::string_view text) {
  const std::size_t end = text.find_last_of("\r\n");
  if (end == std::string_view::npos) return 0;
  return text[end] == '\n' ? end + 1 : text.find_last_not_of('\r', end) + 1;
}

bool first_line_ends_with_cr(std::string_view text) {
  const std::size_t first = text.find('\r');
  const std::size_t line_feed = text.find('\n');
  return first != std::string::npos &&
         (line_feed == std::string::npos || text.find_first_not_of('\r', first) < line_feed);
}

void unify(std::string& text, bool ends_with_cr) {
  if (text.find('\r') == std::string::npos) return;
  char* end = text.data();
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t before = rest.size();
    std::string_view line = take_until(rest, '\n');
    const bool ended = line.size() < before;
    while (line.ends_with('\r')) line.remove_suffix(1);
    std::memmove(end, line.data(), line.size());
    end += line.size();
    if (ended) *end++ = '\n';
  }
  text.resize(static_cast<std::size_t>(end - text.data()));
  if (ends_with_cr) std::ranges::replace(text, '\r', '\n');
}

}  // namespace

/// Turns another encoding into UTF-8, piece by piece.
class Decoder {
 public:
  explicit Decoder(std::string encoding) : encoding_(std::move(encoding)) {
    UErrorCode status = U_ZERO_ERROR;
    from_.adoptInstead(ucnv_open(encoding_.c_str(), &status));
    to_.adoptInstead(ucnv_open("UTF-8", &status));
    ucnv_setToUCallBack(from_.getAlias(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
    if (U_FAILURE(status)) {
      throw UsageError(
          fmt::format("--encoding {} is unknown; usual ones are utf-8, utf-16 and windows-1252", encoding_));
    }
    may_hide_utf8_ = ucnv_getMaxCharSize(from_.getAlias()) == 1;
  }

  void append(std::string_view bytes, bool last, std::string& text, std::string_view name, std::size_t lines_before) {
    if (may_hide_utf8_) refuse_utf8(bytes, name);
    std::array<char, 16'384> block{};
    const char* source = bytes.data();
    UErrorCode status = U_ZERO_ERROR;
    do {
      status = U_ZERO_ERROR;
      char* target = block.data();
      ucnv_convertEx(to_.getAlias(), from_.getAlias(), &target, block.data() + block.size(), &source,
                     bytes.data() + bytes.size(), pivot_.data(), &pivot_read_, &pivot_written_,
                     pivot_.data() + pivot_.size(), /*reset=*/0, /*flush=*/last ? 1 : 0, &status);
      text.append(block.data(), target);
    } while (status == U_BUFFER_OVERFLOW_ERROR);
    if (U_FAILURE(status)) {
      throw InputError(name, lines_before + last_line(text),
                       fmt::format("this line is not {}; name another --encoding", encoding_));
    }
  }

 private:
  /// The first piece with more than ASCII tells. It may end inside a character.
  void refuse_utf8(std::string_view bytes, std::string_view name) {
    const auto ascii = static_cast<std::size_t>(std::ranges::find_if_not(bytes, is_ascii) - bytes.begin());
    if (ascii == bytes.size()) return;
    may_hide_utf8_ = false;
    const std::size_t valid = valid_prefix(bytes);
    if (valid == ascii || !std::ranges::none_of(bytes.substr(valid), is_ascii) || bytes.size() - valid >= U8_MAX_LENGTH)
      return;
    throw InputError(name, 0,
                     fmt::format("this file is UTF-8, not {}; as --encoding holds for all files, save the others as "
                                 "UTF-8 too and leave it out",
                                 encoding_));
  }

  std::string encoding_;
  bool may_hide_utf8_ = false;  ///< an encoding of single bytes takes UTF-8 without complaint, and garbles it
  icu::LocalUConverterPointer from_;
  icu::LocalUConverterPointer to_;
  std::array<UChar, 4096> pivot_{};
  UChar* pivot_read_ = pivot_.data();
  UChar* pivot_written_ = pivot_.data();
};

void unify_line_ends(std::string& text) { unify(text, first_line_ends_with_cr(text)); }

std::string decode_text(std::string bytes, const std::string& encoding, std::string_view name) {
  std::string text;
  if (encoding.empty()) {
    check_utf8(bytes, name);
    text = std::move(bytes);
  } else {
    Decoder(encoding).append(bytes, /*last=*/true, text, name, 0);
  }
  if (text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
  unify_line_ends(text);
  return text;
}

std::string read_text(ByteSource source, const std::string& encoding) {
  return decode_text(source.read_all(), encoding, source.name());
}

std::string read_text(const std::filesystem::path& path, const std::string& encoding) {
  return read_text(ByteSource::open(path), encoding);
}

ParagraphStream::ParagraphStream(ByteSource source, const std::string& encoding, Cut cut)
    : source_(std::move(source)),
      decoder_(encoding.empty() ? nullptr : std::make_unique<Decoder>(encoding)),
      cut_(cut) {}

ParagraphStream::~ParagraphStream() = default;

std::string_view ParagraphStream::next(std::size_t lines_before) {
  constexpr std::size_t kBlockBytes = 262'144;
  text_.assign(rest_);
  block_.resize(kBlockBytes);
  std::size_t end = 0;
  for (std::size_t count = 1; count > 0 && end == 0;) {
    const std::size_t before = text_.size();
    count = source_.read(block_.data(), block_.size());
    if (decoder_) {
      decoder_->append({block_.data(), count}, count == 0, text_, name(), lines_before);
    } else {
      text_.append(block_, 0, count);
    }
    check_input_size(name(), text_.size());
    if (count == 0) {
      end = text_.size();
    } else if (cut_ == nullptr) {
      end = last_paragraph_end(text_, before);
    } else if (text_.size() >= kBlockBytes) {
      const std::size_t from = text_.size() - kBlockBytes;
      end = cut_(std::string_view(text_).substr(from));
      if (end > 0) end += from;
      if (end > 0 && text_[end - 1] == '\r') --end;  // its LF may be yet to come
    }
  }
  rest_.assign(text_, end);
  text_.resize(end);
  if (!decoder_) check_utf8(text_, name(), lines_before);
  if (!ends_with_cr_ && text_.find_first_of("\r\n") != std::string::npos)
    ends_with_cr_ = first_line_ends_with_cr(text_);
  unify(text_, ends_with_cr_.value_or(false));
  return text_;
}

TextParts::TextParts(ByteSource source, const std::string& encoding, bool at_once) {
  if (at_once) {
    rest_ = read_text(std::move(source), encoding);
  } else {
    stream_.emplace(std::move(source), encoding, last_line_end);
  }
}

std::string TextParts::next() {
  constexpr std::size_t kBytes = std::size_t{1} << 20U;
  std::string text = std::exchange(rest_, {});
  first_line_ = next_line_;
  at_end_ = !stream_;
  if (!stream_) return text;
  const bool is_first = lines_read_ == 0;
  // Doubling keeps the time linear if the same lines are put back again and again.
  const std::size_t wanted = is_first ? 4 * kBytes : std::max(kBytes, 2 * text.size());
  for (const std::size_t lines = lines_read_; !at_end_ && (text.size() < wanted || lines_read_ == lines);) {
    const std::string_view piece = stream_->next(lines_read_);
    at_end_ = piece.empty();
    lines_read_ += std::ranges::count(piece, '\n');
    check_input_size(stream_->name(), (text += piece).size());
  }
  if (is_first && text.starts_with(kByteOrderMark)) text.erase(0, kByteOrderMark.size());
  next_line_ = lines_read_ + 1;
  if (at_end_) return text;
  rest_.assign(text, text.rfind('\n') + 1);
  text.resize(text.size() - rest_.size());
  return text;
}

void TextParts::put_back(std::string_view lines) {
  rest_.insert(0, lines);
  at_end_ = at_end_ && lines.empty();
  if (stream_) next_line_ -= std::ranges::count(lines, '\n');
}

}  // namespace wortkern
