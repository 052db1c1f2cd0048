#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace wortkern {

enum class Layer { kChars, kTokens, kStems };

std::vector<Layer> all_layers();
std::string_view layer_name(Layer layer);
/// Throws UsageError.
Layer parse_layer(std::string_view name);

/// What is done to any layer before matching.
struct Matching {
  bool spell_out = false;  ///< --unit char
  bool fold_case = false;
  bool no_punctuation = false;
  std::string remove;    ///< characters to leave out
  std::string language;  ///< ISO 639 code, for stems
};

}  // namespace wortkern
