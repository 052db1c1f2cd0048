#include "wortkern/draw/heat_map.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "wortkern/draw/colour_scale.hpp"
#include "wortkern/draw/svg.hpp"
#include "wortkern/draw/text_fit.hpp"

namespace wortkern {
namespace {

constexpr double kNameSize = 13;
constexpr double kSmallSize = 11;
constexpr double kLine = 13;
constexpr double kGap = 10;
constexpr double kRowGlossWidth = 130;
constexpr double kRowNameWidth = 220;
constexpr double kLegendWidth = 160;
constexpr Colour kRule = 0xD5D9DE;

class Painter {
 public:
  explicit Painter(const HeatMap& map) : map_(map) {
    double left = text_width(map.row_title, kSmallSize);
    for (const auto& [name, gloss] : map.rows) {
      left = std::max({left, std::min(1.05 * text_width(name, kNameSize), kRowNameWidth),
                       std::min(text_width(gloss, kSmallSize), kRowGlossWidth)});
    }
    std::size_t gloss_lines = 0;
    for (const auto& column : map.columns) {
      gloss_lines = std::max(gloss_lines, wrapped(column.gloss, kSmallSize, map.cell_width - 4).size());
    }
    grid_ = {left + kGap, 42 + kLine * static_cast<double>(gloss_lines),
             map.cell_width * static_cast<double>(map.columns.size()),
             map.cell_height * static_cast<double>(map.rows.size())};
  }

  std::string paint() {
    svg_.text({grid_.x + grid_.width / 2, 12}, map_.column_title, {kSmallSize, kFaintInk});
    svg_.text({grid_.x - kGap, grid_.y - 8}, map_.row_title, {kSmallSize, kFaintInk, Anchor::kEnd});
    svg_.fill(grid_, scale_colour(0));
    for (std::size_t column = 0; column < map_.columns.size(); ++column) {
      const Box top = box_of(0, column);
      heading(map_.columns[column], {top.x + top.width / 2, 33}, Anchor::kMiddle, top.width - 4, top.width - 4);
      svg_.line({top.x, top.y}, {top.x, top.y + grid_.height}, kPaper, 2);
    }
    for (std::size_t row = 0; row < map_.rows.size(); ++row) paint_row(row);
    const double right = legend({grid_.x + 1, grid_.y + grid_.height + 14});
    return svg_.finish(std::max(grid_.x + grid_.width, right) + 2, grid_.y + grid_.height + 44, map_.description);
  }

 private:
  Box box_of(std::size_t row, std::size_t column) const {
    return {grid_.x + map_.cell_width * static_cast<double>(column),
            grid_.y + map_.cell_height * static_cast<double>(row), map_.cell_width, map_.cell_height};
  }

  void heading(const HeatMap::Heading& text, Point at, Anchor anchor, double name_width, double gloss_width) {
    svg_.begin_group(text.name);
    const double size = map_.cell_width < 2 * kNameSize ? kSmallSize : kNameSize;
    svg_.text(at, shortened(text.name, size, name_width), {size, kInk, anchor, true});
    for (const std::string& line : wrapped(text.gloss, kSmallSize, gloss_width)) {
      at.y += kLine;
      svg_.text(at, line, {kSmallSize, kFaintInk, anchor});
    }
    svg_.end_group();
  }

  void paint_row(std::size_t row) {
    const Box first = box_of(row, 0);
    const auto lines = static_cast<double>(wrapped(map_.rows[row].gloss, kSmallSize, kRowGlossWidth).size());
    heading(map_.rows[row], {first.x - kGap, first.y + (first.height - kLine * lines) / 2 + 4.5}, Anchor::kEnd,
            kRowNameWidth / 1.05, kRowGlossWidth);
    svg_.line({first.x, first.y}, {first.x + grid_.width, first.y}, kPaper, 2);
    for (std::size_t column = 0; column < map_.columns.size(); ++column) {
      const Box box = box_of(row, column);
      const std::optional<HeatMap::Cell>& cell = map_.cells.at(row * map_.columns.size() + column);
      if (!cell) {
        svg_.fill(box, kPaper);
        svg_.line({box.x + box.width / 2 - 6, box.y + box.height / 2},
                  {box.x + box.width / 2 + 6, box.y + box.height / 2}, kRule, 2);
      } else if (!cell->text.empty()) {
        svg_.begin_group(
            fmt::format("{}, {}: {} {}", map_.rows[row].name, map_.columns[column].name, cell->text, cell->detail));
        paint_cell(*cell, box);
        svg_.end_group();
      }
    }
  }

  void paint_cell(const HeatMap::Cell& cell, const Box& box) {
    const Colour shade = scale_colour((cell.value - map_.scale.low) / (map_.scale.high - map_.scale.low));
    const Colour ink = ink_on(shade);
    svg_.fill({box.x + 1, box.y + 1, box.width - 2, box.height - 2}, shade);
    if (cell.marked) svg_.outline({box.x + 4, box.y + 4, box.width - 8, box.height - 8}, ink, 2);
    const Point middle = {box.x + box.width / 2, box.y + box.height / 2};
    if (cell.detail.empty()) {
      const double size = std::min(kNameSize, (box.width - 4) / text_width(cell.text, 1));
      svg_.text({middle.x, middle.y + 0.35 * size}, cell.text, {size, ink});
    } else {
      svg_.text({middle.x, middle.y - 1}, cell.text, {16, ink, Anchor::kMiddle, cell.marked});
      svg_.text({middle.x, middle.y + 14}, cell.detail, {kSmallSize, ink});
    }
  }

  /// Returns where it ends on the right.
  double legend(Point at) {
    constexpr int kSteps = 40;
    constexpr double kStep = kLegendWidth / kSteps;
    for (int step = 0; step < kSteps; ++step) {
      // Each step runs on under the next, so that no seams show.
      svg_.fill({at.x + kStep * step, at.y, kLegendWidth - kStep * step, 10}, scale_colour(step / (kSteps - 1.0)));
    }
    svg_.outline({at.x, at.y, kLegendWidth, 10}, kRule);
    const TextStyle style = {kSmallSize, kFaintInk, Anchor::kStart};
    svg_.text({at.x, at.y + 24}, map_.scale.low_text, style);
    svg_.text({at.x + kLegendWidth, at.y + 24}, map_.scale.high_text, {kSmallSize, kFaintInk, Anchor::kEnd});
    svg_.text({at.x + kLegendWidth + kGap, at.y + 9}, map_.scale.title, style);
    return at.x + kLegendWidth + kGap + text_width(map_.scale.title, kSmallSize);
  }

  const HeatMap& map_;
  Box grid_;
  Svg svg_;
};

}  // namespace

std::string to_svg(const HeatMap& map) { return Painter(map).paint(); }

}  // namespace wortkern
