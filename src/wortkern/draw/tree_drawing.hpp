#pragma once

#include "wortkern/draw/label_drawing.hpp"

namespace wortkern {

struct TreeShape {
  bool left_to_right = false;
  bool bent = false;
  bool words_in_a_row = false;  ///< in the order of the sentence, else the layout is tidy
};

Drawing draw_tree(const LabelledTree& labelled, const TreeShape& shape);

/// A dependency tree as arrows over its sentence.
Drawing draw_arcs(const LabelledTree& labelled, bool bent);

}  // namespace wortkern
