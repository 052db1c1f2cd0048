#include "wortkern/annotate/phrases/spine_model.hpp"

#include <algorithm>

namespace wortkern {

SpineModel::SpineModel(BinaryReader& reader) {
  reader.read(categories_, root_, moves_.rows, labels_.rows);
  reader.require(categories_.size() <= kMostCategories && moves_.rows.size() >= 2 && labels_.rows.size() >= 2);
}

void SpineModel::build(SpineBuilder& builder) const {
  while (!builder.is_done()) {
    const SpineBuilder::Features features = builder.features();
    const auto scores = moves_.scores(features);
    Action best = kStop;
    for (Action move = 1; move < kMoves && !categories_.empty(); ++move) {
      if (scores[move] > scores[best] && builder.allows(move)) best = move;
    }
    if (best == kOpen) {
      const auto labels = labels_.scores(features);
      best += std::max_element(labels.begin(), labels.begin() + categories_.size()) - labels.begin();
    }
    builder.apply(best);
  }
}

}  // namespace wortkern
