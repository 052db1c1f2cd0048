#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "wortkern/kernels/kernel.hpp"
#include "wortkern/kernels/layer.hpp"
#include "wortkern/study/design.hpp"
#include "wortkern/study/result.hpp"

namespace wortkern {

struct Setting {
  Layer layer;
  Matching matching;
  Kernel kernel;
  double cost;
  std::vector<double> class_weights;
};

/// Trains one setting on all of the study's texts and scores it on `test`. Adds to `notes` what bears on that score.
StudyTest held_out_test(const StudyDesign& design, const Setting& setting, const Corpus& test, std::uint64_t seed,
                        std::vector<std::string>& notes);

}  // namespace wortkern
