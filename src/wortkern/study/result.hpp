#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "wortkern/metrics/confusion.hpp"
#include "wortkern/metrics/estimate.hpp"
#include "wortkern/metrics/significance.hpp"
#include "wortkern/study/patterns/pattern.hpp"

namespace wortkern {

struct Classifier;

/// In place of a layer's name, for the weighted sum of several.
inline constexpr std::string_view kSumRow = "sum";

inline constexpr std::size_t kDotsInReport = 1500;

/// One layer crossed with one family of kernels.
struct StudyCell {
  std::string layer;    ///< "chars"
  std::string family;   ///< the heat map's column: "spectrum", "tf-idf"
  std::string setting;  ///< the best kernel of the family, as options take it: "bounded:5 --counts log --idf"
  double cost = 0;      ///< the best C for it
  std::vector<std::string> settings_tried;
  std::vector<double> costs;  ///< tried with each
  Estimate estimate;          ///< corrected for the choice within this cell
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

/// A single layer's best setting.
struct LayerResult {
  std::size_t cell = 0;
  double accuracy = 0;                    ///< uncorrected
  std::vector<PairedDifference> against;  ///< each better layer
  PairedDifference added;                 ///< to the best layer
};

struct Breakdown {
  struct Row {
    std::string value;
    std::size_t texts = 0;
    std::size_t hits = 0;

    double accuracy() const { return static_cast<double>(hits) / static_cast<double>(texts); }
  };
  std::string column;
  std::vector<Row> rows;
};

struct Doubt {
  Example text;
  std::uint32_t label = 0;
  std::uint32_t predicted = 0;
  double probability = 0;  ///< of its label
};

struct CurvePoint {
  std::size_t texts = 0;  ///< that a fold's machines learned from
  Estimate estimate;
};

struct NearDuplicates {
  std::vector<std::string> ids;
  std::optional<double> accuracy_without;  ///< none if no text is left
};

/// All accuracies are those of the best setting, uncorrected.
struct Checks {
  Estimate length_alone;
  std::vector<CurvePoint> learning_curve;
  std::optional<Estimate> without_names;  ///< none if names cannot be told
  std::size_t masked_names = 0;
  NearDuplicates across_folds;
  std::optional<NearDuplicates> in_test;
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
  std::vector<double> class_weights;  ///< by label; empty if all are 1
  double majority_baseline = 0;

  std::vector<StudyCell> cells;  ///< layer by layer; a layer may lack some families
  std::size_t best_cell = 0;     ///< holds the setting that got the most texts right
  Estimate best;                 ///< corrected for the choice among all settings of all cells
  Confusion confusion;           ///< of that setting's out-of-fold predictions
  Estimate mean_recall;          ///< of the same; its bounds are the means of the classes' bounds, so they are wide
  std::vector<Prediction> predictions;  ///< of that setting, in the order of the input
  std::optional<StudyTest> test;
  std::vector<LayerResult> layers;  ///< the best first
  std::vector<Breakdown> breakdowns;

  // A brief study lacks these.
  std::vector<Pattern> patterns;  ///< in the order of `layers`
  std::vector<Keyword> keywords;
  std::optional<Checks> checks;
  std::vector<Doubt> doubts;
  std::string map;                         ///< SVG, of the best single layer
  std::shared_ptr<Classifier> classifier;  ///< the best setting, trained on all texts

  std::vector<std::string> notes;  ///< whole sentences on the input and on what was left out

  /// Whether groups are more than a few repeated texts.
  bool has_groups() const { return 10 * group_count < 9 * confusion.total(); }
};

}  // namespace wortkern
