#include "wortkern/study/patterns/variants.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace wortkern {
namespace {

/// A bit for each pattern that is kept.
using Marks = std::uint64_t;
constexpr std::size_t kMostKept = 64;
/// Above this log ratio, differences are mostly those of small counts.
constexpr double kAllButExclusive = 3;

struct Footprint {
  std::size_t occurrences = 0;
  std::size_t size = 0;  ///< in cells
  double log_ratio = 0;
  std::array<std::size_t, kMostKept> overlaps{};  ///< occurrences that share much with each kept pattern
  std::array<std::size_t, kMostKept> shared_cells{};
};

Footprint footprint_of(const Candidate& candidate, const std::vector<Marks>& marks, const std::vector<Footprint>& kept,
                       const VariantSearch& search) {
  Footprint footprint{.log_ratio = search.log_ratio(candidate)};
  std::vector<std::uint32_t> cells;
  for (const Occurrence occurrence : candidate.occurrences) {
    if (!search.is_in_class(occurrence)) continue;
    search.cells_of(candidate, occurrence, cells);
    ++footprint.occurrences;
    footprint.size = cells.size();
    Marks touched = 0;
    for (const std::uint32_t cell : cells) touched |= marks[cell];
    for (; touched != 0; touched &= touched - 1) {
      const int bit = std::countr_zero(touched);
      const std::size_t shared =
          std::ranges::count_if(cells, [&](std::uint32_t cell) { return (marks[cell] >> bit & 1U) != 0; });
      footprint.shared_cells[bit] += shared;
      footprint.overlaps[bit] += 2 * shared >= std::min(cells.size(), kept[bit].size) ? 1 : 0;
    }
  }
  return footprint;
}

/// It is one if the other accounts for most of its lead. But a special case stays on its own if it tells far more than
/// the general one: "thou" beside "th".
bool is_variant(const Footprint& own, std::size_t overlap, const Footprint& other) {
  const double lead = other.log_ratio > own.log_ratio ? 1 - std::exp2(-own.log_ratio) : 1;
  return static_cast<double>(overlap) >= 0.6 * lead * static_cast<double>(own.occurrences) &&
         (10 * overlap >= 6 * other.occurrences || own.log_ratio < other.log_ratio + 1.5 ||
          other.log_ratio > kAllButExclusive);
}

}  // namespace

std::vector<Candidates::Pick> fold_variants(const std::vector<Candidate>& candidates,
                                            std::span<const Candidates::Pick> picks, const VariantSearch& search) {
  std::vector<Marks> marks(search.cell_count);
  std::vector<Candidates::Pick> kept;
  std::vector<Footprint> footprints;
  std::vector<std::uint32_t> cells;
  for (const Candidates::Pick pick : picks) {
    const Candidate& candidate = candidates[pick.candidate];
    if (search.log_ratio(candidate) < search.least_log_ratio(candidate)) continue;
    const Footprint own = footprint_of(candidate, marks, footprints, search);
    if (own.occurrences == 0) continue;
    std::size_t home = 0;
    while (home < kept.size() && !is_variant(own, own.overlaps[home], footprints[home])) ++home;
    if (home == kMostKept) continue;
    if (home == kept.size()) {
      kept.push_back(pick);
      footprints.push_back(own);
    } else {
      kept[home].weight += pick.weight;
      const Footprint& shown = footprints[home];
      // The largest variant that still covers two thirds stands for all.
      if (own.size <= shown.size || 3 * own.shared_cells[home] < 2 * shown.occurrences * shown.size ||
          own.log_ratio < std::min(shown.log_ratio - 0.5, kAllButExclusive))
        continue;
      kept[home].candidate = pick.candidate;
      footprints[home] = own;
    }
    for (const Occurrence occurrence : candidate.occurrences) {
      if (!search.is_in_class(occurrence)) continue;
      search.cells_of(candidate, occurrence, cells);
      for (const std::uint32_t cell : cells) marks[cell] |= Marks{1} << home;
    }
  }
  return kept;
}

}  // namespace wortkern
