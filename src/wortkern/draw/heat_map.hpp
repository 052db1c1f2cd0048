#pragma once

#include <optional>
#include <string>
#include <vector>

namespace wortkern {

/// A grid of shaded cells with headings and a legend. All strings are plain text.
struct HeatMap {
  struct Heading {
    std::string name;   ///< shortened if it does not fit
    std::string gloss;  ///< a few words in small type below it
  };
  struct Cell {
    double value = 0;    ///< picks the shade
    std::string text;    ///< a cell without text is left blank, which keeps a large sparse map small
    std::string detail;  ///< in small type below the text, such as an interval
    bool marked = false;
  };
  struct Scale {
    double low = 0;
    double high = 1;
    std::string title;
    std::string low_text;
    std::string high_text;
  };

  std::string description;
  std::string row_title;
  std::string column_title;
  std::vector<Heading> rows;
  std::vector<Heading> columns;
  std::vector<std::optional<Cell>> cells;  ///< row by row; a missing one is struck through
  Scale scale;
  double cell_width = 88;
  double cell_height = 52;
};

std::string to_svg(const HeatMap& map);

}  // namespace wortkern
