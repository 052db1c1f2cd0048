#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "wortkern/study/patterns/candidates.hpp"

namespace wortkern {

/// One class's view of the candidates.
struct VariantSearch {
  /// Replaces `cells` with the symbols or nodes that an occurrence covers, numbered through all texts.
  std::function<void(const Candidate&, Occurrence, std::vector<std::uint32_t>& cells)> cells_of;
  std::function<bool(Occurrence)> is_in_class;
  std::function<double(const Candidate&)> log_ratio;
  std::function<double(const Candidate&)> least_log_ratio;  ///< a pick with less is left out
  std::size_t cell_count;
};

/// Folds picks that mostly lie on the same spots of the class's texts into one, which gets their summed weight.
/// Returns at most 64.
std::vector<Candidates::Pick> fold_variants(const std::vector<Candidate>& candidates,
                                            std::span<const Candidates::Pick> picks, const VariantSearch& search);

}  // namespace wortkern
