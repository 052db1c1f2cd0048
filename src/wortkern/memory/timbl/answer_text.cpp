#include "wortkern/memory/timbl/answer_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>

namespace wortkern {
namespace {

void append_votes(std::string& text, std::span<const Vote> votes, const Memory& memory) {
  text += "{ ";
  const char* separator = "";
  for (const auto [label, weight] : votes) {
    fmt::format_to(std::back_inserter(text), "{}{} {:#.6g}", separator, memory.instances.classes[label], weight);
    separator = ", ";
  }
  text += " }";
}

std::vector<Vote> normalized(std::vector<Vote> votes, const Memory& memory, const TimblCommand& command) {
  if (command.normalization == Normalization::kNone) return votes;
  if (command.normalization == Normalization::kAddFactor) {
    std::vector<Vote> all;
    for (Symbol label = 1; label < memory.class_counts.size(); ++label) all.push_back({label, command.added_factor});
    for (const auto [label, weight] : votes) {
      if (label > 0) all[label - 1].weight += weight;
    }
    votes = std::move(all);
  }
  double sum = 0;
  for (Vote& vote : votes) {
    if (command.normalization == Normalization::kLogProbability) vote.weight = std::log10(1 + vote.weight);
    sum += vote.weight;
  }
  for (Vote& vote : votes) vote.weight /= sum;
  return votes;
}

/// An `exact` match is shown as the test row itself.
void append_neighbour(std::string& text, const Neighbour& neighbour, const DataRow* exact, const Memory& memory,
                      const TimblCommand& command) {
  std::vector<std::string_view> features(memory.features.size(), "-*-");
  for (std::size_t level = 0; level < memory.levels.size(); ++level) {
    const Symbol symbol = memory.levels[level]->symbols[memory.points[neighbour.point][level]];
    features[memory.permutation[level]] = memory.instances.values[symbol];
  }
  text += "#\t";
  command.format.append(text, exact != nullptr ? exact->fields : features);
  if (command.shows.distribution) {
    std::vector<Vote> votes = plain_votes(neighbour.classes);
    for (const ClassCount& cell :
         command.leaves_one_out() ? memory.points.classes(neighbour.point) : std::span<const ClassCount>()) {
      // The class of the held-out instance stays, with nothing.
      const auto place = std::ranges::lower_bound(votes, cell.label, {}, &Vote::label);
      if (place == votes.end() || place->label != cell.label) votes.insert(place, {cell.label, 0});
    }
    append_votes(text, votes, memory);
  } else {
    text += " -*-";
  }
  text += '\n';
}

void append_ring(std::string& text, const NeighbourRing& ring, const DataRow* exact, const Memory& memory,
                 const TimblCommand& command) {
  if (!command.shows.neighbours) {
    text += '\t';
    append_votes(text, plain_votes(ring.classes), memory);
    text += command.shows.distance ? fmt::format("{:#.14g}\n", ring.distance) : "\n";
    return;
  }
  std::size_t count = 0;
  for (const ClassCount& cell : ring.classes) count += cell.count;
  text += fmt::format(", {} Neighbor(s) at distance: \t{:#.14g}", count, ring.distance);
  const std::size_t shown = std::min(ring.neighbours.size(), command.most_neighbours);
  text += shown == command.most_neighbours ? fmt::format(" (only {} shown)\n", shown) : "\n";
  for (const Neighbour& neighbour : std::span(ring.neighbours).first(shown))
    append_neighbour(text, neighbour, exact, memory, command);
}

}  // namespace

void append_answer(std::string& text, const DataRow& row, const Answer& answer, const Memory& memory,
                   const TimblCommand& command) {
  const Verbosity& shows = command.shows;
  const auto end = std::back_inserter(text);
  // TiMBL doubles the backslashes when it repeats a row of this one layout.
  const auto& fields = command.format.layout == DataLayout::kColumns ? row.values : row.fields;
  command.format.append(text, std::span(fields).first(fields.size() - 1));
  text += fields.back();
  text += command.format.separator();
  if (command.format.escapes()) {
    append_unescaped(text, memory.instances.classes[answer.label]);
  } else {
    text += memory.instances.classes[answer.label];
  }
  if (shows.distribution || shows.confidence) {
    std::vector<Vote> votes = normalized(answer.votes, memory, command);
    std::erase_if(votes, [](const Vote& vote) { return std::abs(vote.weight) < kDistanceEpsilon; });
    const auto own = std::ranges::find(votes, answer.label, &Vote::label);
    if (shows.confidence) fmt::format_to(end, " [{:g}]", own == votes.end() ? 0 : own->weight);
    if (shows.distribution) append_votes(text += ' ', votes, memory);
  }
  if (shows.distance) fmt::format_to(end, "        {:#.14g}", answer.distance);
  if (shows.depth) fmt::format_to(end, " {}:{}", answer.depth, answer.at_leaf ? 'L' : 'N');
  text += '\n';
  for (std::size_t index = 0; index < answer.rings.size(); ++index) {
    fmt::format_to(end, "# k={}", index + 1);
    append_ring(text, answer.rings[index], answer.exact ? &row : nullptr, memory, command);
  }
}

}  // namespace wortkern
