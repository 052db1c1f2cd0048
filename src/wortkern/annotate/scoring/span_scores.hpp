#pragma once

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "wortkern/annotate/scoring/score.hpp"
#include "wortkern/annotate/scoring/scored_text.hpp"

// Scores of what covers stretches of the text. They do not depend on how the stretches are cut into tokens.
namespace wortkern {

/// An item that occurs twice counts twice.
template <class Item>
Score score_items(std::string name, std::vector<Item> gold, std::vector<Item> system) {
  std::sort(gold.begin(), gold.end());
  std::sort(system.begin(), system.end());
  std::vector<Item> shared;
  std::set_intersection(gold.begin(), gold.end(), system.begin(), system.end(), std::back_inserter(shared));
  return {std::move(name), gold.size(), system.size(), shared.size()};
}

Score score_spans(std::string name, const std::vector<Span>& gold, const std::vector<Span>& system);

/// "Entities", then "Entities PER" and so on for the types of `gold`; nothing if it has none.
void add_entity_scores(const ScoredText& gold, const ScoredText& system, std::vector<Score>& scores);

/// "Phrases", unless `gold` has none.
void add_phrase_score(const ScoredText& gold, const ScoredText& system, std::vector<Score>& scores);

}  // namespace wortkern
