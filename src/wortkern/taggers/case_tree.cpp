#include "wortkern/taggers/case_tree.hpp"

#include <utility>

#include "wortkern/corpus/stored_symbols.hpp"
#include "wortkern/memory/memory.hpp"

namespace wortkern {

CaseTree::CaseTree(const Memory& grown, std::vector<Tag> tag_of_class)
    : values_(grown.instances.values),
      tag_of_class_(std::move(tag_of_class)),
      order_(grown.permutation),
      tree_(grown.tree) {}

CaseTree::CaseTree(BinaryReader& reader, std::size_t features, std::size_t tags) : values_(read_symbols(reader)) {
  reader.read(tag_of_class_, order_);
  reader.require(are_below(tag_of_class_, tags) && order_.size() == features && are_below(order_, features));
  tree_.load(reader, tag_of_class_.size());
}

void CaseTree::save(BinaryWriter& writer) const {
  write_symbols(values_, writer);
  writer.write(tag_of_class_, order_);
  tree_.save(writer);
}

}  // namespace wortkern
