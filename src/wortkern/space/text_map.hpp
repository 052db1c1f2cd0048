#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "wortkern/learn/projection.hpp"
#include "wortkern/space/kernel_space.hpp"

namespace wortkern {

/// Documents as points, so that like ones lie close together.
struct TextMap {
  /// Places the space's fresh documents too.
  TextMap(const KernelSpace& space, std::size_t axes);

  Projection projection;
  Vectors fresh;  ///< a row for each axis
};

struct MapStyle {
  std::size_t most_dots = 10'000;       ///< of each corpus; more are thinned out at random
  std::span<const std::string> labels;  ///< by document, in place of the corpus's own
  std::uint64_t seed = 1;
};

/// The first two axes, coloured by label, with each text as its dot's tooltip. `fresh` may be null.
std::string map_svg(const TextMap& map, const Corpus& corpus, const Corpus* fresh, const MapStyle& style);

/// How to read the picture of `dots` of so many `texts`.
std::string map_caption(std::size_t texts, std::size_t dots);

/// A page with the picture.
std::string map_html(const TextMap& map, const Corpus& corpus, const Corpus* fresh, const KernelSpace& space,
                     const MapStyle& style);

/// The picture of at most `style.most_dots` texts, under the usual kernel for the layer. Only these are compared, and a
/// dot's key is its number in the whole corpus.
std::string sample_map_svg(const Corpus& corpus, Layer layer, const Matching& matching, const MapStyle& style);

}  // namespace wortkern
