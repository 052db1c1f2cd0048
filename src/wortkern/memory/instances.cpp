#include "wortkern/memory/instances.hpp"

#include <stdexcept>

namespace wortkern {

void Instances::add(std::span<const std::string_view> features, std::string_view label, std::uint32_t count,
                    double exemplar_weight) {
  thread_local std::vector<Symbol> symbols;
  symbols.clear();
  for (const std::string_view feature : features) symbols.push_back(values.intern(feature));
  add(symbols, classes.intern(label), count, exemplar_weight);
}

void Instances::add(std::span<const Symbol> features, Symbol label, std::uint32_t count, double exemplar_weight) {
  if (features.size() != columns.size()) throw std::invalid_argument("an instance has the wrong number of features");
  if (count != 1) {
    counts.resize(size(), 1);
    counts.push_back(count);
  }
  if (exemplar_weight != 1) {
    exemplar_weights.resize(size(), 1);
    exemplar_weights.push_back(exemplar_weight);
  }
  for (std::size_t feature = 0; feature < features.size(); ++feature) {
    columns[feature].push_back(features[feature]);
  }
  labels.push_back(label);
}

}  // namespace wortkern
