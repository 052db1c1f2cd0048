#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace wortkern {

/// For each class, the number of groups that hold one of its texts. Labels and groups are numbered from 0.
std::vector<std::size_t> groups_per_class(std::span<const std::uint32_t> labels, std::span<const std::uint32_t> groups);

/// Each text's fold. A group is never split, and each class is spread as evenly as its groups allow.
/// With at least `fold_count` groups in every class, no fold is empty and every class is left to train on in each.
/// Only groups that mix rare classes can defeat the latter: AB, BC and CA have no such split in two.
std::vector<std::uint32_t> stratified_folds(std::span<const std::uint32_t> labels,
                                            std::span<const std::uint32_t> groups, std::size_t fold_count,
                                            std::uint64_t seed);

}  // namespace wortkern
