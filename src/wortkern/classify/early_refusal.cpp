#include "wortkern/classify/early_refusal.hpp"

#include <algorithm>

#include "wortkern/chain/least_tokens.hpp"
#include "wortkern/classify/features/feature_map.hpp"
#include "wortkern/classify/learner.hpp"

namespace wortkern {

void require_memory_before_annotation(const Corpus& corpus, const std::vector<Setting>& settings,
                                      const LearningOptions& options) {
  constexpr std::size_t kAmpleBytesPerCharacter = 500;
  std::size_t characters = 0;
  for (const Document& document : corpus.documents) characters += document.text.size();
  if (kAmpleBytesPerCharacter * characters <= options.memory) return;

  // Annotation that is there may have gaps, and --remove may leave nothing of a token.
  const bool keeps_all_words = corpus.annotation.tokens.empty() && options.matching.remove.empty();
  const std::size_t words = keeps_all_words ? least_tokens(corpus) : 0;
  const std::size_t texts = corpus.documents.size();
  CorpusLayers layers(corpus, options.matching);
  std::size_t most = 0;
  for (const Setting& setting : settings) {
    const Setting::Term& first = setting.terms.front();
    if (!is_substring_kernel(first.kernel.kind)) continue;  // its rows can be computed as they are needed
    std::size_t bytes = 0;
    for (const auto& [layer, kernel, weight] : setting.terms) {
      if (layer == Layer::kChars) {
        bytes += FeatureMap::bytes_for(kernel, layers[layer].sequences());
      } else if (!is_sense_layer(layer)) {
        bytes += words * FeatureMap::bytes_per_symbol(kernel);
      }
    }
    if (may_use_matrix(setting, texts)) {
      const std::size_t index = first.layer == Layer::kChars ? layers[first.layer].working_bytes() : 0;
      bytes = std::min(bytes, sizeof(float) * texts * texts + index);
    }
    most = std::max(most, bytes);
  }
  require_learning_memory(corpus, most, options.memory);
}

}  // namespace wortkern
