#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "wortkern/draw/svg.hpp"

namespace wortkern {

/// All strings are plain text.
struct ScatterPlot {
  struct Dot {
    Point at;
    std::string kind;  ///< gives the colour; may be empty
    std::string tooltip;
    std::size_t key = 0;  ///< becomes the attribute data-key
    bool ringed = false;
  };

  std::string description;
  std::string x_title;
  std::string y_title;
  std::string ring_title;
  std::vector<Dot> dots;  ///< later ones lie on top
};

/// Both axes have one scale, so distances are true. Many kinds that are numbers get a scale of colours.
std::string to_svg(const ScatterPlot& plot);

}  // namespace wortkern
