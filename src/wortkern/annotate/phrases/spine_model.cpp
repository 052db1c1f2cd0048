#include "wortkern/annotate/phrases/spine_model.hpp"

namespace wortkern {

SpineModel::SpineModel(BinaryReader& reader) {
  reader.read(categories_, root_, weights_);
  reader.require(kOpen + categories_.size() <= kMostActions && weights_.size() > kMostActions);
}

void SpineModel::build(SpineBuilder& builder) const {
  while (!builder.is_done()) builder.apply(best_action<std::int16_t>(builder, builder.features(), weights_));
}

}  // namespace wortkern
