#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "wortkern/classify/classifier.hpp"
#include "wortkern/classify/corpus_layers.hpp"
#include "wortkern/classify/learning_options.hpp"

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

/// Takes the encoders out of `layers`, and leaves the labels and the calibration to the caller.
Classifier assemble_classifier(CorpusLayers& layers, std::unique_ptr<Scorer> scorer, bool may_annotate);

/// Makes each choice that the options leave open by cross-validation, and then learns from all texts.
Training train_classifier(Corpus corpus, const TrainOptions& options);

}  // namespace wortkern
