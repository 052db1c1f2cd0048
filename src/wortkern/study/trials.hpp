#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "wortkern/classify/setting.hpp"
#include "wortkern/study/design.hpp"
#include "wortkern/study/result.hpp"
#include "wortkern/study/study.hpp"

namespace wortkern {

/// One setting, cross-validated.
struct Trial {
  Setting setting;
  std::size_t cell;
  std::vector<double> costs;
  std::vector<Hits> hits;     ///< for each cost
  std::size_t best_cost = 0;  ///< has most hits; the first among equals
  std::size_t best_hits = 0;
  Scores scores;  ///< at that cost; kept only for the best trial of each row
  std::vector<bool> featureless;

  double cost() const { return costs[best_cost]; }
};

/// Runs every setting of the grid, and makes the result's cells. Trials are in the order of their cells.
std::vector<Trial> run_trials(const StudyDesign& design, const StudyOptions& options, StudyResult& result);

Hits hits_of(const Scores& scores, const std::vector<std::uint32_t>& labels);

/// As the report writes it.
std::string setting_text(const Setting& setting);

}  // namespace wortkern
