#pragma once

#include <string_view>

namespace wortkern {

/// A layer or a family of kernels in plain words. Both parts are empty for an unknown name.
struct Gloss {
  std::string_view brief;  ///< fits a heading; for a layer, a plural that fits a sentence
  std::string_view full;
};

Gloss gloss_of(std::string_view name);

}  // namespace wortkern
