#include "wortkern/kernels/layer.hpp"

#include <fmt/core.h>

#include <array>

#include "wortkern/base/error.hpp"
#include "wortkern/base/suggestion.hpp"
#include "wortkern/base/wording.hpp"

namespace wortkern {
namespace {

constexpr auto kNames = std::to_array<std::string_view>(
    {"chars", "tokens", "stems", "lemmas", "pos", "upos", "morph", "relations", "entities", "function-words", "senses",
     "tree", "tree-relations", "tree-tokens", "tree-lemmas", "tree-senses", "phrases", "phrase-shapes"});

}  // namespace

std::vector<Layer> all_layers() {
  std::vector<Layer> layers;
  for (std::size_t i = 0; i < kNames.size(); ++i) layers.push_back(static_cast<Layer>(i));
  return layers;
}

std::string_view layer_name(Layer layer) { return kNames[static_cast<std::size_t>(layer)]; }

Layer parse_layer(std::string_view name) {
  for (const Layer layer : all_layers()) {
    if (layer_name(layer) == name) return layer;
  }
  const std::vector<std::string> names(kNames.begin(), kNames.end());
  throw UsageError(
      fmt::format("unknown layer '{}'{}; the layers are {}", name, suggestion(name, names), listed(names)));
}

}  // namespace wortkern
