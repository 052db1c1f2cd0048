// Kernel k-means (Dhillon, Guan and Kulis 2004) from k-means++ starts (Arthur and Vassilvitskii 2007). A run keeps the
// sum of each item's kernel values with each cluster. All runs advance together, so that one product serves them all,
// and that product is only with the items that have moved.
//
// A text is far more like itself than like any other, so under Lloyd's rule it stays wherever it starts. Hartigan's
// rule leaves the item out of its own cluster. As all items move at once it may overshoot; Lloyd's rule then ends the
// run.
#include "wortkern/learn/kmeans.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

#include "wortkern/base/random.hpp"

namespace wortkern {
namespace {

constexpr float kFar = std::numeric_limits<float>::max();
constexpr std::size_t kMostRounds = 300;

/// Each item's nearest among the centres chosen so far.
struct Nearest {
  explicit Nearest(std::size_t size) : distances(size, kFar), centres(size) {}

  void add_centre(std::span<const float> diagonal, std::size_t item, const float* row) {
    for (std::size_t i = 0; i < distances.size(); ++i) {
      const float own = diagonal[i] + diagonal[item];
      const float distance = own - 2 * row[i] > 2e-6F * own && i != item ? own - 2 * row[i] : 0;
      if (distance >= distances[i]) continue;
      distances[i] = distance;
      centres[i] = count;
    }
    ++count;
  }

  std::uint32_t draw(Random& random) const {
    double rest = random.fraction() * std::accumulate(distances.begin(), distances.end(), 0.0);
    std::uint32_t item = 0;
    while (item + 1 < distances.size() && (rest -= distances[item]) >= 0) ++item;
    return item;
  }

  std::vector<float> distances;  ///< squared
  Clusters centres;
  std::uint32_t count = 0;
};

std::vector<Clusters> draw_starts(const KernelProducts& kernel, std::size_t k, Range runs, std::uint64_t seed) {
  std::vector nearest(runs.size(), Nearest(kernel.size()));
  std::vector<Random> randoms;
  for (std::size_t run = runs.begin; run < runs.end; ++run) randoms.emplace_back(Random(seed).next() + run);
  std::vector<std::uint32_t> picks(runs.size());
  for (std::size_t centre = 0; centre < k; ++centre) {
    for (std::size_t run = 0; run < picks.size(); ++run) picks[run] = nearest[run].draw(randoms[run]);
    const Vectors rows = kernel.rows(picks);
    for (std::size_t run = 0; run < picks.size(); ++run)
      nearest[run].add_centre(kernel.diagonal(), picks[run], rows[run]);
  }
  std::vector<Clusters> starts;
  for (Nearest& each : nearest) starts.push_back(std::move(each.centres));
  return starts;
}

class Run {
 public:
  Run(std::span<const float> diagonal, std::size_t k, Clusters start)
      : diagonal_(diagonal),
        sums_(k, diagonal.size()),
        next_(std::move(start)),
        costs_(diagonal.begin(), diagonal.end()) {
    fill_empty_clusters();
  }

  bool is_done() const { return next_ == clusters_; }
  const Clusters& clusters() const { return clusters_; }
  /// The sum of squared distances to the centres, less a constant.
  double loss() const { return loss_; }

  void write_moves(Vectors& moves, std::size_t first) const {
    for (std::size_t i = 0; i < next_.size(); ++i) {
      moves[first + next_[i]][i] += 1;
      if (!clusters_.empty()) moves[first + clusters_[i]][i] -= 1;
    }
  }

  /// Takes the kernel's product with the moves, and plans the next ones.
  void advance(const Vectors& changes, std::size_t first) {
    clusters_ = next_;
    const std::size_t k = sums_.rows();
    for (std::size_t c = 0; c < k; ++c)
      std::transform(sums_[c], sums_[c] + next_.size(), changes[first + c], sums_[c], std::plus());
    std::vector<double> sizes(k);
    std::vector<double> within(k);
    for (std::size_t i = 0; i < clusters_.size(); ++i) {
      ++sizes[clusters_[i]];
      within[clusters_[i]] += sums_[clusters_[i]][i];
    }
    const double before = std::exchange(loss_, 0);
    for (std::size_t c = 0; c < k; ++c) loss_ -= within[c] / sizes[c];
    if (loss_ >= before && !std::exchange(leaves_out_, false)) return;
    std::ranges::fill(costs_, kFar);
    for (std::uint32_t c = 0; c < k; ++c) offer(c, sizes[c], within[c]);
    fill_empty_clusters();
  }

 private:
  void offer(std::uint32_t cluster, double size, double within) {
    const auto square = static_cast<float>(within / (size * size));
    const auto pull = static_cast<float>(2 / size);
    const auto staying = static_cast<float>(leaves_out_ ? (size > 1 ? size / (size - 1) : 0) : 1);
    const auto joining = static_cast<float>(leaves_out_ ? size / (size + 1) : 1);
    const float* sums = sums_[cluster];
    for (std::size_t i = 0; i < costs_.size(); ++i) {
      const float cost = (diagonal_[i] - pull * sums[i] + square) * (clusters_[i] == cluster ? staying : joining);
      next_[i] = cost < costs_[i] ? cluster : next_[i];
      costs_[i] = std::min(cost, costs_[i]);
    }
  }

  /// Each gets the item that fits its own cluster worst.
  void fill_empty_clusters() {
    std::vector<std::size_t> sizes(sums_.rows());
    for (const std::uint32_t cluster : next_) ++sizes[cluster];
    for (std::uint32_t cluster = 0; cluster < sizes.size(); ++cluster) {
      if (sizes[cluster] > 0) continue;
      const auto misfit = [&](const std::uint32_t& own) {
        return sizes[own] > 1 ? costs_[&own - next_.data()] : -kFar;
      };
      --sizes[std::exchange(*std::ranges::max_element(next_, {}, misfit), cluster)];
      sizes[cluster] = 1;
    }
  }

  std::span<const float> diagonal_;
  Vectors sums_;
  Clusters clusters_;
  Clusters next_;
  std::vector<float> costs_;
  double loss_ = std::numeric_limits<double>::infinity();
  bool leaves_out_ = true;
};

void finish_runs(const KernelProducts& kernel, std::size_t k, std::vector<Run>& runs) {
  for (std::size_t round = 0; round < kMostRounds; ++round) {
    std::vector<Run*> moving;
    for (Run& run : runs) {
      if (!run.is_done()) moving.push_back(&run);
    }
    if (moving.empty()) return;
    Vectors moves(moving.size() * k, kernel.size());
    for (std::size_t i = 0; i < moving.size(); ++i) moving[i]->write_moves(moves, i * k);
    const Vectors changes = kernel.times(moves);
    parallel_for(moving.size(), [&](std::size_t i) { moving[i]->advance(changes, i * k); });
  }
}

Clusters numbered_by_size(Clusters clusters, std::size_t k) {
  std::vector<std::pair<std::ptrdiff_t, std::size_t>> keys(k);  // the size, negated, and the first member
  for (std::size_t i = clusters.size(); i-- > 0;) keys[clusters[i]] = {keys[clusters[i]].first - 1, i};
  auto sorted = keys;
  std::ranges::sort(sorted);
  for (std::uint32_t& cluster : clusters) cluster = std::ranges::lower_bound(sorted, keys[cluster]) - sorted.begin();
  return clusters;
}

}  // namespace

Clusters kernel_kmeans(const KernelProducts& kernel, std::size_t k, const KMeansOptions& options) {
  constexpr std::size_t kValuesAtOnce = 16'000'000;
  const std::size_t at_once = kValuesAtOnce / (k * kernel.size()) + 1;
  Clusters best;
  double least = 0;
  for (std::size_t first = 0; first < options.restarts; first += at_once) {
    std::vector<Run> runs;
    for (Clusters& start : draw_starts(kernel, k, {first, std::min(first + at_once, options.restarts)}, options.seed))
      runs.emplace_back(kernel.diagonal(), k, std::move(start));
    finish_runs(kernel, k, runs);
    for (const Run& run : runs) {
      if (!best.empty() && run.loss() >= least) continue;
      best = run.clusters();
      least = run.loss();
    }
  }
  return numbered_by_size(std::move(best), k);
}

std::size_t count_distinct(const KernelProducts& kernel, std::size_t most) {
  Nearest nearest(kernel.size());
  while (nearest.count < most) {
    const auto farthest =
        static_cast<std::uint32_t>(std::ranges::max_element(nearest.distances) - nearest.distances.begin());
    if (nearest.distances[farthest] == 0) break;
    nearest.add_centre(kernel.diagonal(), farthest, kernel.rows({&farthest, 1})[0]);
  }
  return nearest.count;
}

Vectors indicators(const Clusters& clusters, std::size_t k) {
  Vectors vectors(k, clusters.size());
  for (std::size_t i = 0; i < clusters.size(); ++i) vectors[clusters[i]][i] = 1;
  return vectors;
}

}  // namespace wortkern
