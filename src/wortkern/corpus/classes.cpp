#include "wortkern/corpus/classes.hpp"

#include <map>
#include <string_view>

#include "wortkern/base/unicode.hpp"

namespace wortkern {

std::vector<std::uint32_t> Classes::number(const Corpus& corpus) {
  std::map<std::string_view, std::uint32_t> number_of_label;
  for (const Document& document : corpus.documents) number_of_label.try_emplace(document.label);
  for (auto& [label, number] : number_of_label) {
    const auto [entry, is_new] = number_of_key_.try_emplace(loose_key(label), names_.size());
    if (is_new) names_.emplace_back(label);
    number = entry->second;
  }
  std::vector<std::uint32_t> numbers;
  numbers.reserve(corpus.documents.size());
  for (const Document& document : corpus.documents) numbers.push_back(number_of_label[document.label]);
  return numbers;
}

}  // namespace wortkern
