#pragma once

#include "wortkern/draw/svg.hpp"

namespace wortkern {

/// From pale at 0 to dark blue at 1. Lightness alone carries the order, so it survives colour blindness and grey print.
Colour scale_colour(double position);

/// Relative luminance as in WCAG 2, from 0 to 1.
double luminance(Colour colour);

/// Black or white, whichever is easier to read on `background`.
Colour ink_on(Colour background);

}  // namespace wortkern
