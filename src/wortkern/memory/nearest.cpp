// Distances within an epsilon form one ring, which has the distance of the member that TiMBL meets first. It walks its
// trie depth first, with the query's own value ahead of the others. So we gather a little more than can matter and,
// where the order could show, replay the few candidates in that order.
#include "wortkern/memory/nearest.hpp"

#include <algorithm>
#include <cmath>

namespace wortkern {
namespace {

constexpr double kClearlyApart = 8 * kDistanceEpsilon;

}  // namespace

Nearest::Nearest(const Points& points, const Query& query, std::size_t k, double most_exemplar_weight)
    : points_(points), query_(query), k_(k), most_exemplar_weight_(most_exemplar_weight) {
  candidates_.reserve(64);
  distances_.reserve(std::min<std::size_t>(k, 64) + 1);
}

void Nearest::offer(std::uint32_t point, double distance) {
  const std::uint32_t first = points_.class_starts[point];
  const std::uint32_t end = points_.class_starts[point + 1];
  for (std::uint32_t cell = first; cell < end; ++cell) {
    if (query_.count(point, points_.cells[cell]) == 0) continue;
    if (points_.exemplar_weights.empty()) return add({distance, point, first, end});
    add({distance / (points_.exemplar_weights[cell] + kDistanceEpsilon), point, cell, cell + 1});
  }
}

void Nearest::add(const Candidate& candidate) {
  if (!(candidate.distance <= limit_)) return;
  candidates_.push_back(candidate);
  const auto place = std::ranges::lower_bound(distances_, candidate.distance - kClearlyApart);
  if (place != distances_.end() && *place <= candidate.distance + kClearlyApart) {
    has_near_ties_ = has_near_ties_ || *place != candidate.distance;
    return;
  }
  distances_.insert(place, candidate.distance);
  if (distances_.size() < k_) return;
  distances_.resize(k_);
  limit_ = distances_.back() + kClearlyApart;
  reach_ =
      points_.exemplar_weights.empty() ? limit_ : limit_ * (most_exemplar_weight_ + kDistanceEpsilon) * (1 + 1e-12);
}

bool Nearest::walked_before(const Candidate& a, const Candidate& b) const {
  if (a.point == b.point) return a.first_cell < b.first_cell;
  const Value* first = points_[a.point];
  const auto [in_a, in_b] = std::mismatch(first, first + points_.width, points_[b.point]);
  const Value own = query_.terms[static_cast<std::size_t>(in_a - first)].value;
  return *in_a == own || (*in_b != own && *in_a < *in_b);
}

Neighbour Nearest::neighbour(const Candidate& candidate) const {
  Neighbour result{.point = candidate.point};
  for (std::uint32_t cell = candidate.first_cell; cell < candidate.end_cell; ++cell) {
    add_count(result.classes, {points_.cells[cell].label, query_.count(candidate.point, points_.cells[cell])});
  }
  for (std::uint32_t i = points_.row_starts[candidate.point]; i < points_.row_starts[candidate.point + 1]; ++i) {
    if (!query_.held_out || query_.held_out->row != points_.rows[i]) result.rows.push_back(points_.rows[i]);
  }
  return result;
}

std::vector<NeighbourRing> Nearest::rings(AnswerDetail detail) {
  std::erase_if(candidates_, [&](const Candidate& candidate) { return candidate.distance > limit_; });
  if (has_near_ties_ || detail == AnswerDetail::kNeighbours) {
    std::ranges::sort(candidates_, [&](const Candidate& a, const Candidate& b) { return walked_before(a, b); });
  }
  std::vector<NeighbourRing> rings;
  rings.reserve(distances_.size());
  for (const Candidate& candidate : candidates_) {
    const auto joins = [&](const NeighbourRing& ring) {
      return std::abs(candidate.distance - ring.distance) < kDistanceEpsilon;
    };
    auto ring = std::ranges::partition_point(
        rings, [&](const NeighbourRing& each) { return each.distance < candidate.distance && !joins(each); });
    if (ring == rings.end() || !joins(*ring)) ring = rings.insert(ring, {.distance = candidate.distance});
    for (std::uint32_t cell = candidate.first_cell; cell < candidate.end_cell; ++cell) {
      add_count(ring->classes, {points_.cells[cell].label, query_.count(candidate.point, points_.cells[cell])});
    }
    if (detail == AnswerDetail::kNeighbours) ring->neighbours.push_back(neighbour(candidate));
  }
  if (rings.size() > k_) rings.resize(k_);
  return rings;
}

}  // namespace wortkern
