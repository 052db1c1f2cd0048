#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "wortkern/kernels/tree_columns.hpp"
#include "wortkern/kernels/wide_number.hpp"

namespace wortkern {

/// One child of a row's node against all children of a kind's members; the arrays are laid out as TreeColumns says.
template <class Number>
struct PartialTreeStep {
  std::span<const std::uint32_t> block_arities;
  Number* child_values;  ///< by slot: D of the two children. The step leaves them 0
  Number* earlier;       ///< by slot: the decayed sum over pairs of child sequences that end no later
  Number* totals;        ///< by member: gains the sequences that end in this child
  double decay;
  double skipped_decay;  ///< for the row's children since the last step, which matched nothing
};

/// With the best vector instructions at hand.
void take_step(const PartialTreeStep<double>& step);
void take_step(const PartialTreeStep<WideNumber>& step);

}  // namespace wortkern
