#pragma once

#include <string>
#include <vector>

#include "wortkern/classify/corpus_layers.hpp"
#include "wortkern/classify/scorer.hpp"
#include "wortkern/study/design.hpp"
#include "wortkern/study/result.hpp"

namespace wortkern {

/// Applies what was learned from `layers` to `test`. Adds to `notes` what bears on that score.
StudyTest held_out_test(const StudyDesign& design, CorpusLayers& layers, const Scorer& scorer, const Corpus& test,
                        std::vector<std::string>& notes);

}  // namespace wortkern
