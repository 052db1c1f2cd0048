#include "wortkern/draw/tree_drawing.hpp"

#include <algorithm>
#include <cmath>

#include "wortkern/draw/word_order_layout.hpp"

namespace wortkern {
namespace {

constexpr double kClearance = 3;  ///< between a label and the end of an edge

/// A node with a labelled edge starts with a straight lead on which that label stands, so labels never collide.
struct Nodes {
  std::vector<NodeSize> sizes;
  std::vector<double> leads;
};

Nodes measure_nodes(const LabelledTree& labelled, const TreeShape& shape) {
  const bool left_to_right = shape.left_to_right;
  const Tree& tree = labelled.tree;
  const auto has_edge_label = [&](std::size_t i) {
    return tree[i].parent != kRoot && !labelled.labels[i].edge.empty();
  };
  // Nodes that stand on one level share the length of their leads, so that their text lines up.
  std::vector<std::size_t> levels(tree.size());
  std::vector<double> level_leads(tree.size() + 1);
  for (std::size_t i = 0; i < tree.size(); ++i) {
    if (tree[i].parent != kRoot) levels[i] = shape.words_in_a_row ? 1 : levels[tree[i].parent] + 1;
    if (!has_edge_label(i)) continue;
    const double length = left_to_right ? edge_label_width(labelled.labels[i]) : kEdgeLabelHeight;
    level_leads[levels[i]] = std::max(level_leads[levels[i]], length + 12);
  }
  Nodes nodes;
  for (std::size_t i = 0; i < tree.size(); ++i) {
    const Box box = measure(labelled.labels[i]);
    const double own_lead = nodes.leads.emplace_back(level_leads[levels[i]]);
    const double edge_width = has_edge_label(i) ? edge_label_width(labelled.labels[i]) : 0;
    nodes.sizes.push_back(left_to_right
                              ? NodeSize{box.height, own_lead + box.width + 2 * kClearance}
                              : NodeSize{std::max(box.width, edge_width), own_lead + box.height + kClearance});
  }
  return nodes;
}

std::vector<NodePlace> lay_out(const Tree& tree, std::span<const NodeSize> sizes, const TreeShape& shape,
                               Spacing& spacing) {
  const auto layout = shape.words_in_a_row ? word_order_layout : tidy_layout;
  std::vector<NodePlace> places = layout(tree, sizes, spacing);
  if (shape.bent) return places;
  // Straight edges that reach far need room, or they run together.
  double reach = 0;
  for (std::size_t i = 0; i < tree.size(); ++i) {
    if (tree[i].parent != kRoot) reach = std::max(reach, std::abs(places[i].centre - places[tree[i].parent].centre));
  }
  spacing.between_levels = std::clamp(reach / (shape.left_to_right ? 5 : 12), spacing.between_levels + 2, 44.0);
  return layout(tree, sizes, spacing);
}

}  // namespace

Drawing draw_tree(const LabelledTree& labelled, const TreeShape& shape) {
  const Tree& tree = labelled.tree;
  const auto [sizes, leads] = measure_nodes(labelled, shape);
  Spacing spacing = shape.left_to_right ? Spacing{6, 18} : Spacing{12, 14};
  const std::vector<NodePlace> places = lay_out(tree, sizes, shape, spacing);
  const auto point = [&](double along, double depth) {
    return shape.left_to_right ? Point{kMargin + depth, kMargin + along} : Point{kMargin + along, kMargin + depth};
  };

  Drawing drawing;
  const auto edge = [&](std::initializer_list<Point> points) { drawing.svg.polyline(points, kInk, kEdgeThickness); };
  // What siblings' edges share is drawn once, or it would look bolder.
  std::vector<std::vector<std::size_t>> children(tree.size());
  for (std::size_t i = 0; i < tree.size(); ++i) {
    if (tree[i].parent != kRoot) children[tree[i].parent].push_back(i);
  }
  for (std::size_t i = 0; i < tree.size(); ++i) {
    if (children[i].empty()) continue;
    // Edges leave their level before they turn, so they miss the nodes beside their parent.
    const NodePlace& from = places[i];
    const double end = from.start + sizes[i].depth;
    const double turn = from.level_end + (shape.bent ? spacing.between_levels / 2 : 0);
    if (turn > end) edge({point(from.centre, end), point(from.centre, turn)});
    const auto [first, last] =
        std::ranges::minmax(children[i], {}, [&](std::size_t child) { return places[child].centre; });
    for (const std::size_t child : children[i]) {
      const double centre = places[child].centre;
      edge({point(shape.bent && child != first && child != last ? centre : from.centre, turn),
            point(centre, shape.bent ? turn : turn + spacing.between_levels),
            point(centre, places[child].start + leads[child])});
    }
  }
  for (std::size_t i = 0; i < tree.size(); ++i) {
    const NodePlace& place = places[i];
    const NodeLabel& label = labelled.labels[i];
    if (tree[i].parent != kRoot) draw_edge_label(drawing.svg, label, point(place.centre, place.start + leads[i] / 2));
    const double text_start = place.start + leads[i];
    if (shape.left_to_right) {
      draw_lines(drawing.svg, label, point(place.centre - sizes[i].breadth / 2, text_start + kClearance),
                 Anchor::kStart);
    } else {
      draw_lines(drawing.svg, label, point(place.centre, text_start + kClearance / 2), Anchor::kMiddle);
    }
    const Point corner = point(place.centre + sizes[i].breadth / 2, place.level_end);
    drawing.width = std::max(drawing.width, corner.x + kMargin);
    drawing.height = std::max(drawing.height, corner.y + kMargin);
  }
  return drawing;
}

}  // namespace wortkern
