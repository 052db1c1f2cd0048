#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "wortkern/base/numbers.hpp"
#include "wortkern/classify/grouping.hpp"
#include "wortkern/classify/labelled_texts.hpp"
#include "wortkern/corpus/merge.hpp"
#include "wortkern/explore/clustering.hpp"

namespace wortkern {
namespace {

/// The mean squared length of the cluster's centre of each point: 1 at best. Under too narrow a kernel, stray items
/// make perfect clusters, so these score 0.
double tightness(const KernelProducts& kernel, std::size_t k, const KMeansOptions& options) {
  const PointProducts points = spectral_points(SimilarityGraph(kernel, 0).eigenpairs(k), k);
  const Clusters clusters = kernel_kmeans(points, k, options);
  const std::vector<std::size_t> sizes = set_sizes(clusters);
  if (5 * k * std::ranges::min(sizes) < clusters.size()) return 0;
  const Vectors sums = points.times(indicators(clusters, k));
  double sum = 0;
  for (std::size_t i = 0; i < clusters.size(); ++i)
    sum += sums[clusters[i]][i] / static_cast<double>(sizes[clusters[i]]);
  return sum / static_cast<double>(clusters.size());
}

}  // namespace

SpaceOptions with_fitting_width(const Corpus& corpus, SpaceOptions space, const ClusterOptions& options) {
  constexpr std::size_t kSample = 400;
  constexpr std::size_t kWidths = 12;
  const std::size_t k = std::max<std::size_t>(options.k, 2);
  const std::size_t size = std::min(corpus.documents.size(), kSample);
  const bool is_open = !space.columns.empty() && space.vector_kernel.kind >= VectorKernel::Kind::kGaussian &&
                       space.vector_kernel.parameter == 0;
  if (!is_open || options.method != ClusterMethod::kSpectral || 3 * k > size) return space;
  Corpus sample =
      copy_documents(corpus, stratified_sample(Clusters(corpus.documents.size()), size, options.kmeans.seed));
  std::vector trials(kWidths, make_space(sample, nullptr, space).options);
  std::vector<double> scores(kWidths);
  parallel_for(kWidths, [&](std::size_t i) {
    double& sigma = trials[i].vector_kernel.parameter;
    sigma = parse_number(fmt::format("{:.3g}", sigma * std::exp2(i))).value_or(sigma);
    scores[i] = tightness(*make_space(sample, nullptr, trials[i]).kernel, k, options.kmeans);
  });
  const double best = std::ranges::max(scores);
  return trials[std::ranges::find_if(scores, [&](double score) { return score >= best - 0.002; }) - scores.begin()];
}

}  // namespace wortkern
