#include "wortkern/draw/svg.hpp"

#include <fmt/core.h>

#include <array>

#include "wortkern/draw/escape.hpp"

namespace wortkern {
namespace {

std::string rect(const Box& box, std::string_view paint) {
  return fmt::format(R"(<rect x="{:g}" y="{:g}" width="{:g}" height="{:g}" {}/>)", box.x, box.y, box.width, box.height,
                     paint);
}

std::string stroke(Colour colour, double thickness) {
  return fmt::format(R"(fill="none" stroke="#{:06x}" stroke-width="{:g}")", colour, thickness);
}

}  // namespace

void Svg::fill(const Box& box, Colour colour) { body_ += rect(box, fmt::format(R"(fill="#{:06x}")", colour)); }

void Svg::outline(const Box& box, Colour colour, double thickness) { body_ += rect(box, stroke(colour, thickness)); }

void Svg::line(Point from, Point to, Colour colour, double thickness) {
  body_ += fmt::format(R"(<path d="M{:g} {:g}L{:g} {:g}" {}/>)", from.x, from.y, to.x, to.y, stroke(colour, thickness));
}

void Svg::text(Point at, std::string_view content, const TextStyle& style) {
  if (content.empty()) return;
  constexpr std::array kAnchors = {"start", "middle", "end"};
  body_ += fmt::format(R"(<text x="{:g}" y="{:g}" font-size="{:g}" fill="#{:06x}" text-anchor="{}"{}>{}</text>)", at.x,
                       at.y, style.size, style.colour, kAnchors.at(static_cast<std::size_t>(style.anchor)),
                       style.bold ? R"( font-weight="bold")" : "", escape(content));
}

void Svg::begin_group(std::string_view tooltip) { body_ += fmt::format("<g><title>{}</title>", escape(tooltip)); }

void Svg::end_group() { body_ += "</g>\n"; }

std::string Svg::finish(double width, double height, std::string_view description) const {
  return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:g}" height="{1:g}" viewBox="0 0 {0:g} {1:g}")"
                     R"( font-family="Helvetica, Arial, sans-serif" aria-label="{2}">{3}</svg>)",
                     width, height, escape(description), body_);
}

}  // namespace wortkern
