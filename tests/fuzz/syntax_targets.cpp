// What users type: search patterns, and the names of kernels.

#include "fuzz/samples.hpp"
#include "fuzz/targets.hpp"
#include "wortkern/kernels/kernel.hpp"
#include "wortkern/learn/vector_kernel.hpp"
#include "wortkern/search/concordance.hpp"
#include "wortkern/search/pattern.hpp"

namespace wortkern::fuzz {
namespace {

void search(std::string_view text, const SearchOptions& options) {
  const Corpus& corpus = sample_treebank();
  make_concordance(parse_search(text, options), parts_of(corpus), corpus.documents.size(), {0, 5});
}

void search_in_all_ways(std::string_view text) {
  for (const Layer layer : {Layer::kChars, Layer::kStems, Layer::kPos, Layer::kTree, Layer::kPhrases}) {
    refusal([&] { search(text, {.layer = layer, .language = "de"}); });
  }
  search(text, {.ignore_case = text.size() % 2 == 0});
}

void name_kernel(std::string_view text) {
  if (names_vector_kernel(text)) {
    to_string(parse_vector_kernel(text));
  } else {
    to_string(parse_kernel(text));
  }
}

}  // namespace

std::vector<Target> syntax_targets() {
  return {
      {"search",
       given({"der Hund", R"([pos="ART" & word!="d.*"] []{0,3} [lemma="Hund"]+ "bellt"?)", R"((S (NP ART "NN") VVFIN))",
              "(VVFIN nsubj (Hund ART))", nested("(S ", "NN", ")", 25)}),
       search_in_all_ways},
      {"kernel-name",
       given({"spectrum:4", "exponential:1.5", "partial-tree:0.4,0.4", "subsequence:3,0.5", "gaussian:0.5"}),
       name_kernel},
  };
}

}  // namespace wortkern::fuzz
