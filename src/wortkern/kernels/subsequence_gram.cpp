#include "wortkern/kernels/subsequence_gram.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "wortkern/base/threads.hpp"
#include "wortkern/kernels/finish_gram.hpp"
#include "wortkern/kernels/subsequence_lanes.hpp"

namespace wortkern {
namespace {

std::vector<std::size_t> shortest_first(const Sequences& sequences, Range documents) {
  std::vector<std::size_t> order(documents.size());
  std::iota(order.begin(), order.end(), documents.begin);
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return sequences[i].size(); });
  return order;
}

}  // namespace

template <class T>
Gram<T> subsequence_gram(const Sequences& sequences, const Kernel& kernel, const GramRequest& request) {
  const double unit = std::pow(kernel.decay, 2.0 * static_cast<double>(kernel.length));
  std::vector<double> self(sequences.size());
  std::vector<double> scales(sequences.size());
  parallel_ranges(sequences.size(), 4, [&](std::size_t begin, std::size_t end) {
    SubsequenceLanes lanes(kernel.length, kernel.decay);
    for (std::size_t i = begin; i < end; ++i) {
      const auto text = sequences[i];
      lanes.assign({&text, 1});
      const double value = lanes.compare(text)[0];
      scales[i] = value > 0 ? 1 / std::sqrt(value) : 0;
      self[i] = request.normalize ? std::min(value, 1.0) : value * unit;  // any subsequence is worth at least 1
    }
  });

  // Columns of like length share the lanes. In a symmetric matrix they meet only longer rows, which keeps `sums` small.
  const std::vector<std::size_t> columns = shortest_first(sequences, request.columns);
  const std::vector<std::size_t> rows = shortest_first(sequences, request.rows);
  constexpr std::size_t kLanes = SubsequenceLanes::kLanes;
  constexpr std::size_t kRowsPerTask = 64;
  const std::size_t row_parts = (rows.size() + kRowsPerTask - 1) / kRowsPerTask;
  const std::size_t tasks = (columns.size() + kLanes - 1) / kLanes * row_parts;
  Gram<T> gram{Matrix<T>(rows.size(), columns.size())};
  TaskProgress progress(request, tasks);
  parallel_for(tasks, [&](std::size_t task) {
    const std::size_t first = task / row_parts * kLanes;
    const std::size_t first_row = task % row_parts * kRowsPerTask;
    std::vector<std::span<const Symbol>> texts;
    for (std::size_t i = first; i < std::min(columns.size(), first + kLanes); ++i)
      texts.push_back(sequences[columns[i]]);
    SubsequenceLanes lanes(kernel.length, kernel.decay);
    const Range own{request.symmetric() ? std::max(first + 1, first_row) : first_row,
                    std::min(rows.size(), first_row + kRowsPerTask)};
    if (own.begin < own.end) lanes.assign(texts);
    for (std::size_t r = own.begin; r < own.end; ++r) {
      const auto values = lanes.compare(sequences[rows[r]]);
      for (std::size_t lane = 0; lane < texts.size() && (!request.symmetric() || first + lane < r); ++lane) {
        const std::size_t column = columns[first + lane];
        gram.values[rows[r] - request.rows.begin][column - request.columns.begin] =
            static_cast<T>(values[lane] * (request.normalize ? scales[rows[r]] * scales[column] : unit));
      }
    }
    progress.advance();
  });
  finish_gram(self, request, gram);
  return gram;
}

template Gram<float> subsequence_gram(const Sequences&, const Kernel&, const GramRequest&);
template Gram<double> subsequence_gram(const Sequences&, const Kernel&, const GramRequest&);

}  // namespace wortkern
