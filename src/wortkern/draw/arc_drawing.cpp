#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "wortkern/draw/skyline.hpp"
#include "wortkern/draw/tree_drawing.hpp"

namespace wortkern {
namespace {

constexpr double kWordGap = 12;
constexpr double kLevelHeight = 20;
constexpr double kFoot = 5;   ///< an arc leaves its head this far from where an arrow arrives
constexpr double kSlant = 7;  ///< of an arc's sides
constexpr double kArrowLength = 6;

struct Word {
  const NodeLabel* label = nullptr;
  std::int32_t head = kRoot;
  double centre = 0;
  std::size_t level = 0;  ///< of the arc that arrives here
};

/// Sets the words far enough apart for the labels of their arcs, and returns the width of the row.
double space_out(std::vector<Word>& words) {
  std::vector<double> least(words.size());
  double edge = kMargin - kWordGap;
  for (std::int32_t i = 0; i < std::ssize(words); ++i) {
    Word& word = words[i];
    const double label_width = edge_label_width(*word.label);
    const double half = std::max(measure(*word.label).width, word.head == kRoot ? label_width : 0) / 2;
    const double room = label_width + kFoot + 2 * kSlant + 6;
    word.centre = std::max(edge + kWordGap + half, least[i]);
    if (word.head > i) least[word.head] = std::max(least[word.head], word.centre + room);
    if (word.head != kRoot && word.head < i) word.centre = std::max(word.centre, words[word.head].centre + room);
    edge = word.centre + half;
  }
  return edge + kMargin;
}

/// Short arcs go below long ones, and a root's arrow above all. Returns the highest level.
std::size_t stack_arcs(std::vector<Word>& words) {
  std::vector<std::int32_t> dependents;
  for (std::int32_t i = 0; i < std::ssize(words); ++i) {
    if (words[i].head != kRoot) dependents.push_back(i);
  }
  std::ranges::stable_sort(dependents, {}, [&](std::int32_t i) { return std::abs(i - words[i].head); });
  Skyline skyline;
  std::size_t top = 1;
  for (const std::int32_t i : dependents) {
    words[i].level = skyline.stack(std::min(i, words[i].head), std::max(i, words[i].head));
    top = std::max(top, words[i].level + 1);
  }
  for (Word& word : words) {
    if (word.head == kRoot) word.level = top;
  }
  return top;
}

/// Draws the head of an arrow that runs `from` a point to its `tip`, and returns where the shaft ends.
Point draw_arrowhead(Svg& svg, Point from, Point tip) {
  const double scale = kArrowLength / std::hypot(from.x - tip.x, from.y - tip.y);
  const Point back{(from.x - tip.x) * scale, (from.y - tip.y) * scale};
  const Point base{tip.x + back.x, tip.y + back.y};
  const Point side{0.4 * back.y, -0.4 * back.x};
  svg.polygon({tip, {base.x + side.x, base.y + side.y}, {base.x - side.x, base.y - side.y}}, kInk);
  return base;
}

}  // namespace

Drawing draw_arcs(const LabelledTree& labelled, bool bent) {
  const Tree& tree = labelled.tree;
  std::vector<Word> words(tree.size());
  for (std::size_t i = 0; i < tree.size(); ++i) {
    const std::int32_t parent = tree[i].parent;
    words.at(tree[i].item) = {&labelled.labels[i],
                              parent == kRoot ? kRoot : static_cast<std::int32_t>(tree[parent].item)};
  }
  Drawing drawing{.width = space_out(words)};
  const auto height_of = [](std::size_t level) { return 4 + kLevelHeight * static_cast<double>(level); };
  const double base = kMargin + kEdgeLabelHeight / 2 + height_of(stack_arcs(words));

  std::vector<Point> label_places;
  for (const Word& word : words) {
    const double top = base - height_of(word.level);
    const Point tip{word.centre, base};
    if (word.head == kRoot) {
      const Point start = label_places.emplace_back(Point{word.centre, top});
      drawing.svg.polyline({start, draw_arrowhead(drawing.svg, start, tip)}, kInk, kEdgeThickness);
      continue;
    }
    const double way = words[word.head].centre < word.centre ? 1 : -1;
    const double slant = bent ? 0 : way * kSlant;
    const Point foot{words[word.head].centre + way * kFoot, base};
    const Point rise{foot.x + slant, top};
    const Point fall{tip.x - slant, top};
    drawing.svg.polyline({foot, rise, fall, draw_arrowhead(drawing.svg, fall, tip)}, kInk, kEdgeThickness,
                         bent ? 0 : 6);
    label_places.push_back({(rise.x + fall.x) / 2, top});
  }
  for (std::size_t i = 0; i < words.size(); ++i) {
    draw_edge_label(drawing.svg, *words[i].label, label_places[i]);
    draw_lines(drawing.svg, *words[i].label, {words[i].centre, base + 2}, Anchor::kMiddle);
    drawing.height = std::max(drawing.height, base + 2 + measure(*words[i].label).height + kMargin);
  }
  return drawing;
}

}  // namespace wortkern
