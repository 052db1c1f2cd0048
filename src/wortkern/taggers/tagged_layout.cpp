#include "wortkern/taggers/tagged_layout.hpp"

#include <algorithm>
#include <set>

#include "wortkern/base/unicode.hpp"
#include "wortkern/formats/columns.hpp"
#include "wortkern/formats/text_file.hpp"
#include "wortkern/formats/treebanks/vertical_lines.hpp"
#include "wortkern/taggers/tag_text.hpp"

namespace wortkern {
namespace {

using Pieces = std::vector<std::string_view>;

/// The sign between word and tag, if nearly all pieces have one; else 0.
char find_joint(const Pieces& pieces) {
  for (const char joint : {'_', '/'}) {
    const auto has_it = [&](std::string_view piece) {
      return piece.size() > 2 && piece.find(joint, 1) < piece.size() - 1;
    };
    if (10 * std::ranges::count_if(pieces, has_it) > 9 * std::ssize(pieces)) return joint;
  }
  return 0;
}

Row first_row(std::string_view start) {
  Row row;
  for (std::string_view line = take_until(start, '\n'); !line.empty();) row.cells.emplace_back(take_until(line, '\t'));
  return row;
}

std::vector<Pieces> cells_of_lines(std::string_view start) {
  std::vector<Pieces> rows;
  for (VerticalLines lines(start); lines.next();) {
    if (lines.kind() == VerticalLines::Kind::kToken) rows.push_back(lines.cells());
  }
  return rows;
}

template <class Test>
bool most_of(const std::vector<Pieces>& rows, const Test& test) {
  return 2 * std::ranges::count_if(rows, test) > std::ssize(rows);
}

bool has_space(std::string_view cell) { return cell.find(' ') != std::string_view::npos; }

/// A word or lemma may be "New York".
bool is_word_and_tag(const Pieces& row) {
  const auto is_short = [](std::string_view cell) { return std::ranges::count(cell, ' ') < 2; };
  return row.size() > 1 && !row[0].empty() && !has_space(row[1]) && std::ranges::all_of(row, is_short);
}

/// Tags are in capitals, or repeat themselves; and unlike short sentences, such lines end in no word with a full stop.
bool holds_spaced_tags(const std::vector<Pieces>& rows) {
  if (!most_of(rows, [](const Pieces& row) { return row.size() > 1 && row.size() <= 4; })) return false;
  std::set<std::string_view> tags;
  for (const Pieces& row : rows) tags.insert(row[std::min<std::size_t>(1, row.size() - 1)]);
  const auto has_capitals = [](const Pieces& row) {
    return row.size() > 1 && word_shape(row[1]).find('x') == std::string::npos;
  };
  const auto ends_sentence = [](const Pieces& row) {
    const std::string end = word_shape(last_letters(row.back(), 2));
    return end == "x." || end == "x!" || end == "x?";
  };
  return (most_of(rows, has_capitals) || 2 * tags.size() <= rows.size()) && !most_of(rows, ends_sentence);
}

}  // namespace

Pieces split_at_spaces(std::string_view line) {
  Pieces pieces;
  while (!(line = trim(line)).empty()) {
    pieces.push_back(line.substr(0, line.find_first_of(" \t\n")));
    line.remove_prefix(pieces.back().size());
  }
  return pieces;
}

TaggedLayout find_layout(std::string_view start, const ReadOptions& options) {
  const Row first = first_row(start);
  const HeaderMatch header = find_header({&first, 1}, options);
  // "Text" may as well be the first tagged word, or its lemma.
  const bool is_doubtful = header.names == 2 && options.text_column.empty();
  if (header.has_text() && !is_doubtful) return {"tsv"};
  Pieces pieces = split_at_spaces(start);
  const bool has_sentence_ends = std::erase(pieces, kSentenceEnd) > 0;
  if (const char joint = find_joint(pieces); joint != 0) return {.is_running = true, .joint = joint};

  const std::vector<Pieces> rows = cells_of_lines(start);
  const bool has_tabs = VerticalLines(start).has_tabs();
  const auto is_one_token = [](const Pieces& row) { return row.size() == 1 && !has_space(row[0]); };
  if (rows.size() > 2 && std::ranges::all_of(rows, is_one_token)) return {"vertical"};
  if (has_tabs && !is_doubtful && most_of(rows, [](const Pieces& row) { return row.size() > 6; })) return {"conllu"};
  if (has_tabs && most_of(rows, is_word_and_tag)) return {"vertical"};
  if (has_tabs && is_doubtful) return {"tsv"};
  if (start.starts_with('(') && 3 * std::ranges::count(start, '(') > std::ssize(pieces)) return {"brackets"};
  if (!has_tabs && rows.size() > 2 && holds_spaced_tags(rows)) return {"vertical"};
  return {.is_running = has_sentence_ends};
}

}  // namespace wortkern
