#pragma once

#include <string>
#include <vector>

namespace wortkern {

/// Shares from 0 to 1 with their intervals, at evenly spaced steps. All strings are plain text.
struct LineChart {
  struct Step {
    std::string name;
    double value;
    double low;
    double high;
  };

  std::string description;
  std::string step_title;
  std::string value_title;
  std::vector<Step> steps;
};

std::string to_svg(const LineChart& chart);

}  // namespace wortkern
