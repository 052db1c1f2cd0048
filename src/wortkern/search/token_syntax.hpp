#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "wortkern/kernels/layer.hpp"

namespace re2 {
class RE2;
}

// The syntax of token patterns, as in the Corpus Query Language.
namespace wortkern {

inline constexpr std::size_t kMostTokenSteps = 63;

/// A test of one value, or a combination of others.
struct TokenCondition {
  enum class Kind : std::uint8_t { kAll, kAny, kNot, kValue };

  Kind kind = Kind::kAll;
  std::vector<TokenCondition> parts;
  Layer layer = Layer::kTokens;
  std::string value;
  std::shared_ptr<const re2::RE2> expression;  ///< null if only the value itself matches
  std::vector<std::int8_t> verdicts;           ///< by symbol: 0 until it is known, then 1 or -1
};

struct TokenStep {
  TokenCondition condition;
  bool is_optional = false;
  bool repeats = false;
};

struct TokenSyntax {
  std::vector<TokenStep> steps;
  std::vector<Layer> layers;  ///< that its conditions test
};

/// Throws UsageError.
TokenSyntax parse_token_pattern(std::string_view text, bool ignore_case);

}  // namespace wortkern
