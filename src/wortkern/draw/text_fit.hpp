#pragma once

#include <string>
#include <string_view>
#include <vector>

// SVG cannot measure or wrap text, and the reader's font is unknown. These widths are estimates, in pixels.
namespace wortkern {

double text_width(std::string_view text, double font_size);

/// The text, with its middle replaced by "…" if it is wider than `width`. Long labels often differ only at the end.
std::string shortened(std::string_view text, double font_size, double width);

/// Lines broken at spaces. A word that is too wide keeps a line to itself.
std::vector<std::string> wrapped(std::string_view text, double font_size, double width);

}  // namespace wortkern
