#include "wortkern/explore/clustering.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "wortkern/base/error.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/corpus/classes.hpp"

namespace wortkern {
namespace {

constexpr std::size_t kMostSuggested = 12;
constexpr std::size_t kManyTexts = 3000;
constexpr std::size_t kTypical = 3;

/// How much more similarity lies within the clusters than chance would put there, as a share of the variance of each
/// pair. Unlike the loss of k-means, it falls again once a natural cluster is cut.
double modularity(const CentredProducts& centred, const Clusters& clusters, std::size_t k) {
  const Vectors members = indicators(clusters, k);
  const Vectors sums = centred.times(members);
  double within = 0;
  for (std::size_t c = 0; c < k; ++c) within += dot(members[c], sums[c], clusters.size());
  return centred.total_variance() > 0 ? within / (centred.total_variance() * static_cast<double>(clusters.size())) : 0;
}

void find_typical(const Corpus& corpus, const KernelProducts& kernel, Clustering& result) {
  const Clusters& own = result.of_document;
  const Vectors sums = kernel.times(indicators(own, result.clusters.size()));
  std::vector<std::size_t> order(own.size());
  std::iota(order.begin(), order.end(), 0);
  // An empty text lies at the origin, which is near every centre of very different texts.
  std::ranges::stable_sort(order, {}, [&](std::size_t i) {
    const float self = kernel.diagonal()[i];
    return std::pair(self == 0, self - 2 * sums[own[i]][i] / static_cast<float>(result.clusters[own[i]].size));
  });
  for (const std::size_t i : order) {
    std::vector<std::size_t>& typical = result.clusters[own[i]].typical;
    const std::string& text = corpus.documents[i].text;
    const auto repeats = [&](std::size_t other) { return !text.empty() && corpus.documents[other].text == text; };
    if (typical.size() < kTypical && std::ranges::none_of(typical, repeats)) typical.push_back(i);
  }
}

void compare_with_labels(const Corpus& corpus, Clustering& result) {
  Classes classes;
  const std::vector<std::uint32_t> numbers = classes.number(corpus);
  Clusters clusters;
  std::vector<std::uint32_t> labels;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::size_t> counts;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (corpus.documents[i].label.empty()) continue;
    ++counts[{clusters.emplace_back(result.of_document[i]), labels.emplace_back(numbers[i])}];
  }
  if (labels.empty() || classes.names().size() > kMostClusters) return;
  result.agreement = cluster_agreement(clusters, labels);
  for (const auto& [place, count] : counts)
    result.clusters[place.first].labels.emplace_back(classes.names()[place.second], count);
  for (Clustering::Cluster& cluster : result.clusters)
    std::ranges::stable_sort(cluster.labels, std::greater(), [](const auto& entry) { return entry.second; });
}

}  // namespace

ClusterMethod parse_cluster_method(std::string_view name) {
  if (name == "kmeans" || name == "k-means") return ClusterMethod::kKMeans;
  if (name == "spectral") return ClusterMethod::kSpectral;
  throw UsageError(fmt::format("--method takes kmeans or spectral, not '{}'", name));
}

std::string_view method_name(ClusterMethod method) { return method == ClusterMethod::kKMeans ? "kmeans" : "spectral"; }

SimilarityGraph make_graph(const Corpus& corpus, const KernelSpace& space, double damping, std::string_view remedy) {
  if (space.kernel->has_negative_values()) {
    throw InputError(
        corpus.source, 0,
        fmt::format("this method needs similarities of at least 0; use {}, or a kernel such as gaussian", remedy));
  }
  return {*space.kernel, damping < 0 ? (space.options.reads_texts() ? 1 : 0) : damping};
}

Clustering cluster_documents(const Corpus& corpus, const KernelSpace& space, const ClusterOptions& options) {
  const KernelProducts& kernel = *space.kernel;
  if (options.k > kMostClusters) throw UsageError(fmt::format("-k may be at most {}", kMostClusters));
  const std::size_t most = count_distinct(kernel, options.k > 0 ? options.k : kMostSuggested);
  if (const std::size_t needed = options.k > 0 ? options.k : 2; most < needed) {
    throw InputError(
        corpus.source, 0,
        fmt::format("{} clusters are too many, as this kernel finds only {}; lower -k, or take a finer kernel", needed,
                    counted(most, "distinct text")));
  }
  std::optional<Eigenpairs> pairs;
  if (options.method == ClusterMethod::kSpectral)
    pairs = make_graph(corpus, space, options.damping, "--method kmeans").eigenpairs(most);
  const auto cluster = [&](std::size_t k, const KMeansOptions& kmeans) {
    return pairs ? kernel_kmeans(spectral_points(*pairs, k), k, kmeans) : kernel_kmeans(kernel, k, kmeans);
  };

  Clustering result{options.method};
  std::size_t chosen = options.k;
  if (chosen == 0) {
    const CentredProducts centred(kernel);
    // Among many texts, runs end at much the same loss.
    const KMeansOptions trial{
        kernel.size() > kManyTexts ? std::min<std::size_t>(options.kmeans.restarts, 2) : options.kmeans.restarts,
        options.kmeans.seed};
    for (std::size_t k = 2; k <= most; ++k) result.modularities.push_back(modularity(centred, cluster(k, trial), k));
    chosen = 2 + (std::ranges::max_element(result.modularities) - result.modularities.begin());
  }
  result.of_document = cluster(chosen, options.kmeans);
  result.clusters.resize(std::ranges::max(result.of_document) + 1);
  for (const std::uint32_t own : result.of_document) ++result.clusters[own].size;
  find_typical(corpus, kernel, result);
  compare_with_labels(corpus, result);
  return result;
}

}  // namespace wortkern
