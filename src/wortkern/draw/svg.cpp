#include "wortkern/draw/svg.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "wortkern/draw/escape.hpp"

namespace wortkern {
namespace {

void append(std::string& svg, std::string_view text) { svg += text; }

/// To a hundredth of a pixel, however large the drawing.
void append(std::string& svg, double number) {
  const long long hundredths = std::llround(std::abs(number) * 100);
  if (number < 0 && hundredths > 0) svg += '-';
  std::array<char, 24> digits;
  svg.append(digits.data(), std::to_chars(digits.begin(), digits.end(), hundredths / 100).ptr);
  if (hundredths % 100 != 0) (svg += '.') += static_cast<char>('0' + hundredths / 10 % 10);
  if (hundredths % 10 != 0) svg += static_cast<char>('0' + hundredths % 10);
}

void append(std::string& svg, Colour colour) {
  svg += '#';
  for (int shift = 20; shift >= 0; shift -= 4) svg += "0123456789abcdef"[(colour >> shift) & 0xFU];
}

void append(std::string& svg, Point point) {
  append(svg, point.x);
  append(svg += ' ', point.y);
}

template <class... Parts>
void write(std::string& svg, const Parts&... parts) {
  (append(svg, parts), ...);
}

void begin_rect(std::string& svg, const Box& box) {
  write(svg, "<rect x=\"", box.x, "\" y=\"", box.y, "\" width=\"", box.width, "\" height=\"", box.height);
}

void end_filled(std::string& svg, Colour colour) { write(svg, "\" fill=\"", colour, "\"/>"); }

void end_stroked(std::string& svg, Colour colour, double thickness) {
  write(svg, R"(" fill="none" stroke=")", colour, "\" stroke-width=\"", thickness, "\"/>");
}

/// The point `distance` away from `corner`, but at most halfway to `target`.
Point towards(Point corner, Point target, double distance) {
  const double share = std::min(0.5, distance / std::hypot(target.x - corner.x, target.y - corner.y));
  return {corner.x + share * (target.x - corner.x), corner.y + share * (target.y - corner.y)};
}

void begin_path(std::string& svg, std::initializer_list<Point> points, double radius) {
  write(svg, "<path d=\"M", *points.begin());
  for (const Point* point = points.begin() + 1; point != points.end(); ++point) {
    if (radius > 0 && point + 1 != points.end()) {
      write(svg, "L", towards(*point, point[-1], radius), "Q", *point, " ", towards(*point, point[1], radius));
    } else if (std::abs(point->x - point[-1].x) + std::abs(point->y - point[-1].y) >= 0.01) {
      write(svg, "L", *point);
    }
  }
}

}  // namespace

void Svg::fill(const Box& box, Colour colour) {
  begin_rect(body_, box);
  end_filled(body_, colour);
}

void Svg::outline(const Box& box, Colour colour, double thickness) {
  begin_rect(body_, box);
  end_stroked(body_, colour, thickness);
}

void Svg::line(Point from, Point to, Colour colour, double thickness) { polyline({from, to}, colour, thickness); }

void Svg::polyline(std::initializer_list<Point> points, Colour colour, double thickness, double radius) {
  begin_path(body_, points, radius);
  end_stroked(body_, colour, thickness);
}

void Svg::polygon(std::initializer_list<Point> points, Colour colour) {
  begin_path(body_, points, 0);
  end_filled(body_, colour);
}

void Svg::dot(Point at, double radius, Colour colour, bool ringed) {
  write(body_, "<circle cx=\"", at.x, "\" cy=\"", at.y, "\" r=\"", radius,
        ringed ? R"(" stroke="#000)" : R"(" opacity=".7)");
  end_filled(body_, colour);
}

void Svg::text(Point at, std::string_view content, const TextStyle& style) {
  if (content.empty()) return;
  constexpr std::array kAnchors = {"start", "middle", "end"};
  write(body_, "<text x=\"", at.x, "\" y=\"", at.y, "\" font-size=\"", style.size, "\" fill=\"", style.colour,
        "\" text-anchor=\"", kAnchors.at(static_cast<std::size_t>(style.anchor)),
        style.bold ? R"(" font-weight="bold)" : "", style.italic ? R"(" font-style="italic)" : "", "\">",
        escape(content), "</text>");
}

std::string Svg::moved_to(Point at) const {
  std::string group;
  write(group, "<g transform=\"translate(", at, ")\">", body_, "</g>\n");
  return group;
}

void Svg::begin_group(std::string_view tooltip) { body_ += fmt::format("<g><title>{}</title>", escape(tooltip)); }

void Svg::begin_group(std::string_view tooltip, std::size_t key) {
  body_ += fmt::format(R"(<g data-key="{}"><title>{}</title>)", key, escape(tooltip));
}

void Svg::end_group() { body_ += "</g>\n"; }

std::string Svg::finish(double width, double height, std::string_view description) const {
  return start_tag(width, height, description) + body_ + "</svg>";
}

std::string Svg::start_tag(double width, double height, std::string_view description) {
  std::string tag;
  write(tag, R"(<svg xmlns="http://www.w3.org/2000/svg" width=")", width, "\" height=\"", height, "\" viewBox=\"0 0 ",
        Point{width, height}, R"(" font-family="Helvetica, Arial, sans-serif" aria-label=")", escape(description),
        "\">");
  return tag;
}

}  // namespace wortkern
