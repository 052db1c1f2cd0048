#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "wortkern/annotate/lemmas/lemma_model.hpp"
#include "wortkern/corpus/corpus.hpp"

// What treebanks and word lists say about lemmas, counted.
namespace wortkern {

/// Tokens that are the same in all of these.
struct LemmaSample {
  std::string form;
  std::string xpos;
  std::string upos;
  std::string features;
  std::string lemma;
  std::size_t count = 0;
};

/// Sorted, and only of tokens with a lemma.
std::vector<LemmaSample> count_lemmas(std::span<const Corpus> treebanks);

/// The lemmas of each form in each family.
using ListedLemmas = std::map<std::pair<std::string, Family>, std::vector<std::string>>;

/// Throws InputError for a missing column or cell.
ListedLemmas read_word_lists(std::span<const std::filesystem::path> paths);

}  // namespace wortkern
