#pragma once

#include <string>
#include <vector>

#include "wortkern/study/trials.hpp"

// Where the best setting errs.
namespace wortkern {

/// Throws UsageError if the corpus lacks one of the columns.
void require_columns(const Corpus& corpus, const std::vector<std::string>& columns);

/// Accuracy by the values of the named columns; without any, of each column that has few values or only numbers.
std::vector<Breakdown> break_down(const Corpus& corpus, const Hits& hits, const std::vector<std::string>& columns);

/// The texts that it takes for another class most surely.
std::vector<Doubt> doubtful_labels(const StudyDesign& design, const Scores& scores, double calibration);

}  // namespace wortkern
