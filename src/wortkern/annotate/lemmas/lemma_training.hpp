#pragma once

#include <vector>

#include "wortkern/annotate/lemmas/lemma_evidence.hpp"
#include "wortkern/annotate/lemmas/lemma_model.hpp"

namespace wortkern {

/// Without word lists the treebanks are taken at their word. With them, a treebank's lemma is one vote among others.
LemmaModel train_lemma_model(const std::vector<LemmaSample>& samples, const ListedLemmas& listed);

}  // namespace wortkern
