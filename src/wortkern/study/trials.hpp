#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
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

/// Every setting of the grid, in the order of the result's cells, which it makes.
std::vector<Trial> plan_trials(const Corpus& corpus, const StudyOptions& options, StudyResult& result);

void run_trials(const StudyDesign& design, const StudyOptions& options, const StudyResult& result,
                std::span<Trial> trials);

/// Drops the scores of all but the best trial of each row; the first among equals.
void keep_best_scores(const StudyResult& result, std::span<Trial> trials);

/// What running it has added.
void write_outcome(const Trial& trial, BinaryWriter& writer);
void read_outcome(BinaryReader& reader, Trial& trial);

Hits hits_of(const Scores& scores, const std::vector<std::uint32_t>& labels);

/// As the report writes it.
std::string setting_text(const Setting& setting);

}  // namespace wortkern
