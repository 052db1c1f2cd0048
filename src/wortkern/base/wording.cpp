#include "wortkern/base/wording.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace wortkern {

std::string with_commas(std::size_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

std::string counted(std::size_t number, std::string_view noun, std::string_view plural) {
  if (number == 1) return fmt::format("1 {}", noun);
  return plural.empty() ? fmt::format("{} {}s", with_commas(number), noun)
                        : fmt::format("{} {}", with_commas(number), plural);
}

std::string listed(const std::vector<std::string>& items, std::size_t most) {
  std::string text;
  const std::size_t shown = std::min(items.size(), most);
  for (std::size_t i = 0; i < shown; ++i) {
    if (i > 0) text += i + 1 == items.size() ? " and " : ", ";
    text += items[i];
  }
  if (shown < items.size()) text += fmt::format(" and {} more", with_commas(items.size() - shown));
  return text;
}

std::string percent(double share) { return fmt::format("{:.1f}%", 100 * share); }

}  // namespace wortkern
