#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "wortkern/learn/similarity_graph.hpp"
#include "wortkern/metrics/cluster_agreement.hpp"
#include "wortkern/space/kernel_space.hpp"
#include "wortkern/study/patterns/pattern.hpp"

namespace wortkern {

enum class ClusterMethod : std::uint8_t { kKMeans, kSpectral };

/// Throws UsageError.
ClusterMethod parse_cluster_method(std::string_view name);
std::string_view method_name(ClusterMethod method);

inline constexpr std::size_t kMostClusters = 1000;

struct ClusterOptions {
  std::size_t k = 0;  ///< 0 has it suggested
  ClusterMethod method = ClusterMethod::kKMeans;
  KMeansOptions kmeans;
  double damping = -1;  ///< as for SimilarityGraph; below 0 it is 1 for texts and else 0
};

struct Clustering {
  struct Cluster {
    std::size_t size = 0;
    std::vector<std::size_t> typical;                         ///< documents, the nearest to the centre first
    std::vector<std::pair<std::string, std::size_t>> labels;  ///< with their counts, the most frequent first
  };

  ClusterMethod method;
  Clusters of_document;
  std::vector<Cluster> clusters;
  std::vector<double> modularities;  ///< if k was suggested: for 2 clusters, for 3, and so on
  std::optional<ClusterAgreement> agreement;
  std::vector<Pattern> patterns;  ///< not filled in by `cluster_documents`
};

/// A `damping` below 0 picks the usual one. Throws InputError, which names the `remedy`, if a similarity is negative.
SimilarityGraph make_graph(const Corpus& corpus, const KernelSpace& space, double damping, std::string_view remedy);

/// Throws InputError if the kernel tells fewer than k documents apart.
Clustering cluster_documents(const Corpus& corpus, const KernelSpace& space, const ClusterOptions& options);

/// For spectral clustering under a Gaussian or Laplacian kernel whose S is open: the S that gives the tightest clusters
/// in a sample, as in kernlab. Other options come back as they are.
SpaceOptions with_fitting_width(const Corpus& corpus, SpaceOptions space, const ClusterOptions& options);

struct SweepRow {
  SpaceOptions setting;
  ClusterMethod method;
  std::optional<ClusterAgreement> agreement;
  double kernel_seconds;
  double seconds;
};

/// Both methods with the usual kernels and lengths on the layer, or on characters and words.
/// A k of 0 stands for the number of labels, or else the suggestion under the first kernel.
std::vector<SweepRow> sweep_clusterings(Corpus& corpus, const SpaceOptions& base, std::optional<Layer> layer,
                                        ClusterOptions options, std::vector<std::string>& notes);

}  // namespace wortkern
