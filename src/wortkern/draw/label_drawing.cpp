#include "wortkern/draw/label_drawing.hpp"

#include <algorithm>
#include <array>

#include "wortkern/draw/text_fit.hpp"

namespace wortkern {
namespace {

constexpr double kLeading = 1.3;
constexpr Colour kMarker = 0xFFE9A3;
constexpr TextStyle kEdgeStyle{.size = 10.5, .colour = 0x1F5A8F};

TextStyle style_of(const LabelLine& line) {
  constexpr std::array kStyles = {TextStyle{.size = 13}, TextStyle{.size = 11, .colour = kFaintInk},
                                  TextStyle{.size = 14, .italic = true}, TextStyle{.size = 11, .colour = kFaintInk}};
  return kStyles.at(static_cast<std::size_t>(line.kind));
}

}  // namespace

Box measure(const NodeLabel& label) {
  Box box;
  for (const LabelLine& line : label.lines) {
    const double size = style_of(line).size;
    box.width = std::max(box.width, text_width(line.text, size));
    box.height += size * kLeading;
  }
  return box;
}

double edge_label_width(const NodeLabel& label) {
  return label.edge.empty() ? 0 : text_width(label.edge, kEdgeStyle.size) + 4;
}

void draw_lines(Svg& svg, const NodeLabel& label, Point at, Anchor anchor) {
  if (label.marked) {
    const Box size = measure(label);
    const double left = at.x - (anchor == Anchor::kStart ? 0 : (anchor == Anchor::kEnd ? size.width : size.width / 2));
    svg.fill({left - 3, at.y, size.width + 6, size.height + 1}, kMarker);
  }
  for (const LabelLine& line : label.lines) {
    TextStyle style = style_of(line);
    style.anchor = anchor;
    svg.text({at.x, at.y + style.size}, line.text, style);
    at.y += style.size * kLeading;
  }
}

void draw_edge_label(Svg& svg, const NodeLabel& label, Point centre) {
  if (label.edge.empty()) return;
  const double width = edge_label_width(label);
  svg.fill({centre.x - width / 2, centre.y - kEdgeLabelHeight / 2, width, kEdgeLabelHeight}, kPaper);
  svg.text({centre.x, centre.y + 0.3 * kEdgeStyle.size}, label.edge, kEdgeStyle);
}

}  // namespace wortkern
