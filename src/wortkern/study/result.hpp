#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "wortkern/metrics/confusion.hpp"
#include "wortkern/metrics/estimate.hpp"

namespace wortkern {

/// One layer crossed with one family of kernels.
struct StudyCell {
  std::string layer;    ///< "chars"
  std::string family;   ///< the heat map's column: "spectrum", "tf-idf"
  std::string setting;  ///< the best kernel of the family, as options take it: "bounded:5 --counts log --idf"
  double cost = 0;      ///< the best C for it
  std::vector<std::string> settings_tried;
  Estimate estimate;  ///< corrected for the choice within this cell
};

struct Prediction {
  std::string id;
  std::size_t fold = 0;  ///< unused for test texts
  std::uint32_t label = 0;
  std::uint32_t predicted = 0;
};

struct StudyTest {
  std::string source;
  std::vector<std::string> labels;  ///< the study's labels, then any that only the test data has
  Confusion confusion;
  Estimate estimate;
  double majority_baseline = 0;  ///< the accuracy of always answering the training data's largest class
  std::size_t seen_in_training = 0;
  std::vector<Prediction> predictions;
};

/// Everything that the report and results.json say.
struct StudyResult {
  std::string source;
  std::string command;  ///< quoted for a shell
  std::uint64_t seed = 0;
  std::string stemmer;  ///< the language of the `stems` layer, if it was studied

  std::vector<std::string> labels;
  std::size_t group_count = 0;  ///< sets of texts that always share a fold; a text on its own is one
  std::size_t fold_count = 0;
  std::size_t resamples = 0;
  std::vector<double> costs;          ///< the values of C that were tried
  std::vector<double> class_weights;  ///< by label; empty if all are 1
  double majority_baseline = 0;

  std::vector<StudyCell> cells;  ///< layer by layer; a layer may lack some families
  std::size_t best_cell = 0;     ///< holds the setting that got the most texts right
  Estimate best;                 ///< corrected for the choice among all settings of all cells
  Confusion confusion;           ///< of that setting's out-of-fold predictions
  Estimate mean_recall;          ///< of the same; its bounds are the means of the classes' bounds, so they are wide
  std::vector<Prediction> predictions;  ///< of that setting, in the order of the input
  std::optional<StudyTest> test;

  std::vector<std::string> notes;  ///< whole sentences on the input and on what was left out
};

}  // namespace wortkern
