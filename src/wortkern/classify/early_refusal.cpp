#include "wortkern/classify/early_refusal.hpp"

#include "wortkern/classify/learner.hpp"

namespace wortkern {

void require_memory_for_characters(const Corpus& corpus, Setting setting, const LearningOptions& options) {
  constexpr std::size_t kAmpleBytesPerCharacter = 200;
  std::erase_if(setting.terms, [](const Setting::Term& term) { return term.layer != Layer::kChars; });
  std::size_t bytes = 0;
  for (const Document& document : corpus.documents) bytes += document.text.size();
  if (setting.terms.empty() || kAmpleBytesPerCharacter * bytes <= options.memory) return;
  CorpusLayers layers(corpus, options.matching);
  plan_learning(layers, setting, options.memory);
}

}  // namespace wortkern
