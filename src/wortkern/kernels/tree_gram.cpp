// Tree kernels (Collins and Duffy 2001, Moschitti 2006) for a row against hundreds of columns at once. Equal subtrees
// of the columns are one member. A node's D with all members of its kind starts from a constant, and only members that
// share a child with it, found through an index of edges, cost more. No pair of trees is ever merged or searched.
#include "wortkern/kernels/tree_gram.hpp"

#include <algorithm>
#include <atomic>
#include <functional>
#include <limits>
#include <mutex>
#include <type_traits>

#include "wortkern/base/error.hpp"
#include "wortkern/base/threads.hpp"
#include "wortkern/kernels/finish_gram.hpp"
#include "wortkern/kernels/tree_row.hpp"

namespace wortkern {
namespace {

struct Worker {
  Worker(const SubtreeTable& table, const Kernel& kernel)
      : columns(table, kernel.kind == KernelKind::kPartialTree),
        plain(table, columns, kernel),
        wide(table, columns, kernel) {}

  TreeColumns columns;
  TreeRow<double> plain;
  TreeRow<WideNumber> wide;
};

/// Runs the tasks with one Worker for each thread.
void share_out(const SubtreeTable& table, const Kernel& kernel, std::size_t tasks,
               const std::function<void(Worker&, std::size_t)>& run) {
  std::atomic<std::size_t> next = 0;
  parallel_for(std::min(tasks, thread_count()), [&](std::size_t /*thread*/) {
    Worker worker(table, kernel);
    for (std::size_t task = next++; task < tasks; task = next++) run(worker, task);
  });
}

/// Each document's kernel value with itself, and what its other values are multiplied by.
struct Norms {
  std::vector<double> self;
  std::vector<double> scales;
  std::vector<WideNumber> wide_scales;

  /// Values of two documents are at most the root of their own, so where neither is huge, doubles do.
  bool is_huge(std::size_t document) const { return !(self[document] < 1e290); }
};

Norms find_norms(const SubtreeTable& table, const Kernel& kernel, bool normalize) {
  const std::size_t size = table.documents.size();
  Norms norms{std::vector<double>(size), std::vector<double>(size), std::vector<WideNumber>(size)};
  constexpr std::size_t kPerTask = 16;
  share_out(table, kernel, (size + kPerTask - 1) / kPerTask, [&](Worker& worker, std::size_t task) {
    for (std::size_t i = task * kPerTask; i < std::min(size, (task + 1) * kPerTask); ++i) {
      worker.columns.assign({i, i + 1});
      worker.plain.add(i, &norms.self[i]);
      WideNumber self = norms.is_huge(i) ? 0 : norms.self[i];
      if (norms.is_huge(i)) worker.wide.add(i, &self);
      norms.self[i] = static_cast<double>(self);
      norms.wide_scales[i] = normalize && norms.self[i] > 0 ? self.inverse_root() : 1;
      norms.scales[i] = static_cast<double>(norms.wide_scales[i]);
    }
  });
  return norms;
}

struct Tile {
  Range rows;
  Range columns;
};

/// Columns whose index fits the cache; rows are cut too if that leaves few tiles.
std::vector<Tile> cut_tiles(const SubtreeTable& table, const GramRequest& request) {
  constexpr std::size_t kNodesPerTile = 12'000;
  const auto& starts = table.documents.starts;
  const std::size_t strips = 1 + (starts[request.columns.end] - starts[request.columns.begin]) / kNodesPerTile;
  const std::size_t rows_per_tile = std::max<std::size_t>(request.rows.size() / (1 + 12 / strips), 256);
  std::vector<Tile> tiles;
  for (Range columns{request.columns.begin, request.columns.begin}; columns.end < request.columns.end;
       columns.begin = columns.end) {
    while (columns.end < request.columns.end && starts[columns.end] - starts[columns.begin] < kNodesPerTile)
      ++columns.end;
    for (std::size_t row = request.symmetric() ? columns.begin + 1 : request.rows.begin; row < request.rows.end;
         row += rows_per_tile) {
      tiles.push_back({{row, std::min(request.rows.end, row + rows_per_tile)}, columns});
    }
  }
  return tiles;
}

template <class T, class Number>
void fill_row(TreeRow<Number>& tree_row, const std::vector<Number>& scales, std::size_t row, Range columns,
              const GramRequest& request, std::vector<Number>& values, Matrix<T>& gram) {
  values.assign(columns.size(), 0);
  tree_row.add(row, values.data());
  T* out = gram[row - request.rows.begin] + (columns.begin - request.columns.begin);
  const std::size_t count = (request.symmetric() ? std::min(row, columns.end) : columns.end) - columns.begin;
  const Number scale = scales[row];
  for (std::size_t i = 0; i < count; ++i) {
    out[i] = static_cast<T>(static_cast<double>(values[i] * scale * scales[columns.begin + i]));
  }
}

/// Copies some rows of a tile, as far as they are below the diagonal, to their places above it.
template <class T>
void mirror(Range rows, Range columns, std::size_t first, Matrix<T>& gram) {
  for (std::size_t column = columns.begin - first; column < columns.end - first; ++column) {
    for (std::size_t row = std::max(rows.begin - first, column + 1); row < rows.end - first; ++row)
      gram[column][row] = gram[row][column];
  }
}

/// In a symmetric matrix, the rows of a strip of columns are final once its tiles and all earlier ones are done.
class FinalRows {
 public:
  FinalRows(const std::vector<Tile>& tiles, const GramRequest& request)
      : tiles_(tiles), request_(request), is_done_(tiles.size()) {}

  void finish(std::size_t tile, const Matrix<double>& values) {
    std::unique_lock lock(mutex_);
    is_done_[tile] = true;
    if (std::exchange(is_busy_, true)) return;
    while (true) {
      while (next_ < tiles_.size() && is_done_[next_]) ++next_;
      const std::size_t end = next_ < tiles_.size() ? tiles_[next_].columns.begin - request_.columns.begin : handed_;
      if (end == handed_) break;
      lock.unlock();
      request_.on_rows(values, {std::exchange(handed_, end), end});
      lock.lock();
    }
    is_busy_ = false;
  }

 private:
  const std::vector<Tile>& tiles_;
  const GramRequest& request_;
  std::mutex mutex_;
  std::vector<bool> is_done_;
  std::size_t next_ = 0;
  std::size_t handed_ = 0;
  bool is_busy_ = false;
};

}  // namespace

template <class T>
Gram<T> tree_gram(const Forests& forests, const Kernel& kernel, const GramRequest& request) {
  const SubtreeTable table(forests, kernel);
  const Norms norms = find_norms(table, kernel, request.normalize);
  if (!request.normalize && std::ranges::max(norms.self) > std::numeric_limits<T>::max()) {
    throw InputError(
        "a tree has too many fragments to count without normalizing; leave out --no-normalize, or lower L");
  }
  Gram<T> gram{Matrix<T>(request.rows.size(), request.columns.size())};
  if (request.symmetric()) set_diagonal(norms.self, request, gram);
  const std::vector<Tile> tiles = cut_tiles(table, request);
  FinalRows final_rows(tiles, request);
  TaskProgress progress(request, tiles.size());
  share_out(table, kernel, tiles.size(), [&](Worker& worker, std::size_t task) {
    const auto [rows, columns] = tiles[task];
    worker.columns.assign(columns);
    bool huge_column = false;
    for (std::size_t i = columns.begin; i < columns.end; ++i) huge_column = huge_column || norms.is_huge(i);
    std::vector<double> plain;
    std::vector<WideNumber> wide;
    constexpr std::size_t kBand = 16;  // rows that are still in the cache when they are mirrored
    for (Range band{rows.begin, rows.begin}; band.end < rows.end; band.begin = band.end) {
      band.end = std::min(rows.end, ((band.begin - request.rows.begin) / kBand + 1) * kBand + request.rows.begin);
      for (std::size_t row = band.begin; row < band.end; ++row) {
        if (huge_column || norms.is_huge(row)) {
          fill_row(worker.wide, norms.wide_scales, row, columns, request, wide, gram.values);
        } else {
          fill_row(worker.plain, norms.scales, row, columns, request, plain, gram.values);
        }
      }
      if (request.symmetric()) mirror(band, columns, request.rows.begin, gram.values);
    }
    progress.advance();
    if constexpr (std::is_same_v<T, double>) {
      if (request.symmetric() && request.on_rows) final_rows.finish(task, gram.values);
    }
  });
  if (!request.symmetric()) set_diagonal(norms.self, request, gram);
  return gram;
}

template Gram<float> tree_gram(const Forests&, const Kernel&, const GramRequest&);
template Gram<double> tree_gram(const Forests&, const Kernel&, const GramRequest&);

}  // namespace wortkern
