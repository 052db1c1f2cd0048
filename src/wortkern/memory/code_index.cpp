#include "wortkern/memory/code_index.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "wortkern/memory/code_scan.hpp"
#include "wortkern/memory/counting_sort.hpp"

namespace wortkern {
namespace {

/// Scanning this many places costs about as much as deciding whether to.
constexpr std::uint32_t kLeastNode = 128;
constexpr std::uint32_t kLargestLeaf = 512;
constexpr std::size_t kDeepestSplit = 32;

}  // namespace

CodeIndex::CodeIndex(const Points& points, const std::vector<const Feature*>& levels,
                     std::vector<std::size_t> column_levels, const SymbolTable& texts, std::uint32_t least_frequency)
    : level_of_column(std::move(column_levels)), point_at(points.all().size()) {
  for (const Feature* feature : levels) codes.emplace_back(*feature, texts, least_frequency);
  // Until the places are settled, the columns are in the order of the points.
  columns.assign(levels.size(), std::vector<std::uint8_t>(point_at.size() + kScanPadding));
  for (std::size_t first = 0; first < point_at.size(); first += 256) {
    const auto end = static_cast<std::uint32_t>(std::min(point_at.size(), first + 256));
    for (std::size_t column = 0; column < columns.size(); ++column) {
      const std::size_t level = level_of_column[column];
      const ValueCodes& own = codes[level];
      for (auto point = static_cast<std::uint32_t>(first); point < end; ++point)
        columns[column][point] = own.code(points[point][level]);
    }
  }
  std::iota(point_at.begin(), point_at.end(), 0);
  nodes.push_back({.end = points.all().end});
  split(0, 0, levels);
  for (std::vector<std::uint8_t>& column : columns) {
    std::vector<std::uint8_t> placed(column.size());
    for (std::size_t place = 0; place < point_at.size(); ++place) placed[place] = column[point_at[place]];
    column.swap(placed);
    highest_code.push_back(std::ranges::max(column));
  }
}

void CodeIndex::split(std::size_t node, std::size_t column, const std::vector<const Feature*>& levels) {
  const Node parent = nodes[node];
  const std::uint32_t size = parent.end - parent.begin;
  if (size <= kLargestLeaf || column == std::min(columns.size(), kDeepestSplit)) return;
  std::vector<std::uint32_t> sorted(point_at.begin() + parent.begin, point_at.begin() + parent.end);
  counting_sort(sorted, columns[column], 256);
  std::ranges::copy(sorted, point_at.begin() + parent.begin);
  std::array<std::uint32_t, 256> counts{};
  for (const std::uint32_t point : sorted) ++counts[columns[column][point]];

  // Close numbers are alike, so a few wide cuts in many columns bound better than many cuts in one.
  const bool is_numeric = compares_numbers(levels[level_of_column[column]]->metric);
  const std::uint32_t enough = std::max(kLeastNode, is_numeric ? size / 4 : 0);
  const std::size_t first = nodes.size();
  std::uint32_t place = parent.begin;
  for (std::size_t code = 0; code < counts.size(); ++code) {
    if (counts[code] == 0) continue;
    if (nodes.size() == first || place - nodes.back().begin >= enough || counts[code] >= enough) {
      nodes.push_back({.begin = place, .low = static_cast<std::uint8_t>(code)});
    }
    nodes.back().end = place += counts[code];
    nodes.back().high = static_cast<std::uint8_t>(code);
  }
  const std::size_t end = nodes.size();
  nodes[node].first_child = static_cast<std::uint32_t>(first);
  nodes[node].children = static_cast<std::uint16_t>(end - first);
  for (std::size_t child = first; child < end; ++child) split(child, column + 1, levels);
}

}  // namespace wortkern
