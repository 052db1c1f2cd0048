#include "cli/training_memory.hpp"

#include <algorithm>
#include <filesystem>
#include <string>
#include <utility>

#include "wortkern/annotate/network/examples.hpp"
#include "wortkern/base/memory_need.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/formats/byte_source.hpp"
#include "wortkern/formats/read_corpus.hpp"

namespace wortkern {
namespace {

std::size_t least_bytes_per_word(TagMethod method) {
  if (method == TagMethod::kMaxent) return 350;
  if (method == TagMethod::kBrill) return 80;
  return method == TagMethod::kMemory ? 40 : 0;
}

std::size_t count_conllu_words(const std::filesystem::path& path) {
  ByteSource source = ByteSource::open_stream(path);
  std::string block(std::size_t{1} << 16U, '\0');
  std::size_t words = 0;
  char last = '\n';
  while (const std::size_t size = source.read(block.data(), block.size())) {
    for (const char c : std::string_view(block.data(), size))
      words += std::exchange(last, c) == '\n' && c >= '1' && c <= '9' ? 1 : 0;
  }
  return words;
}

std::size_t recurrent_weights(const TrainingOptions& network) {
  const NetworkDesign design{.cells = static_cast<std::uint32_t>(network.cells)};
  std::size_t weights = 0;
  for (std::size_t layer = 0; layer < network.layers; ++layer)
    weights += (design.inputs_of(layer) + design.cells) * 3 * design.width();
  return weights;
}

}  // namespace

void require_tagger_memory(const Corpus& treebank, TagColumn column, std::size_t words, const TaggerOptions& options,
                           std::size_t memory) {
  const Annotation& annotation = treebank.annotation;
  std::size_t learned = 0;
  for (const Sentence& sentence : annotation.sentences) {
    if (sentence.tokens.begin < words && std::ranges::count(annotation.tokens_of(sentence), 0, column) == 0)
      learned += sentence.tokens.size();
  }
  std::size_t per_word = 0;
  for (const TagMethod method : is_ensemble(options.method) ? options.members : std::vector{options.method})
    per_word = std::max(per_word, least_bytes_per_word(method));
  require_memory(treebank.source, "learning from " + counted(learned, "word"),
                 sizeof(Token) * annotation.tokens.size() + per_word * learned, memory,
                 per_word > 0 ? "take a part with --words N, use --method hmm" : "give it a part of the file");
}

void require_model_memory(const ModelRecipe& recipe, std::size_t memory) {
  // Each weight, its transpose, two gradients and Adam's two means.
  constexpr std::size_t kBytesPerWeight = 6 * sizeof(float);
  // Counting takes a pass over a file, which one far smaller than the memory is not worth.
  constexpr std::size_t kAmpleBytesPerByte = 100;
  const bool trains_network = recipe.network_from.empty();
  const std::size_t for_network = trains_network ? kBytesPerWeight * recurrent_weights(recipe.network) : 0;
  const std::string source = recipe.treebanks.front().string();
  require_memory(source, "a network of this size", for_network, memory, "lower --cells or --depth");
  std::size_t bytes = 0;
  std::vector<std::filesystem::path> countable;
  for (const std::filesystem::path& path : recipe.treebanks) {
    if (std::error_code ignored; std::filesystem::is_regular_file(path, ignored) && is_conllu_file(path, {}))
      bytes += std::filesystem::file_size(countable.emplace_back(path));
  }
  if (for_network + kAmpleBytesPerByte * bytes <= memory) return;
  std::size_t words = 0;
  for (const std::filesystem::path& path : countable) words += count_conllu_words(path);
  const std::size_t per_word = sizeof(Token) + (trains_network ? sizeof(Examples::Word) : 0);
  require_memory(source, "learning from about " + counted(words, "word"), for_network + per_word * words, memory,
                 "give it fewer or smaller treebanks");
}

}  // namespace wortkern
