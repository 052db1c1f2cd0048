#include "wortkern/classify/setting.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/numbers.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/formats/text_file.hpp"

namespace wortkern {
namespace {

std::string layer_list(const std::vector<WeightedLayer>& layers) {
  std::string list;
  for (const auto [layer, weight] : layers) {
    list += fmt::format("{}{}", list.empty() ? "" : ",", layer_name(layer));
    if (weight != 1) list += fmt::format("={:g}", weight);
  }
  return list;
}

Setting with_unit_sum(Setting setting) {
  double sum = 0;
  for (const Setting::Term& term : setting.terms) sum += term.weight;
  for (Setting::Term& term : setting.terms) term.weight /= sum;
  return setting;
}

/// The smaller a layer's alphabet, the longer its telling sequences.
std::size_t longest_ngram(Layer layer, const Matching& matching) {
  if (layer == Layer::kChars || matching.spell_out || is_tree_layer(layer)) return 6;
  return layer <= Layer::kLemmas ? 2 : 3;
}

}  // namespace

WeightedLayer parse_weighted_layer(std::string_view text) {
  const bool has_weight = text.find('=') != std::string_view::npos;
  const Layer layer = parse_layer(trim(take_until(text, '=')));
  const double weight = has_weight ? parse_number(trim(text)).value_or(0) : 1;
  if (weight < 1e-6 || weight > 1e6)
    throw UsageError(fmt::format("a layer's weight is a number above 0, not '{}'", text));
  return {layer, weight};
}

std::vector<Layer> Setting::layers() const {
  std::vector<Layer> layers;
  for (const Term& term : terms) {
    if (std::ranges::count(layers, term.layer) == 0) layers.push_back(term.layer);
  }
  return layers;
}

Setting kernel_setting(const std::vector<WeightedLayer>& layers, const Kernel& kernel) {
  if (layers.size() > 1 && !is_substring_kernel(kernel.kind)) {
    throw UsageError(to_string(kernel) + " goes with one layer; only substring kernels can be summed over several");
  }
  Setting setting{.name = fmt::format("--layer {} --kernel {}", layer_list(layers), to_string(kernel))};
  for (const auto [layer, weight] : layers) setting.terms.push_back({layer, kernel, weight});
  return with_unit_sum(std::move(setting));
}

Setting contrast_setting(const std::vector<WeightedLayer>& layers, const Matching& matching) {
  Setting setting{.supervised = true, .name = "--layer " + layer_list(layers)};
  for (const auto [layer, weight] : layers) {
    const std::size_t longest = longest_ngram(layer, matching);
    for (std::size_t length = 1; length <= longest; ++length) {
      const Kernel kernel{.kind = KernelKind::kSpectrum, .length = length, .counts = Counts::kLog, .idf = true};
      setting.terms.push_back({layer, kernel, weight / static_cast<double>(longest)});
    }
  }
  return with_unit_sum(std::move(setting));
}

std::vector<std::vector<WeightedLayer>> usual_sums() {
  using enum Layer;
  return {{{kChars}, {kTokens, 0.25}}, {{kChars}, {kLemmas, 0.25}, {kPos, 0.2}, {kMorph, 0.1}, {kRelations, 0.1}}};
}

std::vector<double> usual_costs(const Setting& setting, std::size_t texts) {
  if (setting.supervised) return {1, 3, 10};
  // Among many texts, a hard margin takes longest and does not win.
  return texts > 20'000 ? std::vector{0.1, 1.0, 10.0} : std::vector{0.1, 1.0, 10.0, 100.0};
}

void EncodedTexts::add(Layer layer, LayerEncoder& encoder, const Corpus& corpus) {
  const auto encoded = std::make_shared<EncodedLayer>();
  encoder.append(corpus, *encoded);
  layers[layer] = encoded;
}

}  // namespace wortkern
