#pragma once

#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

namespace wortkern {

/// 0xRRGGBB
using Colour = std::uint32_t;
inline constexpr Colour kInk = 0x1C2026;
inline constexpr Colour kFaintInk = 0x59616B;
inline constexpr Colour kPaper = 0xFFFFFF;

struct Point {
  double x = 0;
  double y = 0;
};

struct Box {
  double x = 0;
  double y = 0;
  double width = 0;
  double height = 0;
};

enum class Anchor : std::uint8_t { kStart, kMiddle, kEnd };

struct TextStyle {
  double size = 13;
  Colour colour = kInk;
  Anchor anchor = Anchor::kMiddle;
  bool bold = false;
  bool italic = false;
};

/// A drawing that needs no style sheet, so it works inside a page and as a file. It escapes all text. Units are pixels.
class Svg {
 public:
  void fill(const Box& box, Colour colour);
  void outline(const Box& box, Colour colour, double thickness = 1);
  void line(Point from, Point to, Colour colour, double thickness = 1);
  /// Corners are rounded off within `radius`.
  void polyline(std::initializer_list<Point> points, Colour colour, double thickness = 1, double radius = 0);
  void polygon(std::initializer_list<Point> points, Colour colour);
  /// Dots shine through each other.
  void dot(Point at, double radius, Colour colour, bool ringed);
  /// `at` lies on the baseline.
  void text(Point at, std::string_view content, const TextStyle& style = {});

  /// What is drawn until `end_group` shows `tooltip` under the pointer.
  void begin_group(std::string_view tooltip);
  /// With a number by which a page can tell what was clicked.
  void begin_group(std::string_view tooltip, std::size_t key);
  void end_group();

  /// The <svg> element. `description` is for readers who cannot see it.
  std::string finish(double width, double height, std::string_view description) const;

  /// For a large drawing that is written in parts: its start tag, and this as one part.
  static std::string start_tag(double width, double height, std::string_view description);
  std::string moved_to(Point at) const;

 private:
  std::string body_;
};

}  // namespace wortkern
