#include "wortkern/classify/labelled_texts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/random.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/corpus/classes.hpp"

namespace wortkern {

void check_class_count(const Corpus& corpus, const std::vector<std::string>& names) {
  if (names.empty()) throw InputError(corpus.source, 0, "there are no labelled texts");
  if (names.size() == 1) {
    throw InputError(corpus.source, 0,
                     fmt::format("there is only one class, '{}', and it takes at least two. Add texts of another "
                                 "class, or name another column with --label",
                                 names[0]));
  }
  if (names.size() > kMostClasses) {
    throw InputError(corpus.source, 0,
                     fmt::format("there are {}, and the limit is {}; is --label the right column?",
                                 counted(names.size(), "class", "classes"), kMostClasses));
  }
}

std::vector<std::size_t> stratified_sample(const std::vector<std::uint32_t>& labels, std::size_t size,
                                           std::uint64_t seed) {
  std::vector<std::size_t> order(labels.size());
  std::iota(order.begin(), order.end(), 0);
  Random(seed).shuffle(order);
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return labels[i]; });
  std::vector<std::size_t> kept;
  for (std::size_t i = 0; i < size; ++i) kept.push_back(order[i * labels.size() / size]);
  std::ranges::sort(kept);
  return kept;
}

void keep_documents(Corpus& corpus, const std::vector<std::size_t>& indices) {
  std::vector<Document> kept;
  kept.reserve(indices.size());
  for (const std::size_t i : indices) kept.push_back(std::move(corpus.documents[i]));
  corpus.documents = std::move(kept);
}

void take_sample(Corpus& corpus, std::size_t sample, std::uint64_t seed) {
  const std::size_t total = corpus.documents.size();
  if (sample == 0 || sample >= total) return;
  keep_documents(corpus, stratified_sample(Classes().number(corpus), sample, seed));
  corpus.notes.push_back(fmt::format("Took a random sample of {} of the {}, in the classes' proportions.",
                                     with_commas(sample), counted(total, "text")));
}

}  // namespace wortkern
