#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace wortkern {

enum class KernelKind {
  kConstant,
  kLength,
  kExponential,
  kSpectrum,
  kBounded,
  kBag,
  kDictionary,
  kSubsequence,
  kSubtree,
  kSubsetTree,
  kPartialTree
};

inline bool is_substring_kernel(KernelKind kind) { return kind <= KernelKind::kDictionary; }
inline bool is_tree_kernel(KernelKind kind) { return kind >= KernelKind::kSubtree; }

/// Up to here, even a million symbols cannot overflow a double.
inline constexpr std::size_t kLongestSubsequence = 20;

/// What a feature's count in a document is worth: n, 1 + ln n, or 1.
enum class Counts { kRaw, kLog, kPresence };

struct Kernel {
  KernelKind kind = KernelKind::kConstant;
  std::size_t length = 1;  ///< of spectrum, bounded and subsequence, in symbols
  double decay = 1;        ///< L
  double depth_decay = 1;  ///< the M of partial-tree
  std::string file;        ///< of dictionary
  Counts counts = Counts::kRaw;
  bool idf = false;

  bool operator==(const Kernel&) const = default;
};

/// Reads "spectrum:4", and whatever else `to_string` writes. Throws UsageError.
Kernel parse_kernel(std::string_view text);
Counts parse_counts(std::string_view text);

/// As it would be typed after --kernel: "bounded:5 --counts log --idf".
std::string to_string(const Kernel& kernel);

}  // namespace wortkern
