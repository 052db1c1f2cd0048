#include "wortkern/explore/comparison.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "wortkern/base/error.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/classify/grouping.hpp"
#include "wortkern/corpus/classes.hpp"
#include "wortkern/corpus/merge.hpp"
#include "wortkern/explore/telling_patterns.hpp"
#include "wortkern/metrics/significance.hpp"

namespace wortkern {

TwoSides join_corpora(Corpus& first, Corpus second) {
  TwoSides sides{{first.source, second.source}, std::vector<std::uint32_t>(first.documents.size(), 0)};
  sides.of_document.resize(first.documents.size() + second.documents.size(), 1);
  if (first.annotation.tokens.empty() || second.annotation.tokens.empty()) {
    first.drop_annotation();
    second.drop_annotation();
  }
  for (Document& document : first.documents) document.line = 0;
  first.source += " and " + second.source;
  append_corpus(std::move(second), first);
  return sides;
}

TwoSides split_by_label(const Corpus& corpus) {
  Classes classes;
  TwoSides sides{.of_document = classes.number(corpus)};
  const std::vector<std::string>& names = classes.names();
  if (names.size() != 2 || std::ranges::count(names, "") > 0) {
    throw InputError(
        corpus.source, 0,
        fmt::format("name a second corpus, or give each text one of just two labels, which --where label=A,B "
                    "can pick; found {}",
                    names.size() == 1 && names[0].empty() ? "none" : listed(names)));
  }
  sides.names = {names[0], names[1]};
  return sides;
}

void separate_groups(Corpus& corpus, const TwoSides& sides) {
  for (std::size_t i = 0; i < corpus.documents.size(); ++i) {
    if (std::string& group = corpus.documents[i].group; !group.empty()) group += std::to_string(sides.of_document[i]);
  }
}

CorpusComparison compare_sides(const Corpus& corpus, const KernelSpace& space, const TwoSides& sides,
                               std::size_t permutations, std::uint64_t seed) {
  CorpusComparison result{.names = sides.names, .permutations = permutations};
  for (const std::uint32_t side : sides.of_document) ++result.sizes.at(side);
  for (const std::size_t side : {0, 1}) {
    if (result.sizes.at(side) < 2)
      throw InputError(sides.names.at(side), 0,
                       "it takes at least two texts on each side; --rows sentence cuts long ones up");
  }
  result.test = test_two_samples(*space.kernel, sides.of_document, named_groups(corpus), permutations, seed);
  if (result.test.least_p > kSignificant) {
    result.notes.push_back(
        fmt::format("With {} and {}, p cannot fall below about {:.2g}, however much the texts differ.",
                    counted(result.test.groups, result.test.groups < corpus.documents.size() ? "group" : "text"),
                    counted(permutations, "permutation"), result.test.least_p));
  }
  result.patterns = telling_patterns(corpus, sides.of_document, space.options, seed, result.notes);
  return result;
}

}  // namespace wortkern
