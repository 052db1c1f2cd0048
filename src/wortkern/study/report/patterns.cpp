#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "wortkern/base/wording.hpp"
#include "wortkern/draw/tree_drawing.hpp"
#include "wortkern/study/report/glosses.hpp"
#include "wortkern/study/report/sections.hpp"

namespace wortkern {
namespace {

using enum PageTable::Kind;
using Cell = PageTable::Cell;

constexpr std::size_t kTopPatterns = 10;
constexpr std::size_t kMostOpenClasses = 10;

/// Spaces at either end and line breaks would be invisible.
Cell pattern_cell(const Pattern& pattern) {
  Cell cell;
  for (std::size_t i = 0; i < pattern.text.size(); ++i) {
    const char byte = pattern.text[i];
    const bool is_hidden =
        i == 0 || i + 1 == pattern.text.size() || pattern.text[i - 1] == ' ' || pattern.text[i + 1] == ' ';
    if (byte == '\n' || byte == '\t' || (byte == ' ' && is_hidden)) {
      cell.text += byte == '\n' ? "↵" : (byte == '\t' ? "→" : "␣");
    } else {
      cell.text += byte;
    }
  }
  if (!pattern.fragment.tree.empty()) {
    const Drawing drawing = draw_tree(pattern.fragment, {});
    cell.svg = drawing.svg.finish(drawing.width, drawing.height, pattern.text);
  }
  return cell;
}

Cell example_cell(const Pattern& pattern) { return {pattern.examples.front().text, pattern.examples.front().marks}; }

std::size_t count_outside(const Pattern& pattern) {
  std::size_t count = 0;
  for (const std::size_t each : pattern.counts) count += each;
  return count - pattern.counts[pattern.label];
}

std::string spread_text(const Pattern& pattern) {
  return fmt::format("{} of {}{}", with_commas(pattern.groups), with_commas(pattern.groups_in_class),
                     pattern.one_group ? "†" : "");
}

std::string unit_name(const StudyResult& result) { return result.has_groups() ? "Groups" : "Texts"; }

void add_top_table(Page& page, const StudyResult& result, const std::vector<const Pattern*>& patterns,
                   std::size_t label) {
  PageTable table{.columns = {{"Pattern", kCode},
                              {"Here", kNumber},
                              {"Elsewhere", kNumber},
                              {"Times as often", kNumber},
                              {unit_name(result), kNumber},
                              {"Example"}}};
  for (const Pattern* pattern : patterns) {
    if (pattern->label != label || table.rows.size() == kTopPatterns) continue;
    table.rows.push_back({pattern_cell(*pattern), with_commas(pattern->counts[label]),
                          with_commas(count_outside(*pattern)),
                          fmt::format("{:.{}f}", std::exp2(pattern->log_ratio), pattern->log_ratio < 3 ? 1 : 0),
                          spread_text(*pattern), example_cell(*pattern)});
    table.rows.back()[0].faint = pattern->q > kSignificant;
  }
  if (table.rows.empty()) return;
  page.table(table, fmt::format("What speaks for “{}”.", result.labels[label]),
             file_name("top-patterns", label + 1, result.labels[label]));
}

std::string top_introduction(const StudyResult& result, const std::vector<const Pattern*>& patterns) {
  const auto count = [&](auto test) { return std::ranges::count_if(patterns, test); };
  std::string text = fmt::format(
      "These patterns weigh most in a classifier on {}, {}.", gloss_of(patterns.front()->layer).brief,
      patterns.front() == result.patterns.data() ? "the best single layer" : "which do about as well as characters");
  if (count([](const Pattern* pattern) { return pattern->q <= kSignificant; }) == 0) {
    // Under the test, so many groups cannot give a z above the root of their number.
    text += result.has_groups() && result.group_count < 20
                ? fmt::format(" Just {} are too few to tell any from chance, so read them as hints.",
                              counted(result.group_count, "group"))
                : " None is significant, so they may all be chance.";
  } else {
    text += " Those in grey, if any, may be chance.";
  }
  if (count([](const Pattern* pattern) { return pattern->one_group; }) > 0) {
    text += fmt::format(" A † marks one that owes its lead to a single {}.", result.has_groups() ? "group" : "text");
  }
  return text + (patterns.front()->layer == "chars" ? " The sign ␣ is a space." : "");
}

std::vector<const Pattern*> patterns_of(const StudyResult& result, const LayerResult& layer) {
  std::vector<const Pattern*> patterns;
  for (const Pattern& pattern : result.patterns) {
    if (pattern.layer == result.cells[layer.cell].layer) patterns.push_back(&pattern);
  }
  return patterns;
}

/// Words are easier to read than strings of characters.
const LayerResult& clearest_layer(const StudyResult& result) {
  const auto name = [&](const LayerResult& layer) { return result.cells[layer.cell].layer; };
  const auto words = std::ranges::find(result.layers, "tokens", name);
  const bool will_do = name(result.layers.front()) == "chars" && words != result.layers.end() &&
                       words->against[0].p > kSignificant && words->against[0].difference > -0.03 &&
                       !patterns_of(result, *words).empty();
  return will_do ? *words : result.layers.front();
}

void add_layer_table(Page& page, const StudyResult& result, const std::vector<const Pattern*>& patterns) {
  PageTable table{.columns = {{"Class", kHeading},
                              {"Pattern", kCode},
                              {"Weight", kNumber},
                              {"Here", kNumber},
                              {"Elsewhere", kNumber},
                              {"Log ratio", kNumber},
                              {unit_name(result), kNumber},
                              {"q", kNumber},
                              {"Example"}}};
  std::size_t significant = 0;
  for (const Pattern* pattern : patterns) {
    table.rows.push_back({result.labels[pattern->label], pattern_cell(*pattern), fmt::format("{:.3f}", pattern->weight),
                          with_commas(pattern->counts[pattern->label]), with_commas(count_outside(*pattern)),
                          fmt::format("{:.1f}", pattern->log_ratio), spread_text(*pattern), p_text(pattern->q),
                          example_cell(*pattern)});
    table.rows.back()[1].faint = pattern->q > kSignificant;
    significant += pattern->q <= kSignificant ? 1 : 0;
  }
  const std::string& layer = patterns.front()->layer;
  page.begin_details(
      fmt::format("{} ({}): {} of {} significant", layer, gloss_of(layer).brief, significant, patterns.size()));
  page.table(table, fmt::format("Patterns of {}.", gloss_of(layer).brief), "patterns-" + layer);
  page.end_details();
}

void add_keywords(Page& page, const StudyResult& result) {
  PageTable table{.columns = {{"Class", kHeading},
                              {"Word", kCode},
                              {"Here", kNumber},
                              {"Elsewhere", kNumber},
                              {"Log ratio", kNumber},
                              {"G²", kNumber}}};
  for (const Keyword& keyword : result.keywords) {
    table.rows.push_back({result.labels[keyword.label], keyword.word, with_commas(keyword.inside),
                          with_commas(keyword.outside), fmt::format("{:.1f}", keyword.log_ratio),
                          fmt::format("{:.1f}", keyword.log_likelihood)});
  }
  page.begin_details("A plain keyness list");
  page.table(table, "Key words by log-likelihood. It ignores groups, so the names of one source can lead it.",
             "keywords");
  page.end_details();
}

}  // namespace

void add_top_patterns(Page& page, const StudyResult& result) {
  const std::vector<const Pattern*> patterns = patterns_of(result, clearest_layer(result));
  if (patterns.empty()) return;
  page.heading("Why");
  page.paragraph(top_introduction(result, patterns));
  if (result.labels.size() > kMostOpenClasses) page.begin_details("The patterns of each class");
  for (std::size_t label = 0; label < result.labels.size(); ++label) add_top_table(page, result, patterns, label);
  if (result.labels.size() > kMostOpenClasses) page.end_details();
}

void add_all_patterns(Page& page, const StudyResult& result) {
  if (result.patterns.empty() && result.keywords.empty()) return;
  page.heading("Patterns, layer by layer");
  page.paragraph(
      "A pattern’s weight is what it adds, with its variants, to the gap in mean score between its class and the rest. "
      "“Here” and “elsewhere” count occurrences. A log ratio of 1 means twice as frequent for the amount of text, 2 "
      "four "
      "times. Where q is at most 0.05, the pattern is significant.");
  for (const LayerResult& layer : result.layers) {
    if (const auto patterns = patterns_of(result, layer); !patterns.empty()) add_layer_table(page, result, patterns);
  }
  if (!result.keywords.empty()) add_keywords(page, result);
}

}  // namespace wortkern
