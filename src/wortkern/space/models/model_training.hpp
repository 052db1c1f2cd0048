#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "wortkern/space/models/model_options.hpp"
#include "wortkern/space/models/predictor.hpp"

namespace wortkern {

struct ModelTraining {
  Predictor predictor;
  std::size_t texts = 0;
  std::string setting;       ///< the kernel, as `train` takes it
  double parameter = 0;      ///< the cost, nu or the noise
  std::size_t held_out = 0;  ///< texts on which choices were made
  double share = 0;          ///< of these that got the right class, or were called novel
  Errors errors;             ///< of their numbers
  Errors guessing;           ///< the same for the mean of the other texts
  std::vector<std::string> notes;
};

/// Makes each choice that the options leave open by cross-validation, and then learns from all texts. The options have
/// been through `choose_model_kernel`. Novelty from a matrix needs no documents. Throws InputError or UsageError.
ModelTraining train_model(Corpus corpus, const ModelOptions& options);

/// The same for a finite matrix that is at hand. `options.source.gram` is its name.
ModelTraining train_model(Corpus corpus, Matrix<float> gram, const ModelOptions& options);

}  // namespace wortkern
