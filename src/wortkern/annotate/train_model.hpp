#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "wortkern/annotate/model.hpp"
#include "wortkern/annotate/network/training.hpp"

namespace wortkern {

struct ModelRecipe {
  std::vector<std::filesystem::path> treebanks;
  std::vector<std::filesystem::path> phrase_trees;
  std::vector<std::filesystem::path> lemma_lists;
  std::string encoding;
  std::string language;  ///< guessed if empty
  bool tiger_phrases = false;
  std::filesystem::path network_from;  ///< a model whose network is kept, if it is named
  TrainingOptions network;
};

AnnotationModel train_model(const ModelRecipe& recipe);

}  // namespace wortkern
