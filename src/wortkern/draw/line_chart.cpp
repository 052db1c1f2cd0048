#include "wortkern/draw/line_chart.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "wortkern/base/wording.hpp"
#include "wortkern/draw/svg.hpp"

namespace wortkern {

std::string to_svg(const LineChart& chart) {
  constexpr Box kPlot{52, 32, 440, 180};
  constexpr Colour kLine = 0x3673A6;
  constexpr Colour kGrid = 0xDDE1E5;
  double lowest = 100;
  double highest = 0;
  for (const LineChart::Step& step : chart.steps) {
    lowest = std::min(lowest, 100 * step.low);
    highest = std::max(highest, 100 * step.high);
  }
  const int tick = highest - lowest > 40 ? 20 : (highest - lowest > 20 ? 10 : (highest - lowest > 8 ? 5 : 2));
  const int top = std::max(static_cast<int>(std::ceil(highest / tick)), 1) * tick;
  const int bottom = std::min(static_cast<int>(lowest / tick) * tick, top - tick);
  const auto y_of = [&](double share) { return kPlot.y + kPlot.height * (top - 100 * share) / (top - bottom); };
  const auto x_of = [&](std::size_t i) {
    return kPlot.x + kPlot.width * (static_cast<double>(i) + 0.5) / static_cast<double>(chart.steps.size());
  };

  Svg svg;
  const TextStyle faint{.size = 12, .colour = kFaintInk};
  for (int level = bottom; level <= top; level += tick) {
    const double y = y_of(level / 100.0);
    svg.line({kPlot.x, y}, {kPlot.x + kPlot.width, y}, kGrid);
    svg.text({kPlot.x - 8, y + 4}, fmt::format("{}%", level),
             {.size = 12, .colour = kFaintInk, .anchor = Anchor::kEnd});
  }
  for (std::size_t i = 0; i < chart.steps.size(); ++i) {
    const LineChart::Step& step = chart.steps[i];
    const Point at{x_of(i), y_of(step.value)};
    if (i > 0) svg.line({x_of(i - 1), y_of(chart.steps[i - 1].value)}, at, kLine, 2);
    svg.line({at.x, y_of(step.low)}, {at.x, y_of(step.high)}, kLine);
    svg.fill({at.x - 3, at.y - 3, 6, 6}, kLine);
    svg.text({at.x + 7, at.y + 16}, percent(step.value), {.size = 12, .anchor = Anchor::kStart});
    svg.text({at.x, kPlot.y + kPlot.height + 20}, step.name, faint);
  }
  svg.text({8, 14}, chart.value_title, {.size = 12, .colour = kFaintInk, .anchor = Anchor::kStart});
  svg.text({kPlot.x + kPlot.width / 2, kPlot.y + kPlot.height + 40}, chart.step_title, faint);
  return svg.finish(kPlot.x + kPlot.width + 16, kPlot.y + kPlot.height + 48, chart.description);
}

}  // namespace wortkern
