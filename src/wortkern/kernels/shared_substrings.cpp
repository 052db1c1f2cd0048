#include "wortkern/kernels/shared_substrings.hpp"

#include <algorithm>
#include <queue>
#include <tuple>

#include "wortkern/base/error.hpp"
#include "wortkern/kernels/length_weights.hpp"
#include "wortkern/kernels/suffix_tree_walk.hpp"

namespace wortkern {
namespace {

/// Substrings with the same counts in the pair: the prefixes of `symbols` from length `shortest` on.
struct Run {
  std::span<const Symbol> symbols;
  std::size_t shortest;
  std::uint32_t first_count;
  std::uint32_t second_count;
  double weight;  ///< apart from the length's
};

std::uint32_t count_in(std::span<const DocumentCount> counts, std::size_t document) {
  const auto entry = std::ranges::find(counts, document, &DocumentCount::document);
  return entry == counts.end() ? 0 : entry->count;
}

std::vector<Run> shared_runs(LayerKernels& layer, const Kernel& kernel, const GramRequest& request) {
  const SubstringIndex& index = layer.index_for(kernel);
  const CountWeights weights(kernel, request.reference);
  std::vector<Run> runs;
  const auto add = [&](std::span<const Symbol> symbols, std::size_t shortest, double weight,
                       std::span<const DocumentCount> counts) {
    const Run run{symbols, shortest, count_in(counts, request.rows.begin), count_in(counts, request.columns.begin),
                  weight * weights.rarity(counts)};
    if (run.first_count > 0 && run.second_count > 0 && weight > 0) runs.push_back(run);
  };

  if (kernel.kind == KernelKind::kDictionary) {
    const Dictionary& dictionary = layer.dictionary_for(kernel);
    CountMerger merger(index.document_count());
    for (std::size_t i = 0; i < dictionary.entries.size(); ++i) {
      const auto entry = dictionary.entries[i];
      add(entry, entry.size(), dictionary.weights[i], count_occurrences(index, entry, merger));
    }
    return runs;
  }

  const LengthWeights lengths(kernel);
  SuffixTreeWalk walk(index, {0, index.size()}, lengths.longest());
  const auto on_node = [&](const SuffixNode& node) {
    const std::size_t shortest = std::max<std::size_t>(node.parent_depth + 1, lengths.shortest());
    const std::size_t longest = std::min<std::size_t>(node.depth, lengths.longest());
    if (shortest > longest) return;
    const DocumentCount once{index.document(node.first_rank), 1};
    const auto suffix = layer.sequences()[once.document].last(index.length(node.first_rank));
    add(suffix.first(longest), shortest, 1, node.first_rank == node.last_rank ? std::span(&once, 1) : walk.counts());
  };
  while (!walk.done()) walk.step(on_node, on_node);
  return runs;
}

}  // namespace

SharedSubstrings shared_substrings(LayerKernels& layer, const Kernel& kernel, const GramRequest& request,
                                   std::size_t most) {
  if (!is_substring_kernel(kernel.kind)) throw UsageError("--pair goes only with substring kernels, such as spectrum");
  const std::vector<Run> runs = shared_runs(layer, kernel, request);
  const LengthWeights lengths(kernel);
  const CountWeights counts(kernel, request.reference);
  const auto product = [&](const Run& run) { return counts.value(run.first_count) * counts.value(run.second_count); };
  const auto weight = [&](const Run& run, std::size_t length) { return run.weight * lengths.sum(length - 1, length); };

  // Weights rise or fall steadily with length, so each run offers its substrings from its heavier end.
  using Offer = std::tuple<double, std::size_t, std::size_t>;  // minus the contribution, length, run
  std::priority_queue<Offer, std::vector<Offer>, std::greater<>> offers;
  const auto offer = [&](std::size_t run, std::size_t length) {
    if (length < runs[run].shortest || length > runs[run].symbols.size()) return;
    offers.emplace(-product(runs[run]) * weight(runs[run], length), length, run);
  };
  const bool rising = kernel.kind == KernelKind::kLength;
  SharedSubstrings shared{.value = layer.gram<double>(kernel, request).values[0][0]};
  double total = 0;
  for (std::size_t i = 0; i < runs.size(); ++i) {
    const Run& run = runs[i];
    total += product(run) * run.weight * lengths.sum(run.shortest - 1, run.symbols.size());
    shared.count += run.symbols.size() - run.shortest + 1;
    offer(i, rising ? run.symbols.size() : run.shortest);
  }
  while (!offers.empty() && shared.largest.size() < most) {
    const auto [negated, length, i] = offers.top();
    offers.pop();
    const Run& run = runs[i];
    shared.largest.push_back({layer.encoder().spell(run.symbols.first(length)), length, run.first_count,
                              run.second_count, weight(run, length), -negated * (shared.value / total)});
    offer(i, rising ? length - 1 : length + 1);
  }
  return shared;
}

}  // namespace wortkern
