#include "wortkern/classify/class_weights.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "wortkern/base/error.hpp"
#include "wortkern/base/numbers.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/corpus/classes.hpp"

namespace wortkern {

std::vector<double> parse_class_weights(std::string_view text, const std::vector<std::string>& names,
                                        std::span<const std::uint32_t> labels) {
  std::vector<double> weights(names.size(), 1);
  if (text == "balanced") {
    for (std::uint32_t i = 0; i < names.size(); ++i) {
      weights[i] =
          static_cast<double>(labels.size()) / static_cast<double>(names.size() * std::ranges::count(labels, i));
    }
    return weights;
  }
  while (!text.empty()) {
    const std::size_t equals = std::min(text.find('='), text.size());
    const std::string_view entry = text.substr(0, text.find(',', equals));  // a label may hold commas
    const auto name = std::ranges::find(names, label_key(entry.substr(0, equals)), label_key);
    const double weight = parse_number(trim(entry.substr(std::min(equals + 1, entry.size())))).value_or(0);
    if (name == names.end() || weight <= 0) {
      throw UsageError(
          fmt::format("--class-weights takes 'balanced' or a list of LABEL=WEIGHT, not '{}'; weights are "
                      "above 0, and the labels are {}",
                      entry, listed(names)));
    }
    weights[name - names.begin()] = weight;
    text.remove_prefix(std::min(entry.size() + 1, text.size()));
  }
  return weights;
}

std::vector<double> example_weights(std::span<const double> class_weights, std::span<const std::uint32_t> labels) {
  std::vector<double> weights;
  weights.reserve(labels.size());
  for (const std::uint32_t label : labels) weights.push_back(class_weights[label]);
  return weights;
}

}  // namespace wortkern
