#include "wortkern/annotate/network/design.hpp"

#include <algorithm>
#include <utility>

namespace wortkern {

HeadLayout NetworkDesign::layout() const {
  std::size_t end = 0;
  const auto next = [&](std::size_t size) { return std::exchange(end, end + padded_width(size)); };
  return {next(upos.size()),    next(entities.size()), next(kMorphWidth),
          next(kArcWidth),      next(kArcWidth),       next(kDistanceClasses),
          next(kRelationWidth), next(kRelationWidth),  end};
}

std::vector<std::size_t> NetworkDesign::feature_starts() const {
  std::vector<std::size_t> starts{0};
  for (const auto& choices : features)
    starts.push_back(starts.back() + (choices.size() > 1 ? padded_width(choices.size()) : 0));
  return starts;
}

std::int32_t NetworkDesign::row_of(std::uint32_t feature) const {
  const auto place = std::ranges::lower_bound(vocabulary, feature);
  return place != vocabulary.end() && *place == feature ? static_cast<std::int32_t>(place - vocabulary.begin()) : -1;
}

void NetworkDesign::save(BinaryWriter& writer) const {
  writer.write(layers, cells, vocabulary, upos, xpos, features, relations, entities, tagset);
}

NetworkDesign NetworkDesign::load(BinaryReader& reader) {
  NetworkDesign design;
  reader.read(design.layers, design.cells, design.vocabulary, design.upos, design.xpos, design.features,
              design.relations, design.entities, design.tagset);
  reader.require(design.layers > 0 && design.cells > 0 && design.cells % 16 == 0 &&
                 design.xpos.size() == design.upos.size() && design.features.size() == design.upos.size() &&
                 design.relations.size() != 1 &&
                 std::ranges::none_of(design.features, [](const auto& choices) { return choices.empty(); }));
  return design;
}

}  // namespace wortkern
