#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "wortkern/draw/labelled_tree.hpp"

namespace wortkern {

/// For teaching, and so for short sequences. An edge shows its symbols with `joint` between them, an inner node how
/// often its substring occurs, and a leaf where its suffix starts.
LabelledTree label_suffix_tree(std::vector<std::string> symbols, std::string_view joint);

}  // namespace wortkern
