#include "wortkern/classify/outcome.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "wortkern/base/wording.hpp"

namespace wortkern {

std::string Outcome::rounded(double value, int digits) const {
  return fmt::format("{:.{}f}", value, std::max(digits - 1 - static_cast<int>(std::floor(std::log10(spread))), 0));
}

std::string Outcome::label_of(const Precedents& precedents, std::size_t text) const {
  return goal == Goal::kNumber ? fmt::format("{}", numbers[text]) : labels[precedents.labels[text]];
}

std::string Outcome::describe(const Errors& errors, const Errors& guessing, std::string_view noun) const {
  return fmt::format("Mean error {} (root mean square {}) on {}; guessing the mean gives {} ({}).",
                     rounded(errors.mean(), 3), rounded(errors.root_mean_square(), 3), counted(errors.count, noun),
                     rounded(guessing.mean(), 3), rounded(guessing.root_mean_square(), 3));
}

}  // namespace wortkern
