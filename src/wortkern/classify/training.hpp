#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "wortkern/classify/classifier.hpp"
#include "wortkern/classify/corpus_layers.hpp"
#include "wortkern/classify/grouping.hpp"
#include "wortkern/classify/learning_options.hpp"
#include "wortkern/corpus/classes.hpp"
#include "wortkern/learn/calibration.hpp"

namespace wortkern {

struct TrainOptions {
  std::vector<WeightedLayer> layers;  ///< none lets it choose
  std::optional<Kernel> kernel;       ///< none means `contrast_setting`
  bool keep_texts = true;
  LearningOptions learning;
};

struct Training {
  Classifier classifier;
  std::size_t texts = 0;
  std::string setting;
  double cost = 0;
  std::size_t held_out = 0;  ///< texts on which the choice was made
  double accuracy = 0;       ///< on these
  std::vector<std::string> notes;
};

/// Unlike a study, training takes any corpus: where groups allow no folds, only equal `texts` stay together.
Task make_class_task(const Corpus& corpus, const Partition& texts, Classes& classes, const LearningOptions& options,
                     std::vector<std::string>& notes);

struct CostChoice {
  double cost = 0;
  Calibration calibration;
  std::size_t held_out = 0;
  double accuracy = 0;
};

/// From the held-out scores for each cost, by the loss of the calibrated probabilities, which is less noisy than
/// accuracy.
CostChoice choose_cost(const std::vector<Scores>& scores, const Task& task, const std::vector<double>& costs);

/// Annotates the corpus as far as the layers need, and returns the matching with its language.
Matching prepare_training_texts(Corpus& corpus, const std::vector<Layer>& layers, const LearningOptions& options,
                                std::vector<std::string>& notes);

Precedents make_precedents(const Corpus& corpus, const Task& task, EncodedTexts encoded);

/// Takes the encoders out of `layers`, and leaves the labels and the calibration to the caller.
Classifier assemble_classifier(CorpusLayers& layers, std::unique_ptr<Scorer> scorer, bool may_annotate);

/// Makes each choice that the options leave open by cross-validation, and then learns from all texts.
Training train_classifier(Corpus corpus, const TrainOptions& options);

}  // namespace wortkern
