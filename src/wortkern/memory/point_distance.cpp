#include "wortkern/memory/point_distance.hpp"

namespace wortkern {

PointDistance::PointDistance(const Points& points, const Query& query, const std::deque<ValueCodes>& codes)
    : points_(points), query_(query) {
  // Stamps spare each query the clearing of a table as large as the vocabulary.
  thread_local std::vector<Known> known;
  thread_local std::uint64_t queries = 0;
  std::size_t size = 0;
  levels_.reserve(points.width);
  for (std::size_t level = 0; level < points.width; ++level) {
    const ValueCodes* own = codes[level].group_count() > 0 ? &codes[level] : nullptr;
    levels_.push_back({query.terms[level].feature->metric, own, size});
    if (own != nullptr) size += own->group_count();
  }
  if (known.size() < size) known.resize(size);
  known_ = known.data();
  stamp_ = ++queries;
}

void PointDistance::try_point(std::uint32_t point, Nearest& nearest) {
  const Value* values = points_[point];
  const double reach = nearest.reach();
  double sum = 0;
  for (std::size_t index = query_.matched; index < levels_.size(); ++index) {
    const Term& term = query_.terms[index];
    const Level& level = levels_[index];
    const Value value = values[index];
    if (level.metric == Metric::kOverlap) {
      sum += term.weight * static_cast<double>(value != term.value);
      continue;
    }
    if (value == term.value) continue;
    if (level.codes != nullptr) {
      Known& known = known_[level.first_known + level.codes->group(value)];
      if (known.query != stamp_) known = {stamp_, level.codes->distance(term, value) * term.weight};
      sum += known.distance;
    } else if (term.number) {
      sum += number_distance(level.metric, *term.number, term.feature->numbers[value], term.span) * term.weight;
    } else {
      sum += value_distance(term, value) * term.weight;
    }
    if (sum > reach) return;
  }
  if (sum <= reach) nearest.offer(point, sum);
}

}  // namespace wortkern
