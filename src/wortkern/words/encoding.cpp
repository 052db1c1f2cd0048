#include "wortkern/words/encoding.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "wortkern/base/error.hpp"
#include "wortkern/base/numbers.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/formats/text_file.hpp"

namespace wortkern {
namespace {

constexpr auto kNames = std::to_array<std::string_view>({"left", "right", "interlaced", "affixes"});
constexpr std::size_t kMostLetters = 50;

/// Calls `visit(from_the_right, distance)` for each feature; distances count from 1.
template <class Visit>
void for_each_feature(Encoding encoding, const Visit& visit) {
  for (std::size_t distance = 1; distance <= encoding.size; ++distance) {
    if (encoding.kind != Encoding::Kind::kRight) visit(false, distance);
    if (encoding.kind != Encoding::Kind::kLeft) visit(true, distance);
  }
}

}  // namespace

std::vector<std::string> Encoding::features(std::string_view word) const {
  const std::u32string letters = to_code_points(word);
  std::vector<std::string> values;
  for_each_feature(*this, [&](bool from_the_right, std::size_t distance) {
    std::string& value = values.emplace_back();
    if (distance > letters.size()) return;
    const std::size_t count = kind == Kind::kAffixes ? distance : 1;
    const std::size_t first = from_the_right ? letters.size() - distance : distance - count;
    for (std::size_t i = first; i < first + count; ++i) append_utf8(value, letters[i]);
  });
  return values;
}

std::vector<std::string> Encoding::feature_names() const {
  std::vector<std::string> names;
  for_each_feature(*this, [&](bool from_the_right, std::size_t distance) {
    names.push_back(kind == Kind::kAffixes
                        ? fmt::format("{} of {}", from_the_right ? "suffix" : "prefix", distance)
                        : fmt::format("letter {} from the {}", distance, from_the_right ? "right" : "left"));
  });
  return names;
}

Encoding parse_encoding(std::string_view text) {
  std::string_view size = text;
  const auto* name = std::ranges::find(kNames, take_until(size, ':'));
  Encoding encoding{static_cast<Encoding::Kind>(name - kNames.begin())};
  encoding.size = size.empty() ? (encoding.kind == Encoding::Kind::kAffixes ? 4 : 7) : parse_count(size).value_or(0);
  if (name == kNames.end() || encoding.size < 1 || encoding.size > kMostLetters) {
    throw UsageError(
        fmt::format("--letters takes left, right, interlaced or affixes, with up to {} letters as in right:5, not '{}'",
                    kMostLetters, text));
  }
  return encoding;
}

std::string to_string(Encoding encoding) {
  return fmt::format("{}:{}", kNames[static_cast<std::size_t>(encoding.kind)], encoding.size);
}

}  // namespace wortkern
