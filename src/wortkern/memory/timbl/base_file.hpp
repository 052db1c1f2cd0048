#pragma once

#include <optional>
#include <string>
#include <vector>

#include "wortkern/memory/memory.hpp"

// TiMBL's instance base, version 4: a header, and the tree in nested brackets. A hashed one numbers classes and values.
namespace wortkern {

struct BaseStyle {
  bool hashed = true;
  /// On all nodes, not only on the root and on the leaves of a complete tree.
  bool distributions = false;
};

void write_base(const Memory& memory, const std::string& path, BaseStyle style);

struct InstanceBase {
  /// A pruned tree has only names here.
  Instances instances{0};
  std::optional<DecisionTree> pruned;
  std::vector<std::size_t> permutation;
  /// Numeric, ignored, or else overlap.
  std::vector<Metric> metrics;
  std::size_t bins = 20;
};

/// Throws InputError with the line.
InstanceBase read_base(const std::string& path);

/// "< 2, 1, 3 >", with `mark` in place of the comma before the ignored features.
std::string permutation_text(const Memory& memory, char mark);

}  // namespace wortkern
