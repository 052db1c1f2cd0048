#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "wortkern/draw/page.hpp"
#include "wortkern/study/result.hpp"

// The parts of a study's report.
namespace wortkern {

/// The layer-by-kernel heat map.
void add_grid(Page& page, const StudyResult& result);
/// What was chosen in each cell, and what the layers and kernels mean.
void add_settings(Page& page, const StudyResult& result);
/// The confusion matrix and the scores of each class. `where` ends a caption: "in cross-validation".
void add_classes(Page& page, const Confusion& confusion, const std::vector<std::string>& labels,
                 std::string_view where);
void add_method(Page& page, const StudyResult& result);

}  // namespace wortkern
