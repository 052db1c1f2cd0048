#include "wortkern/formats/treebanks/vertical_lines.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

#include "wortkern/base/unicode.hpp"
#include "wortkern/formats/text_file.hpp"

namespace wortkern {
namespace {

using Reference = std::pair<std::string_view, char>;
constexpr auto kReferences = std::to_array<Reference>({{"&amp;", '&'},
                                                       {"&lt;", '<'},
                                                       {"&gt;", '>'},
                                                       {"&quot;", '"'},
                                                       {"&apos;", '\''},
                                                       {"&#9;", '\t'},
                                                       {"&#10;", '\n'},
                                                       {"&#13;", '\r'}});

std::string resolve_references(std::string_view value) {
  std::string text;
  while (!value.empty()) {
    const auto* found =
        std::ranges::find_if(kReferences, [&](const Reference& r) { return value.starts_with(r.first); });
    text += found == kReferences.end() ? value[0] : found->second;
    value.remove_prefix(found == kReferences.end() ? 1 : found->first.size());
  }
  return text;
}

bool is_header(const std::vector<std::string_view>& cells) {
  const auto among = [](std::string_view cell, std::initializer_list<std::string_view> names) {
    return std::ranges::count(names, loose_key(cell)) > 0;
  };
  return cells.size() > 1 && among(cells[0], {"token", "word", "form"}) &&
         among(cells[1], {"tag", "pos", "lemma", "ner", "entity", "label"});
}

}  // namespace

bool is_markup(std::string_view line) {
  if (line.size() < 3 || line.front() != '<' || line.back() != '>') return false;
  return std::isalpha(static_cast<unsigned char>(line[line[1] == '/' || line[1] == '?' ? 2 : 1])) != 0 ||
         line.starts_with("<!--");
}

std::string attribute_value(std::string_view text) {
  std::string value = "\"";
  for (const char byte : text) {
    const auto* found = std::ranges::find(kReferences, byte, &Reference::second);
    value += found == kReferences.end() || byte == '\'' ? std::string_view(&byte, 1) : found->first;
  }
  return value + '"';
}

VerticalLines::VerticalLines(std::string_view text) : rest_(text) {
  while (!text.empty() && !has_tabs_) has_tabs_ = trim(take_until(text, '\n')).find('\t') != std::string_view::npos;
}

bool VerticalLines::next() {
  while (!rest_.empty()) {
    ++number_;
    std::string_view line = take_until(rest_, '\n');
    line_ = trim(line);
    const bool tabbed = line_.find('\t') != std::string_view::npos;
    // "# O" may be the token # with its tag, so without tabs a comment needs its = sign.
    const bool comment =
        !tabbed && line_.starts_with("# ") && (has_tabs_ || line_.find(" = ") != std::string_view::npos);
    if (comment) {
      kind_ = Kind::kComment;
      return true;
    }
    kind_ = line_.empty() ? Kind::kBlank : (!tabbed && is_markup(line_) ? Kind::kMarkup : Kind::kToken);
    if (kind_ != Kind::kToken) return true;
    if (has_tabs_) {
      for (cells_.clear(); !line.empty();) {
        const std::string_view cell = take_until(line, '\t');
        cells_.push_back(trim(cell).empty() && cells_.empty() ? cell : trim(cell));
      }
    } else {
      split_fields(line_, " ", cells_);
    }
    if (std::exchange(seen_token_, true) || !is_header(cells_)) return true;
    header_ = cells_;
  }
  return false;
}

std::string VerticalLines::element() const { return fold_case(line_.substr(1, line_.find_first_of(" />", 2) - 1)); }

Attributes VerticalLines::attributes() const {
  std::string_view rest = line_.substr(0, line_.size() - (line_.ends_with("/>") ? 2 : 1));
  take_until(rest, ' ');
  Attributes attributes;
  while (rest.find('=') != std::string_view::npos) {
    const std::string_view name = trim(take_until(rest, '='));
    rest = trim(rest);
    const char end = rest.starts_with('"') || rest.starts_with('\'') ? rest[0] : ' ';
    if (end != ' ') rest.remove_prefix(1);
    attributes.emplace_back(name, resolve_references(take_until(rest, end)));
  }
  return attributes;
}

}  // namespace wortkern
