#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "wortkern/formats/result_table.hpp"
#include "wortkern/words/evaluation.hpp"

namespace wortkern {

struct WordSummary {
  std::size_t folds = 0;  ///< that were held out
  std::size_t of_folds = 0;
  Answered held_out;  ///< empty unless it was cross-validated
  std::optional<Answered> test;
  std::vector<std::pair<std::size_t, WordScore>> curve;  ///< by the number of training words
};

/// Scores, confusions and feature weights.
std::string summary_text(const WordModel& model, const WordSummary& summary);
std::string summary_json(const WordModel& model, const WordSummary& summary);

/// A row for each word, with so many `nearest` words of the model's list.
ResultTable answers_table(const WordModel& model, const Answered& answered, std::size_t nearest);

}  // namespace wortkern
