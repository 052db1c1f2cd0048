#include "wortkern/corpus/classes.hpp"

#include <map>
#include <string_view>

#include "wortkern/base/unicode.hpp"

namespace wortkern {

std::string_view without_zero_fraction(std::string_view text) {
  const std::size_t sign = text.starts_with('-') ? 1 : 0;
  const std::size_t point = text.find_first_not_of("0123456789", sign);
  if (point == sign || point == std::string_view::npos || (text[point] != '.' && text[point] != ',')) return text;
  const std::string_view fraction = text.substr(point + 1);
  return fraction == "0" || fraction == "00" ? text.substr(0, point) : text;
}

std::string label_key(std::string_view label) { return loose_key(without_zero_fraction(trim(label))); }

std::vector<std::uint32_t> Classes::number(const Corpus& corpus) {
  std::map<std::string_view, std::uint32_t> number_of_label;
  for (const Document& document : corpus.documents) number_of_label.try_emplace(document.label);
  for (auto& [label, number] : number_of_label) {
    const auto [entry, is_new] = number_of_key_.try_emplace(label_key(label), names_.size());
    if (is_new) names_.emplace_back(label);
    number = entry->second;
  }
  std::vector<std::uint32_t> numbers;
  numbers.reserve(corpus.documents.size());
  for (const Document& document : corpus.documents) numbers.push_back(number_of_label[document.label]);
  return numbers;
}

}  // namespace wortkern
