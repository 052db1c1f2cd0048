#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace wortkern {

enum class KernelKind { kConstant, kLength, kExponential, kSpectrum, kBounded, kBag, kDictionary };

/// What a feature's count in a document is worth: n, 1 + ln n, or 1.
enum class Counts { kRaw, kLog, kPresence };

struct Kernel {
  KernelKind kind = KernelKind::kConstant;
  std::size_t length = 1;  ///< of spectrum and bounded, in symbols
  double decay = 1;        ///< the L of exponential
  std::string file;        ///< of dictionary
  Counts counts = Counts::kRaw;
  bool idf = false;
};

/// Reads "spectrum:4" and the like. Throws UsageError.
Kernel parse_kernel(std::string_view text);
Counts parse_counts(std::string_view text);

/// As it would be typed after --kernel: "bounded:5 --counts log --idf".
std::string to_string(const Kernel& kernel);

}  // namespace wortkern
