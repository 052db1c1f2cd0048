// A PDF holds lines, not paragraphs. A paragraph ends where the next word would still have fitted, or at a gap.
#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <charconv>
#include <limits>
#include <map>
#include <utility>

#include "wortkern/base/unicode.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/formats/documents/pdftotext.hpp"
#include "wortkern/formats/documents/readers.hpp"
#include "wortkern/formats/text_file.hpp"
#include "wortkern/formats/xml_events.hpp"

namespace wortkern {
namespace {

struct Line {
  std::string text;
  double left = 0;
  double right = 0;
  double room = 0;        ///< between its end and the edge of its column
  double first_word = 0;  ///< its width, with a space
  bool starts_block = false;
  bool ends_block = false;
};
using Page = std::vector<Line>;

double number(std::string_view text) {
  double value = 0;
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

class Layout : public XmlHandler {
 public:
  bool start(const XmlTag& tag) override {
    if (tag.name == "page") pages.emplace_back();
    if (tag.name == "block") edge_ = number(tag["xMax"]);
    if (tag.name == "line")
      line_ = {.left = number(tag["xMin"]), .right = number(tag["xMax"]), .room = edge_ - number(tag["xMax"])};
    if (tag.name == "word" && line_.text.empty())
      line_.first_word = number(tag["xMax"]) - number(tag["xMin"]) + (number(tag["yMax"]) - number(tag["yMin"])) / 2;
    return true;
  }

  void end(std::string_view name, std::string_view text) override {
    if (name == "title") title = text;
    if (pages.empty()) return;
    Page& page = pages.back();
    if (name == "word") {
      if (!trim(text).empty()) (line_.text += line_.text.empty() ? "" : " ") += trim(text);
    }
    if (name == "line" && !line_.text.empty()) {
      static const RE2 kSpaces(R"([\s\x{A0}]{2,})");
      RE2::GlobalReplace(&line_.text, kSpaces, " ");
      line_.starts_block = page.empty() || page.back().ends_block;
      page.push_back(std::exchange(line_, {}));
    }
    if (name == "block" && !page.empty()) page.back().ends_block = true;
  }

  std::string title;
  std::vector<Page> pages;

 private:
  Line line_;
  double edge_ = 0;
};

/// Page numbers and running heads would cut sentences, and words, in two.
void drop_margins(std::vector<Page>& pages) {
  const auto pattern = [](const Line& line) {
    std::string text = line.starts_block && line.ends_block ? line.text : "";
    std::ranges::replace_if(
        text, [](char c) { return c >= '0' && c <= '9'; }, '0');
    text.erase(std::unique(text.begin(), text.end()), text.end());
    return text;
  };
  std::map<std::string, std::size_t> counts;
  for (const Page& page : pages) {
    if (page.size() < 2) continue;
    ++counts[pattern(page.front())];
    ++counts[pattern(page.back())];
  }
  const auto is_margin = [&](const Line& line) {
    const std::string key = pattern(line);
    return (key == "0" && line.text.size() < 4) ||
           (!key.empty() && counts[key] > std::max<std::size_t>(1, pages.size() / 2));
  };
  for (Page& page : pages) {
    if (page.size() > 1 && is_margin(page.back())) page.pop_back();
    if (page.size() > 1 && is_margin(page.front())) page.erase(page.begin());
  }
}

/// With wide spacing each line is a block, and only lines that start near it show where its column ends.
void measure_lone_lines(Page& page) {
  constexpr double kIndent = 40;
  std::multimap<double, const Line*> by_left;
  for (const Line& line : page) by_left.emplace(line.left, &line);
  for (Line& line : page) {
    if (!line.starts_block || !line.ends_block) continue;
    constexpr int kMostLines = 200;
    int count = 0;
    for (auto other = by_left.lower_bound(line.left - kIndent);
         other != by_left.end() && other->first < line.left + kIndent && count < kMostLines; ++other, ++count)
      line.room = std::max(line.room, other->second->right - line.right);
    if (count < 3) line.room = std::numeric_limits<double>::max();  // such as a centred heading
  }
}

void add_line(const Line& line, const Line& next, ProseBuilder& builder) {
  static const RE2 kHyphenated(R"(\pL[-‐]$)");
  static const RE2 kLowerCase(R"(^\p{Ll})");
  static const RE2 kConjunction(R"(^(?:und|oder|bzw\.|sowie|and|or) )");
  static const RE2 kSentenceEnd(R"([.!?:]["'“”’»«)]*$)");
  const bool goes_on = RE2::PartialMatch(next.text, kLowerCase);
  if (RE2::PartialMatch(line.text, kHyphenated) && !RE2::PartialMatch(next.text, kConjunction) &&
      (goes_on || !line.ends_block)) {
    const std::size_t hyphen = line.text.ends_with('-') ? 1 : std::string_view("‐").size();
    return builder.add(std::string_view(line.text).substr(0, line.text.size() - (goes_on ? hyphen : 0)));
  }
  builder.add(line.text);
  const bool is_short = line.room > next.first_word;
  const bool is_complete = RE2::PartialMatch(line.text, kSentenceEnd);
  if (line.ends_block ? is_complete || (!goes_on && is_short) : is_short && is_complete) {
    builder.end(Break::kHard);
  } else if (!line.ends_block && line.room > 3 * next.first_word) {
    builder.end(Break::kSoft);
  } else {
    builder.add(" ");
  }
}

}  // namespace

Prose read_pdf(ByteSource source, const std::string& /*encoding*/) {
  const std::string name = source.name();
  const std::string raw = pdf_layout(document_bytes(std::move(source)), name);
  std::string xml;  // pdftotext lets control characters through
  for (std::string_view rest = raw; !rest.empty();) {
    std::string line(take_until(rest, '\n'));
    if (const std::size_t shown = line.find("\u00AD</word>"); shown != std::string::npos) line.replace(shown, 2, "-");
    xml += clean_line(line);
  }
  Layout layout;
  parse_xml(xml, name, layout);
  drop_margins(layout.pages);
  std::ranges::for_each(layout.pages, measure_lone_lines);
  ProseBuilder builder;
  const Line* last = nullptr;
  std::vector<std::string> empty_pages;
  for (std::size_t i = 0; i < layout.pages.size(); ++i) {
    if (layout.pages[i].empty()) empty_pages.push_back(std::to_string(i + 1));
    for (const Line& line : layout.pages[i]) {
      if (last != nullptr) add_line(*last, line, builder);
      last = &line;
    }
  }
  if (last != nullptr) builder.add(last->text);
  Prose prose = builder.finish(layout.title);
  if (!empty_pages.empty())
    prose.warning = fmt::format("These pages have no text, and may be scans: {}.", listed(empty_pages));
  return prose;
}

}  // namespace wortkern
