#include "wortkern/taggers/case_tree.hpp"

#include <algorithm>
#include <utility>

#include "wortkern/memory/memory.hpp"
#include "wortkern/taggers/stored_symbols.hpp"

namespace wortkern {

CaseTree::CaseTree(const Memory& grown, std::vector<Tag> tag_of_class)
    : values_(grown.instances.values),
      tag_of_class_(std::move(tag_of_class)),
      order_(grown.permutation),
      tree_(grown.tree) {}

CaseTree::CaseTree(BinaryReader& reader, std::size_t features, std::size_t tags) : values_(load_symbols(reader)) {
  reader.read(tag_of_class_, order_);
  reader.require(are_below(tag_of_class_, tags) && order_.size() == features && are_below(order_, features));
  tree_.load(reader, tag_of_class_.size());
}

void CaseTree::save(BinaryWriter& writer) const {
  writer.write(spell_all(values_), tag_of_class_, order_);
  tree_.save(writer);
}

}  // namespace wortkern
