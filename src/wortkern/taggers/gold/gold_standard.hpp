#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "wortkern/metrics/agreement.hpp"
#include "wortkern/taggers/gold/sheet.hpp"
#include "wortkern/taggers/tag_scores.hpp"

namespace wortkern {

struct ReviewOptions {
  std::string column;          ///< as `tag_column` takes it
  std::set<std::string> hard;  ///< tags that are never filled in
  std::set<std::string> tags;  ///< allowed beside those that the taggers use
  bool show_guesses = false;
};

struct Review {
  Sheet sheet;  ///< on the tokens of the first output
  std::size_t filled = 0;
  TagScore::Part on_gold;  ///< the filled tags that the gold sample has too
  TagConfusion confusion;  ///< of all taggers against the gold sample or, without one, of the others against the first
  std::vector<std::string> notes;
};

/// Fills in the tags on which all outputs agree.
Review prepare_review(const std::vector<Corpus>& outputs, const std::optional<Corpus>& gold,
                      const ReviewOptions& options);

struct Comparison {
  Agreement agreement;
  TagConfusion confusion;
  Sheet differences;  ///< with empty tags
};

/// Throws InputError unless both have the same tokens.
Comparison compare_sheets(const Sheet& first, const Sheet& second);

/// Gives `sheet` the decided tags. Throws InputError if a difference is left, or a decision has no token.
void settle(Sheet& sheet, const Sheet& differences, const Sheet& decisions);

/// Throws InputError if rows are missing.
Corpus sheet_to_corpus(const Sheet& sheet, TagColumn column);

}  // namespace wortkern
