#include "wortkern/taggers/case_base.hpp"

#include <algorithm>
#include <set>
#include <string>

namespace wortkern {

void CaseBase::add(std::span<const std::string_view> features, Tag tag) {
  cases_.add(features, std::to_string(tag));
  if (cases_.labels.back() == tag_of_class_.size()) tag_of_class_.push_back(tag);
}

void CaseBase::save(BinaryWriter& writer) const {
  std::vector<std::string> values;
  for (Symbol symbol = 0; symbol < cases_.values.size(); ++symbol) values.emplace_back(cases_.values[symbol]);
  writer.write(values, tag_of_class_, cases_.columns, cases_.labels);
}

void CaseBase::load(BinaryReader& reader, std::size_t tags) {
  std::vector<std::string> values;
  reader.read(values, tag_of_class_, cases_.columns, cases_.labels);
  for (const std::string& value : values) cases_.values.intern(value);
  for (std::size_t i = 1; i < tag_of_class_.size(); ++i) cases_.classes.intern(std::to_string(tag_of_class_[i]));
  const auto are_below = [](const auto& numbers, std::size_t limit) {
    return numbers.empty() || std::ranges::max(numbers) < limit;
  };
  reader.require(are_below(tag_of_class_, tags) && cases_.classes.size() == tag_of_class_.size() &&
                 are_below(cases_.labels, tag_of_class_.size()));
  for (const std::vector<Symbol>& column : cases_.columns)
    reader.require(column.size() == cases_.size() && are_below(column, cases_.values.size()));
}

void CaseBase::finish(const MemoryOptions& options) {
  if (cases_.size() > 0) learner_.emplace(cases_, options);
}

std::size_t CaseBase::distinct_cases(std::size_t most) const {
  std::set<std::vector<Symbol>> seen;
  for (std::size_t i = 0; i < cases_.size() && seen.size() < most; ++i) {
    std::vector<Symbol> values;
    values.reserve(feature_count());
    for (const std::vector<Symbol>& column : cases_.columns) values.push_back(column[i]);
    seen.insert(std::move(values));
  }
  return seen.size();
}

Tag CaseBase::classify(std::span<const std::string_view> features) const {
  return learner_ ? tag_of_class_[learner_->classify(features).label] : 0;
}

}  // namespace wortkern
