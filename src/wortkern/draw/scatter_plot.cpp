#include "wortkern/draw/scatter_plot.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "wortkern/base/numbers.hpp"
#include "wortkern/draw/colour_scale.hpp"
#include "wortkern/draw/text_fit.hpp"

namespace wortkern {
namespace {

/// Okabe and Ito's, which colour-blind readers can tell apart, and three more.
constexpr std::array<Colour, 10> kColours{0x0072B2, 0xE69F00, 0x009E73, 0xCC79A7, 0x56B4E9,
                                          0xD55E00, 0x332288, 0x999933, 0x882255, 0x222222};
constexpr Colour kGrey = 0xA6ACB3;
constexpr Colour kRule = 0xD5D9DE;

struct Legend {
  std::map<std::string, Colour> colours;
  std::vector<std::pair<std::string, Colour>> entries;
};

Legend number_legend(const std::vector<std::string>& kinds) {
  std::vector<double> numbers(kinds.size());
  std::ranges::transform(kinds, numbers.begin(), [](const std::string& kind) { return *parse_number(kind); });
  const auto [low, high] = std::ranges::minmax(numbers);
  const auto colour = [](double share) { return scale_colour(0.2 + 0.8 * share); };
  Legend legend;
  for (std::size_t i = 0; i < kinds.size(); ++i)
    legend.colours[kinds[i]] = colour(high > low ? (numbers[i] - low) / (high - low) : 1);
  for (const double share : {0.0, 0.25, 0.5, 0.75, 1.0})
    legend.entries.emplace_back(fmt::format("{:.4g}", std::lerp(low, high, share)), colour(share));
  return legend;
}

Legend make_legend(const ScatterPlot& plot) {
  std::map<std::string, std::size_t> counts;
  for (const ScatterPlot::Dot& dot : plot.dots) ++counts[dot.kind];
  const bool has_blank = counts.erase("") > 0;
  if (counts.empty()) return {{{"", kColours[0]}}};
  std::vector<std::string> kinds;
  for (const auto& [kind, count] : counts) kinds.push_back(kind);
  if (kinds.size() > kColours.size()) {
    if (std::ranges::all_of(kinds, [](const std::string& kind) { return parse_number(kind).has_value(); }))
      return number_legend(kinds);
    std::ranges::stable_sort(kinds, std::greater(), [&](const std::string& kind) { return counts[kind]; });
  }
  Legend legend;
  for (std::size_t i = 0; i < std::min(kinds.size(), kColours.size()); ++i)
    legend.colours.insert(legend.entries.emplace_back(kinds[i], kColours.at(i)));
  if (kinds.size() > kColours.size() || has_blank)
    legend.entries.emplace_back(kinds.size() > kColours.size() ? "others" : "no label", kGrey);
  return legend;
}

}  // namespace

std::string to_svg(const ScatterPlot& plot) {
  constexpr Box kFrame{1, 24, 620, 460};
  constexpr double kMargin = 14;
  constexpr double kLegendWidth = 170;
  Point low;
  Point high;
  for (const ScatterPlot::Dot& dot : plot.dots) {
    low = {std::min(low.x, dot.at.x), std::min(low.y, dot.at.y)};
    high = {std::max(high.x, dot.at.x), std::max(high.y, dot.at.y)};
  }
  const double per_pixel = std::max(
      {(high.x - low.x) / (kFrame.width - 2 * kMargin), (high.y - low.y) / (kFrame.height - 2 * kMargin), 1e-30});
  const auto place = [&](Point at) {
    return Point{kFrame.x + kFrame.width / 2 + (at.x - (low.x + high.x) / 2) / per_pixel,
                 kFrame.y + kFrame.height / 2 - (at.y - (low.y + high.y) / 2) / per_pixel};
  };

  Svg svg;
  const Point origin = place({});
  const Point corner{kFrame.x + kFrame.width, kFrame.y + kFrame.height};
  svg.outline(kFrame, kRule);
  svg.line({kFrame.x, origin.y}, {corner.x, origin.y}, kRule);
  svg.line({origin.x, kFrame.y}, {origin.x, corner.y}, kRule);
  svg.text({kFrame.x, kFrame.y - 8}, "↑ " + plot.y_title, {.colour = kFaintInk, .anchor = Anchor::kStart});
  svg.text({corner.x, corner.y + 18}, plot.x_title + " →", {.colour = kFaintInk, .anchor = Anchor::kEnd});
  Legend legend = make_legend(plot);
  const double radius = std::clamp(130 / std::sqrt(plot.dots.size() + 1), 2.0, 5.0);
  for (const ScatterPlot::Dot& dot : plot.dots) {
    svg.begin_group(dot.tooltip, dot.key);
    svg.dot(place(dot.at), radius, legend.colours.try_emplace(dot.kind, kGrey).first->second, dot.ringed);
    svg.end_group();
  }
  Point row{corner.x + 18, kFrame.y - 10};
  const auto add_entry = [&](const std::string& name, Colour colour, bool ringed) {
    row.y += 20;
    svg.dot(row, 5, colour, ringed);
    svg.text({row.x + 11, row.y + 4.5}, shortened(name, 13, kLegendWidth - 34), {.anchor = Anchor::kStart});
  };
  for (const auto& [name, colour] : legend.entries) add_entry(name, colour, false);
  if (!plot.ring_title.empty()) add_entry(plot.ring_title, kPaper, true);
  return svg.finish(corner.x + (row.y > kFrame.y ? kLegendWidth : 1), corner.y + 26, plot.description);
}

}  // namespace wortkern
