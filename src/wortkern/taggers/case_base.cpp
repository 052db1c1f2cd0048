#include "wortkern/taggers/case_base.hpp"

#include <set>
#include <string>

#include "wortkern/corpus/stored_symbols.hpp"
#include "wortkern/memory/memory.hpp"

namespace wortkern {

void CaseBase::add(std::span<const std::string_view> features, Tag tag) {
  cases_.add(features, std::to_string(tag));
  if (cases_.labels.back() == tag_of_class_.size()) tag_of_class_.push_back(tag);
}

void CaseBase::save(BinaryWriter& writer) const {
  write_symbols(cases_.values, writer);
  writer.write(tag_of_class_, cases_.columns, cases_.labels);
}

void CaseBase::load(BinaryReader& reader, std::size_t tags) {
  cases_.values = read_symbols(reader);
  reader.read(tag_of_class_, cases_.columns, cases_.labels);
  for (std::size_t i = 1; i < tag_of_class_.size(); ++i) cases_.classes.intern(std::to_string(tag_of_class_[i]));
  reader.require(are_below(tag_of_class_, tags) && cases_.classes.size() == tag_of_class_.size() &&
                 are_below(cases_.labels, tag_of_class_.size()));
  for (const std::vector<Symbol>& column : cases_.columns)
    reader.require(column.size() == cases_.size() && are_below(column, cases_.values.size()));
}

void CaseBase::finish(const MemoryOptions& options) {
  if (cases_.size() > 0) learner_.emplace(cases_, options);
}

CaseTree CaseBase::grow_tree() const {
  return {Memory(cases_, {.algorithm = MemoryAlgorithm::kIgTree}), tag_of_class_};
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
