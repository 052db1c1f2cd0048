#include "wortkern/memory/voting.hpp"

#include <algorithm>
#include <cmath>

namespace wortkern {
namespace {

template <class Item, class Amount>
Winner best_of(std::span<const Item> items, Amount Item::*amount, const ClassPrior& prior) {
  if (items.empty()) return {};
  Winner winner{items[0].label};
  Amount most = items[0].*amount;
  for (const Item& item : items.subspan(1)) {
    if (item.*amount > most) {
      most = item.*amount;
      winner = {item.label};
    } else if (item.*amount == most) {
      winner = {prior[item.label] > prior[winner.label] ? item.label : winner.label, true};
    }
  }
  return winner;
}

}  // namespace

Winner winner_of(std::span<const Vote> votes, const ClassPrior& prior) { return best_of(votes, &Vote::weight, prior); }

Winner winner_of(std::span<const ClassCount> counts, const ClassPrior& prior) {
  return best_of(counts, &ClassCount::count, prior);
}

std::vector<Vote> plain_votes(std::span<const ClassCount> counts) {
  std::vector<Vote> votes;
  votes.reserve(counts.size());
  for (const auto [label, count] : counts) votes.push_back({label, static_cast<double>(count)});
  return votes;
}

double ring_weight(std::span<const NeighbourRing> rings, std::size_t index, std::size_t k,
                   const MemoryOptions& options) {
  const double distance = rings[index].distance;
  switch (options.decay) {
    case Decay::kInverseDistance:
      return 1 / (distance + kDistanceEpsilon);
    case Decay::kExponential: {
      const double weight = std::exp(-options.decay_alpha * std::pow(distance, options.decay_beta));
      // As in TiMBL, a weight that underflows still counts.
      return weight == 0 ? kDistanceEpsilon : weight;
    }
    case Decay::kInverseLinear:
      // A ring that is missing lies infinitely far away.
      if (index == 0 || rings.size() < k) return 1;
      return (rings.back().distance - distance) / (rings.back().distance - rings[0].distance);
    default:
      return 1;
  }
}

std::vector<Vote> weighted_votes(std::span<const NeighbourRing> rings, std::size_t k, const MemoryOptions& options) {
  std::vector<Vote> votes;
  for (std::size_t index = 0; index < rings.size(); ++index) {
    const double weight = ring_weight(rings, index, k, options);
    for (const auto [label, count] : rings[index].classes) {
      auto vote = std::ranges::lower_bound(votes, label, {}, &Vote::label);
      if (vote == votes.end() || vote->label != label) vote = votes.insert(vote, {label, 0});
      vote->weight += count * weight;
    }
  }
  return votes;
}

}  // namespace wortkern
