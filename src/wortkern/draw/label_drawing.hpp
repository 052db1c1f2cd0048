#pragma once

#include "wortkern/draw/labelled_tree.hpp"
#include "wortkern/draw/svg.hpp"

// The type and ink that all pictures of trees share.
namespace wortkern {

inline constexpr double kMargin = 8;
inline constexpr double kEdgeThickness = 0.9;
inline constexpr double kEdgeLabelHeight = 12;

struct Drawing {
  Svg svg;
  double width = 0;
  double height = 0;
};

/// Its size, at 0, 0.
Box measure(const NodeLabel& label);
double edge_label_width(const NodeLabel& label);

/// `at` is on the top of the first line.
void draw_lines(Svg& svg, const NodeLabel& label, Point at, Anchor anchor);
/// It hides the edge behind it.
void draw_edge_label(Svg& svg, const NodeLabel& label, Point centre);

}  // namespace wortkern
