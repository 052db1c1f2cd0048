// Rich Text Format 1.9. unrtf will not do: it keeps deleted and hidden text, and drops letters after a \u escape.
#include <unicode/unistr.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <map>
#include <set>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/formats/documents/readers.hpp"

namespace wortkern {
namespace {

enum class Target : std::uint8_t { kBody, kNote, kTitle, kInfo, kFonts, kNowhere };

/// What holds until the closing brace.
struct Group {
  Target target = Target::kBody;
  bool deleted = false;
  bool hidden = false;
  int font = -1;
  int stand_ins = 1;  ///< how many characters follow a \u for readers without Unicode
};

class RtfText {
 public:
  RtfText(std::string_view bytes, std::string name) : rest_(bytes), name_(std::move(name)) {}

  Prose read() {
    constexpr std::size_t kMaxDepth = 10'000;
    do {
      if (rest_.empty() || outer_.size() > kMaxDepth)
        throw InputError(name_, 0, "is damaged or cut short; save it again");
      const char c = take();
      if (c == '\\') {
        control();
      } else if (c == '{') {
        flush();
        outer_.push_back(group_);
      } else if (c == '}') {
        flush();
        group_ = outer_.back();
        outer_.pop_back();
        if (group_.target == Target::kBody) builder_.set_in_note(false);
        to_skip_ = 0;
      } else if (c != '\n' && c != '\r') {
        add_byte(c);
      }
    } while (!outer_.empty());
    return builder_.finish(title_);
  }

 private:
  bool is_shown() const { return group_.target <= Target::kTitle && !group_.deleted && !group_.hidden; }

  char take() {
    const char c = rest_.empty() ? '\n' : rest_.front();
    skip(1);
    return c;
  }
  void skip(std::size_t count) { rest_.remove_prefix(std::min(count, rest_.size())); }

  void add_byte(char byte) {
    if (to_skip_ > 0) {
      --to_skip_;
    } else if (is_shown()) {
      bytes_ += byte;
    }
  }

  void add_unit(char16_t unit) {
    decode();
    if (is_shown()) units_ += unit;
  }

  void decode() {
    if (bytes_.empty()) return;
    const auto font = code_pages_.find(group_.font);
    const int page = font == code_pages_.end() ? code_page_ : font->second;
    const std::string encoding = page == 10'000 ? "macintosh" : "windows-" + std::to_string(page);
    const icu::UnicodeString text(bytes_.data(), static_cast<int>(bytes_.size()), encoding.c_str());
    if (text.isBogus() != 0) throw InputError(name_, 0, "has the unknown encoding " + encoding + "; save it as docx");
    units_ += text;
    bytes_.clear();
  }

  void flush() {
    decode();
    if (units_.isEmpty() != 0 || U16_IS_LEAD(units_[units_.length() - 1])) return;
    std::string text;
    units_.toUTF8String(text);
    units_.remove();
    group_.target == Target::kTitle ? void(title_ += text) : builder_.add(text);
  }

  void end(Break kind) {
    flush();
    if (is_shown()) builder_.end(kind);
  }

  void control() {
    std::size_t length = 0;
    while (length < rest_.size() && std::isalpha(static_cast<unsigned char>(rest_[length])) != 0) ++length;
    if (length == 0) return symbol(take());
    const std::string_view name = rest_.substr(0, length);
    int value = 1;
    skip(std::from_chars(rest_.data() + length, rest_.data() + rest_.size(), value).ptr - rest_.data());
    if (rest_.starts_with(' ')) skip(1);
    word(name, value);
  }

  void symbol(char c) {
    if (c == '\'') {
      unsigned byte = '?';
      std::from_chars(rest_.data(), rest_.data() + std::min<std::size_t>(2, rest_.size()), byte, 16);
      skip(2);
      return add_byte(static_cast<char>(byte));
    }
    if (c == '\\' || c == '{' || c == '}') add_byte(c);
    if (c == '\n' || c == '\r') end(Break::kHard);
    if (c == '~') add_unit(u'\u00A0');
    if (c == '_') add_unit(u'-');
    if (c == '*' && !rest_.starts_with("\\footnote")) group_.target = Target::kNowhere;
  }

  void word(std::string_view name, int value) {
    static const std::map<std::string_view, char16_t> kCharacters{
        {"tab", u'\t'},      {"emdash", u'—'}, {"endash", u'–'}, {"emspace", u' '},
        {"enspace", u' '},   {"lquote", u'‘'}, {"rquote", u'’'}, {"ldblquote", u'“'},
        {"rdblquote", u'”'}, {"bullet", u'•'}, {"qmspace", u' '}};
    static const std::set<std::string_view> kLeftOut{"colortbl",   "stylesheet", "pict",    "header",      "headerl",
                                                     "headerr",    "headerf",    "footer",  "footerl",     "footerr",
                                                     "footerf",    "annotation", "fldinst", "listtext",    "pntext",
                                                     "nonshppict", "xe",         "tc",      "nonesttables"};
    static const std::map<int, int> kCodePageOfCharset{{77, 10'000}, {128, 932},  {129, 949},  {134, 936},  {136, 950},
                                                       {161, 1253},  {162, 1254}, {163, 1258}, {177, 1255}, {178, 1256},
                                                       {186, 1257},  {204, 1251}, {222, 874},  {238, 1250}};
    if (const auto character = kCharacters.find(name); character != kCharacters.end())
      return add_unit(character->second);
    if (name == "u") {
      to_skip_ = group_.stand_ins;
      return value == 0x2028 ? end(Break::kSoft) : add_unit(static_cast<char16_t>(value));
    }
    flush();
    if (name == "par" || name == "cell" || name == "nestcell" || name == "sect" || name == "page") end(Break::kHard);
    if (name == "line") end(Break::kSoft);
    if (name == "bin") skip(static_cast<std::size_t>(std::max(value, 0)));
    if (name == "uc") group_.stand_ins = value;
    if (name == "f") group_.font = value;
    if (name == "deff") default_font_ = group_.font = value;
    if (name == "deleted" || name == "mvf") group_.deleted = value != 0;
    if (name == "v") group_.hidden = value != 0;
    if (name == "plain") group_ = {.target = group_.target, .font = default_font_, .stand_ins = group_.stand_ins};
    if (name == "ansicpg" && value > 0) code_page_ = value;
    if (name == "mac") code_page_ = 10'000;
    if (group_.target == Target::kNowhere) return;
    if (name == "fcharset" && kCodePageOfCharset.contains(value))
      code_pages_[group_.font] = kCodePageOfCharset.at(value);
    if (name == "fonttbl") group_.target = Target::kFonts;
    if (name == "info") group_.target = Target::kInfo;
    if (name == "title") group_.target = Target::kTitle;
    if (kLeftOut.contains(name)) group_.target = Target::kNowhere;
    if (name != "footnote") return;
    group_.target = is_shown() ? Target::kNote : Target::kNowhere;
    builder_.set_in_note(group_.target == Target::kNote);
  }

  std::string_view rest_;
  std::string name_;
  Group group_;
  std::vector<Group> outer_;
  std::map<int, int> code_pages_;  ///< by font
  int code_page_ = 1252;
  int default_font_ = -1;
  int to_skip_ = 0;
  std::string bytes_;
  icu::UnicodeString units_;
  std::string title_;
  ProseBuilder builder_;
};

}  // namespace

Prose read_rtf(ByteSource source, const std::string& /*encoding*/) {
  const std::string name = source.name();
  const std::string bytes = document_bytes(std::move(source));
  const std::size_t start = bytes.substr(0, 16).find("{\\rtf");
  if (start == std::string::npos) throw InputError(name, 0, "is no RTF file; save it as RTF or docx");
  return RtfText(std::string_view(bytes).substr(start), name).read();
}

}  // namespace wortkern
