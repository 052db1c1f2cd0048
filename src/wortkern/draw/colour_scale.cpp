#include "wortkern/draw/colour_scale.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace wortkern {
namespace {

double channel(Colour colour, unsigned shift) { return (colour >> shift) & 0xFFU; }

}  // namespace

Colour scale_colour(double position) {
  constexpr std::array<Colour, 5> kStops = {0xF7F7F0, 0xCBE3DC, 0x86BCCB, 0x3673A6, 0x16335F};
  const double along = (position > 0 ? std::min(position, 1.0) : 0) * (kStops.size() - 1);
  const std::size_t stop = std::min(static_cast<std::size_t>(along), kStops.size() - 2);
  Colour colour = 0;
  for (const unsigned shift : {16U, 8U, 0U}) {
    const double mixed =
        std::lerp(channel(kStops[stop], shift), channel(kStops[stop + 1], shift), along - static_cast<double>(stop));
    colour |= static_cast<Colour>(std::lround(mixed)) << shift;
  }
  return colour;
}

double luminance(Colour colour) {
  const auto linear = [&](unsigned shift) {
    const double value = channel(colour, shift) / 255;
    return value <= 0.04045 ? value / 12.92 : std::pow((value + 0.055) / 1.055, 2.4);
  };
  return 0.2126 * linear(16) + 0.7152 * linear(8) + 0.0722 * linear(0);
}

Colour ink_on(Colour background) {
  constexpr double kEqualContrast = 0.179;
  return luminance(background) > kEqualContrast ? 0 : kPaper;
}

}  // namespace wortkern
