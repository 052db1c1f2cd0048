#pragma once

#include <optional>
#include <string>
#include <vector>

#include "wortkern/study/trials.hpp"

namespace wortkern {

/// A study whose cells can be run apart, in other processes too: the same input gives the same cells in each.
class SplitStudy {
 public:
  /// Deals the folds, annotates, and plans the cells.
  SplitStudy(Corpus corpus, std::optional<Corpus> test, StudyOptions options);

  std::size_t cell_count() const { return result_.cells.size(); }
  /// What `finish` needs of the cell. Threads may call it at once.
  std::string run_cell(std::size_t cell) const;
  /// Takes what `run_cell` gave for each cell, or nothing, and then runs all itself.
  StudyResult finish(const std::vector<std::string>& cells) const;

 private:
  StudyDesign design_;
  std::optional<Corpus> test_;
  StudyOptions options_;
  bool is_plain_ = false;
  StudyResult result_;
  std::vector<Trial> trials_;
};

}  // namespace wortkern
