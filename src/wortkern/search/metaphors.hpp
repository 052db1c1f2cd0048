#pragma once

#include <set>
#include <string>
#include <vector>

#include "wortkern/corpus/corpus.hpp"
#include "wortkern/formats/result_table.hpp"
#include "wortkern/kernels/layer.hpp"

namespace wortkern {

/// Case-folded words, and pairs with a space between them.
using DeadMetaphors = std::set<std::string, std::less<>>;

/// One entry a line: a word, or a phrase whose first and last word make the pair, articles aside. Throws InputError.
DeadMetaphors read_dead_metaphors(const std::string& path, const std::string& encoding);

/// "X is a Y" and adjectives with their nouns, those whose fields lie farthest apart first. It annotates the corpus as
/// needed.
ResultTable find_metaphors(Corpus& corpus, const Matching& matching, const DeadMetaphors& dead,
                           std::vector<std::string>& notes);

}  // namespace wortkern
