#include "wortkern/taggers/tag_scores.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "wortkern/base/wording.hpp"
#include "wortkern/draw/heat_map.hpp"
#include "wortkern/draw/text_fit.hpp"
#include "wortkern/formats/table_writer.hpp"

namespace wortkern {
namespace {

constexpr std::size_t kMostDrawnTags = 80;

template <class Map>
auto& entry(Map& map, std::string_view key) {
  const auto found = map.find(key);
  return found != map.end() ? found->second : map[std::string(key)];
}

template <class Row>
double total_of(const Row& row) {
  double total = 0;
  for (const auto& [tag, count] : row) total += static_cast<double>(count);
  return total;
}

}  // namespace

void TagConfusion::add(std::string_view right, std::string_view given, std::size_t count) {
  entry(entry(rows_, right), given) += count;
}

std::vector<TagConfusion::Pair> TagConfusion::errors() const {
  std::vector<Pair> pairs;
  for (const auto& [right, row] : rows_) {
    const double total = total_of(row);
    for (const auto& [given, count] : row) {
      if (given != right) pairs.push_back({right, given, count, static_cast<double>(count) / total});
    }
  }
  std::ranges::stable_sort(pairs, std::greater(), &Pair::count);
  return pairs;
}

std::string TagConfusion::svg() const {
  std::set<std::string_view> rows;
  std::set<std::string_view> columns;
  for (const Pair& pair : errors()) {
    if (columns.size() >= kMostDrawnTags) break;
    rows.insert(pair.right);
    columns.insert({pair.right, pair.given});
  }
  HeatMap map{.description = "Confusion of tags",
              .row_title = "right tag",
              .column_title = "given tag",
              .scale = {0, 0.25, "percent of the right tag", "0%", "25% or more"},
              .cell_width = 34,
              .cell_height = 24};
  for (const std::string_view tag : columns) {
    map.columns.push_back({std::string(tag)});
    map.cell_width = std::clamp(text_width(tag, 14) + 10, map.cell_width, 120.0);
  }
  for (const std::string_view right : rows) {
    map.rows.push_back({std::string(right)});
    const Row& row = rows_.find(right)->second;
    const double total = total_of(row);
    for (const std::string_view given : columns) {
      const auto found = row.find(given);
      const double share = found == row.end() ? 0 : static_cast<double>(found->second) / total;
      map.cells.emplace_back(HeatMap::Cell{std::min(share, 0.25),
                                           share > 0 ? fmt::format("{:.{}f}", 100 * share, share < 0.1 ? 1 : 0) : ""});
    }
  }
  return to_svg(map);
}

std::string TagConfusion::pairs_table(char separator) const {
  std::string table = table_row({"right", "given", "count", "share"}, separator);
  for (const auto& [right, given, count, share] : errors()) {
    table += table_row({std::string(right), std::string(given), std::to_string(count), fmt::format("{:.4f}", share)},
                       separator);
  }
  return table;
}

std::string TagConfusion::worst_pairs(std::size_t count) const {
  std::vector<std::string> items;
  for (const Pair& pair : errors()) {
    if (items.size() < count)
      items.push_back(fmt::format("{} taken for {} ({})", pair.right, pair.given, with_commas(pair.count)));
  }
  return listed(items);
}

std::string TagScore::text() const {
  const auto share = [](Part part) { return part.words > 0 ? fmt::format("{:.2f}%", 100 * part.accuracy()) : "–"; };
  return fmt::format("all {} of {}, known {} of {}, unknown {} of {}", share(all()), with_commas(all().words),
                     share(known), with_commas(known.words), share(unknown), with_commas(unknown.words));
}

TagScore score_tags(const TaggerModel& model, const Tagging& tagging, const Annotation& gold, std::size_t first) {
  TagScore score;
  std::vector<TagScore::Part*> part_of_form(gold.symbols.size());
  std::vector<std::size_t> hits_of_tag(model.tags().size());
  for (std::size_t i = first; i < gold.tokens.size(); ++i) {
    const Token& token = gold.tokens[i];
    const std::string_view right = gold.tags[token.*model.column()];
    if (right.empty()) continue;
    TagScore::Part*& part = part_of_form[token.form];
    if (part == nullptr) part = model.knows(gold.symbols[token.form]) ? &score.known : &score.unknown;
    ++part->words;
    if (right == model.tags()[tagging.tags[i]]) {
      ++part->hits;
      ++hits_of_tag[tagging.tags[i]];
    } else {
      score.confusion.add(right, model.tags()[tagging.tags[i]]);
    }
  }
  for (Symbol tag = 0; tag < hits_of_tag.size(); ++tag) {
    if (hits_of_tag[tag] > 0) score.confusion.add(model.tags()[tag], model.tags()[tag], hits_of_tag[tag]);
  }
  return score;
}

}  // namespace wortkern
