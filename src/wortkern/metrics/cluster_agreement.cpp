#include "wortkern/metrics/cluster_agreement.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>
#include <vector>

#include "wortkern/base/matrix.hpp"
#include "wortkern/metrics/groups.hpp"

namespace wortkern {
namespace {

/// The largest sum of one count from each row, in different columns: the Hungarian method by shortest paths.
/// There are no more rows than columns. An extra column holds the row that is being added.
double best_matching(const Matrix<double>& counts) {
  constexpr double kInfinity = std::numeric_limits<double>::infinity();
  const std::size_t width = counts.columns();
  const std::size_t free = counts.rows();
  std::vector<double> row_prices(counts.rows());
  std::vector<double> column_prices(width + 1);
  std::vector<std::size_t> owners(width + 1, free);
  for (std::size_t added = 0; added < counts.rows(); ++added) {
    std::vector<double> slack(width + 1, kInfinity);
    std::vector<std::size_t> reached_from(width + 1);
    std::vector<bool> visited(width + 1);
    std::size_t column = width;
    for (owners[width] = added; owners[column] != free;) {
      visited[column] = true;
      const std::size_t row = owners[column];
      std::size_t nearest = width;
      for (std::size_t next = 0; next < width; ++next) {
        if (visited[next]) continue;
        if (const double cost = -counts[row][next] - row_prices[row] - column_prices[next]; cost < slack[next]) {
          slack[next] = cost;
          reached_from[next] = column;
        }
        if (slack[next] < slack[nearest]) nearest = next;
      }
      const double step = slack[nearest];
      for (std::size_t each = 0; each <= width; ++each) {
        (visited[each] ? column_prices : slack)[each] -= step;
        if (visited[each]) row_prices[owners[each]] += step;
      }
      column = nearest;
    }
    for (; column != width; column = reached_from[column]) owners[column] = owners[reached_from[column]];
  }
  double sum = 0;
  for (std::size_t column = 0; column < width; ++column)
    sum += owners[column] == free ? 0 : counts[owners[column]][column];
  return sum;
}

struct Spread {
  void add(double count, double total) {
    pairs += count * (count - 1) / 2;
    if (count > 0) entropy -= count / total * std::log(count / total);
  }

  double pairs = 0;
  double entropy = 0;
};

}  // namespace

ClusterAgreement cluster_agreement(std::span<const std::uint32_t> clusters, std::span<const std::uint32_t> labels) {
  if (count_numbered(clusters) > count_numbered(labels)) std::swap(clusters, labels);
  Matrix<double> counts(count_numbered(clusters), count_numbered(labels));
  std::vector<double> row_sums(counts.rows());
  std::vector<double> column_sums(counts.columns());
  for (std::size_t i = 0; i < clusters.size(); ++i) {
    for (double* count : {&counts[clusters[i]][labels[i]], &row_sums[clusters[i]], &column_sums[labels[i]]}) ++*count;
  }
  const auto total = static_cast<double>(clusters.size());
  Spread rows;
  Spread columns;
  Spread cells;
  for (const double sum : column_sums) columns.add(sum, total);
  for (std::size_t row = 0; row < counts.rows(); ++row) {
    rows.add(row_sums[row], total);
    for (const double count : std::span(counts[row], counts.columns())) cells.add(count, total);
  }
  const double by_chance = total > 1 ? rows.pairs * columns.pairs / (total * (total - 1) / 2) : 0;
  const double room = (rows.pairs + columns.pairs) / 2 - by_chance;
  const double entropy = (rows.entropy + columns.entropy) / 2;
  return {best_matching(counts) / total, room > 0 ? (cells.pairs - by_chance) / room : 1,
          entropy > 0 ? std::clamp((2 * entropy - cells.entropy) / entropy, 0.0, 1.0) : 1};
}

}  // namespace wortkern
