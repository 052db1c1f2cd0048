#include "wortkern/explore/ranking.hpp"

#include <algorithm>

#include "wortkern/base/error.hpp"
#include "wortkern/explore/clustering.hpp"

namespace wortkern {

std::vector<Ranked> rank_documents(const Corpus& corpus, const KernelSpace& space,
                                   std::span<const std::uint32_t> examples, const RankOptions& options) {
  const KernelProducts& kernel = *space.kernel;
  if (std::ranges::all_of(examples, [&](std::uint32_t i) { return kernel.diagonal()[i] == 0; }))
    throw InputError(corpus.source, 0, "this kernel finds nothing to count in the examples; give longer ones");
  Vectors weights(1, kernel.size());
  for (const std::uint32_t i : examples) weights[0][i] = 1.0F / static_cast<float>(examples.size());
  std::vector<float> scores;
  if (options.manifold) {
    scores = make_graph(corpus, space, options.damping, "--method closeness").closeness(examples, options.spread);
  } else {
    const Vectors means = kernel.times(weights);
    scores.assign(means[0], means[0] + kernel.size());
  }
  std::vector<Ranked> ranking;
  for (std::size_t i = 0; i < scores.size(); ++i) {
    if (weights[0][i] == 0) ranking.push_back({i, scores[i]});
  }
  std::ranges::stable_sort(ranking, std::greater(), &Ranked::score);
  return ranking;
}

}  // namespace wortkern
