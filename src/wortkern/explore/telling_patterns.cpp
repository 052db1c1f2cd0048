#include "wortkern/explore/telling_patterns.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "wortkern/base/wording.hpp"
#include "wortkern/classify/grouping.hpp"
#include "wortkern/classify/labelled_texts.hpp"
#include "wortkern/corpus/merge.hpp"
#include "wortkern/metrics/groups.hpp"
#include "wortkern/study/patterns/patterns.hpp"

namespace wortkern {

std::vector<Pattern> telling_patterns(const Corpus& corpus, std::span<const std::uint32_t> sets,
                                      const SpaceOptions& options, std::uint64_t seed,
                                      std::vector<std::string>& notes) {
  constexpr std::size_t kMostTexts = 20'000;
  constexpr std::size_t kMostSets = 100;
  const std::size_t count = count_numbered(sets);
  if (count < 2 || std::ranges::all_of(corpus.documents, &std::string::empty, &Document::text)) return {};
  if (count > kMostSets) {
    notes.push_back(fmt::format("Patterns are listed for at most {} clusters.", kMostSets));
    return {};
  }
  const auto picks = stratified_sample({sets.begin(), sets.end()}, std::min(sets.size(), kMostTexts), seed);
  if (picks.size() < sets.size())
    notes.push_back(fmt::format("Patterns are counted in a sample of {}.", counted(picks.size(), "text")));
  StudyDesign design{.corpus = copy_documents(corpus, picks)};
  SymbolTable known;
  design.task = {.classes = count,
                 .weights = std::vector<double>(picks.size(), 1),
                 .groups = join(equal_texts(design.corpus, known), named_groups(design.corpus)),
                 .seed = seed};
  for (const std::size_t i : picks) design.task.labels.push_back(sets[i]);
  return find_patterns(design, options.layer, options.matching, options.memory / 4);
}

}  // namespace wortkern
