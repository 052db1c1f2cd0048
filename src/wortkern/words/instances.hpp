#pragma once

#include <span>
#include <string>
#include <vector>

#include "wortkern/words/recipe.hpp"

namespace wortkern {

/// A task as plain features and classes: the encoded word with its class or edit script, or for splits, the letters
/// around each place between two letters, with 1 for a cut.
struct WordInstances {
  std::vector<std::string> feature_names;
  std::vector<std::vector<std::string>> features;
  std::vector<std::string> classes;
};

WordInstances make_instances(const WordRecipe& recipe, std::span<const WordEntry> entries);

/// In TiMBL's C4.5 format. "_" is a missing letter and "?" a missing class; what the format reserves is written as %2C.
std::string timbl_file(const WordInstances& instances);

}  // namespace wortkern
