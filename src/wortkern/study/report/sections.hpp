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
void add_classes(Page& page, const Confusion& confusion, const std::vector<std::string>& labels, std::string_view where,
                 const std::string& file_prefix);
/// Ten for each class, of the best single layer.
void add_top_patterns(Page& page, const StudyResult& result);
void add_all_patterns(Page& page, const StudyResult& result);
void add_layer_comparison(Page& page, const StudyResult& result);
void add_checks(Page& page, const StudyResult& result);
void add_breakdowns(Page& page, const StudyResult& result);
void add_doubts(Page& page, const StudyResult& result);

/// The checks that cast doubt on the finding, a sentence each.
std::vector<std::string> cautions(const StudyResult& result);
/// To paste into a paper.
std::string methods_paragraph(const StudyResult& result);
/// "top-patterns-2-spam". The number keeps names apart that differ only in what a file name must not hold.
std::string file_name(std::string_view kind, std::size_t number, std::string_view name);
std::string p_text(double p);

}  // namespace wortkern
