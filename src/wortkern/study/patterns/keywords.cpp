#include <algorithm>
#include <utility>

#include "wortkern/kernels/layer_encoder.hpp"
#include "wortkern/metrics/significance.hpp"
#include "wortkern/study/patterns/patterns.hpp"

namespace wortkern {

std::vector<Keyword> find_keywords(const StudyDesign& design, const Matching& matching) {
  constexpr std::size_t kPerClass = 20;
  Matching whole_words = matching;
  whole_words.spell_out = false;
  LayerEncoder encoder(Layer::kTokens, whole_words);
  EncodedLayer encoded;
  encoder.append(design.corpus, encoded);
  const Sequences& texts = encoded.sequences;
  std::vector<std::size_t> totals(texts.symbols.empty() ? 0 : std::ranges::max(texts.symbols) + 1);
  for (const Symbol word : texts.symbols) ++totals[word];

  std::vector<Keyword> keywords;
  for (std::uint32_t label = 0; label < design.task.classes; ++label) {
    std::vector<std::size_t> counts(totals.size());
    std::size_t inside = 0;
    for (std::size_t i = 0; i < texts.size(); ++i) {
      if (design.task.labels[i] != label) continue;
      for (const Symbol word : texts[i]) ++counts[word];
      inside += texts[i].size();
    }
    const Sides size{static_cast<double>(inside), static_cast<double>(texts.symbols.size() - inside)};
    std::vector<Keyword> own;
    for (Symbol word = 0; word < totals.size(); ++word) {
      const Sides count{static_cast<double>(counts[word]), static_cast<double>(totals[word] - counts[word])};
      if (counts[word] < 2 || log_ratio(count, size) <= 0) continue;
      own.push_back({label, encoder.spell({&word, 1}), counts[word], totals[word] - counts[word],
                     log_ratio(count, size), log_likelihood(count, size)});
    }
    std::ranges::stable_sort(own, std::greater(), &Keyword::log_likelihood);
    own.resize(std::min(own.size(), kPerClass));
    keywords.insert(keywords.end(), own.begin(), own.end());
  }
  return keywords;
}

}  // namespace wortkern
