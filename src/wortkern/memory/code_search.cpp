// An exact search in three sieves. Nodes whose codes alone put them out of reach are skipped, and the most promising
// are visited first. In a leaf, a vector scan adds up one byte for each feature: a lower bound of its weighted
// distance, rounded down. Only the few points that pass have their distance worked out in double precision.
#include <algorithm>
#include <array>
#include <cmath>

#include "wortkern/memory/code_index.hpp"
#include "wortkern/memory/code_scan.hpp"
#include "wortkern/memory/point_distance.hpp"

namespace wortkern {
namespace {

/// Covers the rounding of bounds to single precision.
constexpr double kMargin = 1 + 1e-5;
constexpr double kMostSum = 32'000;
constexpr std::uint32_t kScanSize = 512;

class CodeSearch {
 public:
  CodeSearch(const CodeIndex& index, const Points& points, const Query& query, Nearest& nearest)
      : index_(index), query_(query), nearest_(nearest), distance_(points, query, index.codes) {
    const std::size_t width = index.columns.size();
    scan_.resize(width);
    columns_.reserve(width);

    for (std::size_t column = 0; column < width; ++column) {
      const std::size_t level = index.level_of_column[column];
      const Term& term = query.terms[level];
      scan_[column].codes = index.columns[column].data();
      scan_[column].free_code = index.codes[level].code(term.value);
      Column& own = columns_.emplace_back(Column{term.weight, term.weight, tables_.size(), level < query.matched});
      if (term.feature->metric == Metric::kOverlap || own.must_match) continue;
      if (tables_.empty()) tables_.reserve(width - column);
      own.highest_cost *= std::ranges::max(tables_.emplace_back(index.codes[level].bounds(term, query.removed())));
      scan_[column].parts = index.highest_code[column] < 16 ? 1 : (index.highest_code[column] < 32 ? 2 : 4);
    }
  }

  void visit(const CodeIndex::Node& node, std::size_t column, double bound) {
    if (node.children == 0) {
      for (std::uint32_t begin = node.begin; begin < node.end; begin += kScanSize)
        scan(begin, std::min(node.end, begin + kScanSize));
      return;
    }
    const std::size_t first = waiting_.size();
    for (std::uint32_t child = node.first_child; child < node.first_child + node.children; ++child) {
      const double total = bound + least_cost(index_.nodes[child], column);
      if (std::isfinite(total) && total <= nearest_.reach() * kMargin) waiting_.emplace_back(total, child);
    }
    const std::size_t end = waiting_.size();
    std::sort(waiting_.begin() + static_cast<std::ptrdiff_t>(first), waiting_.end());
    for (std::size_t i = first; i < end && waiting_[i].first <= nearest_.reach() * kMargin; ++i) {
      visit(index_.nodes[waiting_[i].second], column + 1, waiting_[i].first);
    }
    waiting_.resize(first);
  }

 private:
  struct Column {
    double weight;
    double highest_cost;
    std::size_t table;
    bool must_match;
  };

  double least_cost(const CodeIndex::Node& node, std::size_t column) const {
    const Column& own = columns_[column];
    if (scan_[column].parts > 0) {
      return own.weight * *std::min_element(&tables_[own.table][node.low], &tables_[own.table][node.high] + 1);
    }
    if (scan_[column].free_code >= node.low && scan_[column].free_code <= node.high) return 0;
    return own.must_match ? HUGE_VAL : own.weight;
  }

  /// Costs beyond the reach need not be told apart, so the bytes get finer as it shrinks.
  void quantize(double cap) {
    cap_ = cap;
    double highest = 1e-30;
    double sum = 1e-30;
    for (const Column& column : columns_) {
      highest = std::max(highest, std::min(column.highest_cost, cap));
      sum += std::min(column.highest_cost, cap);
    }
    cap_ = std::min(cap_, highest);
    scale_ = std::min(255 / highest, kMostSum / sum);
    const auto top = static_cast<float>(highest * scale_);
    for (std::size_t column = 0; column < columns_.size(); ++column) {
      const auto factor = static_cast<float>(std::min(columns_[column].weight * scale_, 1e30));
      ScanColumn& scanned = scan_[column];
      if (scanned.parts == 0) {
        scanned.table[0] = static_cast<std::uint8_t>(std::min(factor, top));
        continue;
      }
      const ValueCodes::Bounds bounds = tables_[columns_[column].table];
      for (std::size_t code = 0; code < bounds.size(); ++code) {
        scanned.table[code] = static_cast<std::uint8_t>(std::min(bounds[code] * factor, top));
      }
    }
  }

  std::uint16_t limit() const {
    return static_cast<std::uint16_t>(std::min(nearest_.reach() * scale_ * kMargin, kMostSum + 1));
  }

  void scan(std::uint32_t begin, std::uint32_t end) {
    if (const double cap = nearest_.reach() * 1.25; scale_ == 0 || cap < cap_ / 2) quantize(cap);
    const std::size_t count = scan_codes(scan_, begin, end, limit(), survivors_.data());
    if (count == 0) return;
    // The best bound first: it shrinks the reach the most.
    std::swap(survivors_[0],
              *std::ranges::min_element(survivors_.data(), survivors_.data() + count, {}, &Survivor::cost));
    std::uint16_t most = limit();
    for (const Survivor& survivor : std::span(survivors_.data(), count)) {
      if (survivor.cost > most) continue;
      const std::uint32_t point = index_.point_at[survivor.place];
      if (!query_.range.contains(point)) continue;
      distance_.try_point(point, nearest_);
      most = limit();
    }
  }

  const CodeIndex& index_;
  const Query& query_;
  Nearest& nearest_;
  PointDistance distance_;
  std::vector<Column> columns_;
  std::vector<ValueCodes::Bounds> tables_;
  std::vector<ScanColumn> scan_;
  double cap_ = 0;
  double scale_ = 0;
  std::vector<std::pair<double, std::uint32_t>> waiting_;
  std::array<Survivor, kScanSize> survivors_;
};

}  // namespace

void CodeIndex::search(const Points& points, const Query& query, Nearest& nearest) const {
  CodeSearch(*this, points, query, nearest).visit(nodes[0], 0, 0);
}

}  // namespace wortkern
