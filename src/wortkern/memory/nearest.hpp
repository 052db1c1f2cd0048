#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "wortkern/memory/query.hpp"

namespace wortkern {

/// Collects the points at the k nearest distances, in whatever order they are offered.
class Nearest {
 public:
  Nearest(const Points& points, const Query& query, std::size_t k, double most_exemplar_weight);

  /// No point that is further away can matter.
  double reach() const { return reach_; }
  void offer(std::uint32_t point, double distance);
  std::vector<NeighbourRing> rings(AnswerDetail detail);

 private:
  /// The cells of one point: all, or one where they have exemplar weights.
  struct Candidate {
    double distance;
    std::uint32_t point;
    std::uint32_t first_cell;
    std::uint32_t end_cell;
  };

  void add(const Candidate& candidate);
  bool walked_before(const Candidate& a, const Candidate& b) const;
  Neighbour neighbour(const Candidate& candidate) const;

  const Points& points_;
  const Query& query_;
  std::size_t k_;
  double most_exemplar_weight_;
  std::vector<Candidate> candidates_;
  /// Up to k distances that are clearly apart, ascending.
  std::vector<double> distances_;
  bool has_near_ties_ = false;
  double limit_ = std::numeric_limits<double>::infinity();
  double reach_ = limit_;
};

}  // namespace wortkern
