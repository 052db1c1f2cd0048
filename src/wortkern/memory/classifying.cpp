#include <algorithm>
#include <stdexcept>

#include "wortkern/base/error.hpp"
#include "wortkern/memory/memory.hpp"
#include "wortkern/memory/point_distance.hpp"

namespace wortkern {
namespace {

/// Fewer points are quicker to try than to sieve.
constexpr std::uint32_t kLeastIndexed = 64;

/// A point that answers alone votes with its exemplar weights, if it has any, in place of its counts.
std::vector<Vote> own_votes(const Points& points, std::uint32_t point, const Query& query) {
  std::vector<Vote> votes;
  for (std::uint32_t cell = points.class_starts[point]; cell < points.class_starts[point + 1]; ++cell) {
    const double count = query.count(point, points.cells[cell]);
    if (count > 0)
      votes.push_back(
          {points.cells[cell].label, points.exemplar_weights.empty() ? count : points.exemplar_weights[cell]});
  }
  return votes;
}

}  // namespace

Query Memory::query_of(std::span<const Value> values) const {
  Query query{.range = points.all()};
  query.terms.reserve(levels.size());
  for (std::size_t level = 0; level < levels.size(); ++level) {
    query.terms.push_back(Term::of(*levels[level], instances.values, values[level], options.least_frequency));
    query.terms.back().weight = weights[permutation[level]];
  }
  return query;
}

Answer Memory::classify(std::span<const std::string_view> values, AnswerDetail detail, bool after_tie) const {
  if (values.size() != features.size()) throw std::invalid_argument("a query has the wrong number of features");
  if (options.algorithm == MemoryAlgorithm::kIgTree) return ask_tree(values);
  std::vector<Value> known(levels.size(), kUnknownValue);
  for (std::size_t level = 0; level < levels.size(); ++level) {
    const auto found = symbol_of(instances.values, values[permutation[level]]);
    if (found) known[level] = levels[level]->find(*found);
  }
  Query query = query_of(known);
  query.after_tie = after_tie;
  for (std::size_t level = 0; level < levels.size(); ++level) {
    if (known[level] != kUnknownValue) continue;
    Term& term = query.terms[level];
    term.text = values[permutation[level]];
    if (compares_numbers(levels[level]->metric)) term.number = feature_number(term.text);
  }
  return ask(query, detail);
}

std::vector<HeldOutWeight> Memory::prepare_held_out() const {
  if (options.algorithm != MemoryAlgorithm::kIb1) throw UsageError("leave-one-out works with IB1 only");
  if (!points.exemplar_weights.empty()) throw UsageError("leave-one-out cannot use exemplar weights");
  if (points.rows.size() < 2) throw InputError("leave-one-out needs at least two instances");
  std::vector<HeldOutWeight> held_out_weights;
  if (!options.sloppy && options.weights.empty()) {
    for (const Feature* feature : levels) held_out_weights.emplace_back(*feature, class_counts, options);
  }
  return held_out_weights;
}

Answer Memory::classify_held_out(std::uint32_t row, std::span<const HeldOutWeight> held_out_weights,
                                 AnswerDetail detail, bool after_tie) const {
  const HeldOutRow held{row, points.point_of_row[row], instances.labels[row], instances.count(row)};
  Query query = query_of({points[held.point], points.width});
  query.held_out = held;
  query.after_tie = after_tie;
  for (Term& term : query.terms) {
    if (compares_classes(term.feature->metric)) {
      --term.frequency;
      if (options.sloppy) continue;
      std::vector<ClassCount>& classes = query.own_classes.emplace_back(term.classes.begin(), term.classes.end());
      --std::ranges::find(classes, held.label, &ClassCount::label)->count;
      term.classes = classes;
      --term.total;
    } else if (term.number && !options.sloppy) {
      const NumberRange range = term.feature->range_without(term.value);
      term.span = range.high - range.low;
    }
  }
  if (!held_out_weights.empty()) {
    std::vector<std::uint32_t> counts = class_counts;
    --counts[held.label];
    const double entropy = class_entropy(counts);
    std::vector<double*> changed;
    for (std::size_t level = 0; level < levels.size(); ++level) {
      Term& term = query.terms[level];
      term.weight = held_out_weights[level](term.value, held.label, counts, entropy);
      if (options.diversify) changed.push_back(&term.weight);
    }
    if (options.diversify) diversify(changed);
  }
  return ask(query, detail);
}

double Memory::weight_from(std::size_t level) const {
  double sum = 0;
  for (; level < levels.size(); ++level) sum += weights[permutation[level]];
  return sum;
}

Answer Memory::ask_tree(std::span<const std::string_view> values) const {
  const auto [node, depth] = tree.descend(values, permutation, instances.values);
  return {.label = node->label,
          .votes = plain_votes(tree.classes(*node)),
          .distance = weight_from(depth),
          .depth = depth,
          .at_leaf = depth > 0 && node->child_count == 0};
}

Answer Memory::ask(Query& query, AnswerDetail detail) const {
  const ClassPrior prior{class_counts, query.removed()};
  const bool is_tribl = options.algorithm == MemoryAlgorithm::kTribl;
  const bool is_tribl2 = options.algorithm == MemoryAlgorithm::kTribl2;
  const bool takes_exact = options.exact_match || (detail == AnswerDetail::kVotes && options.k == 1);

  PointRange agreeing = points.all();
  std::size_t depth = 0;
  for (; (takes_exact || is_tribl || is_tribl2) && depth < levels.size(); ++depth) {
    const PointRange next = points.narrow(agreeing, depth, query.terms[depth].value);
    if (next.size() == 0) break;
    agreeing = next;
    if (is_tribl2 || (is_tribl && depth < options.tribl_depth)) {
      query.range = agreeing;
      query.matched = depth + 1;
    }
  }
  if ((takes_exact || is_tribl2) && depth == levels.size() && (!vectors || options.exact_match || is_tribl2)) {
    Answer answer{.votes = own_votes(points, agreeing.begin, query), .depth = features.size()};
    const Winner winner = winner_of(answer.votes, prior);
    answer.label = winner.label;
    answer.tied = winner.tied;
    answer.exact = !answer.tied || options.exact_match || is_tribl || is_tribl2;
    if (!answer.exact) widen(answer, query, detail, agreeing.begin);
    if (!answer.votes.empty()) {
      query.range = agreeing;
      if (detail == AnswerDetail::kNeighbours) answer.rings = search(query, 1, detail);
      return answer;
    }
  }
  if (is_tribl && depth < options.tribl_depth) {
    const std::vector<ClassCount> classes = points.classes(agreeing);
    return {.label = winner_of(classes, prior).label,
            .votes = plain_votes(classes),
            .distance = weight_from(depth),
            .depth = depth,
            .at_leaf = false};
  }
  Answer answer = vote(query, detail);
  if (answer.tied) widen(answer, query, detail);
  answer.depth = is_tribl2 ? depth : features.size();
  return answer;
}

Answer Memory::vote(const Query& query, AnswerDetail detail) const {
  std::vector<NeighbourRing> rings = search(query, options.k, detail);
  Answer answer{.votes = weighted_votes(rings, options.k + (query.after_tie ? 1 : 0), options),
                .distance = rings.empty() ? 0 : rings[0].distance};
  const Winner winner = winner_of(answer.votes, {class_counts, query.removed()});
  answer.label = winner.label;
  answer.tied = winner.tied;
  if (detail == AnswerDetail::kNeighbours) answer.rings = std::move(rings);
  return answer;
}

// One more ring votes. If that is tied too, the first answer stands.
void Memory::widen(Answer& tied, const Query& query, AnswerDetail detail,
                   std::optional<std::uint32_t> equal_point) const {
  std::vector<NeighbourRing> rings = search(query, options.k + 1, detail);
  if (equal_point) {
    // Other points at a distance of 0 stay out, as they did in the first vote.
    rings[0].classes.clear();
    for (const ClassCount& cell : points.classes(*equal_point))
      add_count(rings[0].classes, {cell.label, query.count(*equal_point, cell)});
  }
  std::vector<Vote> votes = weighted_votes(rings, options.k + 1, options);
  if (const Winner winner = winner_of(votes, {class_counts, query.removed()}); !winner.tied) {
    tied.label = winner.label;
    tied.votes = std::move(votes);
  }
  if (detail == AnswerDetail::kNeighbours) tied.rings = std::move(rings);
}

std::vector<NeighbourRing> Memory::search(const Query& query, std::size_t k, AnswerDetail detail) const {
  Nearest nearest(points, query, k, most_exemplar_weight);
  if (vectors) {
    vectors->search(query, nearest);
  } else if (query.range.size() >= kLeastIndexed) {
    index->search(points, query, nearest);
  } else {
    PointDistance distance(points, query, index->codes);
    for (std::uint32_t point = query.range.begin; point < query.range.end; ++point) {
      distance.try_point(point, nearest);
    }
  }
  return nearest.rings(detail);
}

}  // namespace wortkern
