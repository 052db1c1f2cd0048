#include "wortkern/study/patterns/candidates.hpp"

#include <algorithm>
#include <numeric>

#include "wortkern/base/random.hpp"
#include "wortkern/classify/features/feature_map.hpp"
#include "wortkern/classify/grouping.hpp"
#include "wortkern/learn/linear_svm.hpp"

namespace wortkern {
namespace {

constexpr double kCost = 1;
constexpr std::size_t kLeastTextsInClass = 3;
constexpr std::size_t kSampledTests = 2000;
constexpr std::uint32_t kNone = 0xFFFFFFFF;

struct ColumnTotal {
  float value = 0;
  std::uint32_t texts = 0;
};

template <class Test>
std::vector<ColumnTotal> column_totals(const SparseRows& rows, const Test& is_wanted) {
  std::vector<ColumnTotal> totals(rows.weights.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (!is_wanted(i)) continue;
    rows[i].for_each([&](std::uint32_t column, float value) {
      totals[column].value += value;
      ++totals[column].texts;
    });
  }
  return totals;
}

/// Each pick still names its column.
std::vector<Candidates::Pick> heaviest_columns(const SparseRows& rows, const Scores& weights,
                                               const std::vector<ColumnTotal>& all, const Task& task,
                                               std::uint32_t label) {
  const std::vector<ColumnTotal> own = column_totals(rows, [&](std::size_t i) { return task.labels[i] == label; });
  const auto inside = static_cast<double>(std::ranges::count(task.labels, label));
  const double outside = static_cast<double>(rows.size()) - inside;
  std::vector<Candidates::Pick> picks;
  for (std::size_t column = rows.size(); column < all.size(); ++column) {
    if (own[column].texts < kLeastTextsInClass || weights.of(column, label) <= 0) continue;
    const double lead = own[column].value / inside - (all[column].value - own[column].value) / outside;
    if (lead > 0) picks.push_back({column, weights.of(column, label) * lead});
  }
  std::ranges::stable_sort(picks, std::greater(), &Candidates::Pick::weight);
  picks.resize(std::min(picks.size(), std::clamp<std::size_t>(1500 / task.classes, 60, 300)));
  return picks;
}

/// The symbol next to the most occurrences, if that is a majority (Boyer and Moore's vote).
template <class Neighbour>
Symbol likeliest(const std::vector<Occurrence>& occurrences, const Neighbour& neighbour) {
  Symbol leader = kNone;
  std::size_t lead = 0;
  for (const Occurrence occurrence : occurrences) {
    const Symbol symbol = neighbour(occurrence);
    if (lead == 0) leader = symbol;
    lead += symbol == leader ? 1 : -1;
  }
  return leader;
}

}  // namespace

Candidates pick_candidates(const Setting& setting, const EncodedTexts& texts, const Task& task, std::size_t memory) {
  SparseRows rows;
  const FeatureMap map(setting, texts, {}, rows);
  const Machines machines = train_machines(rows, task, kCost, {.supervised = true, .memory = memory});
  const std::vector<ColumnTotal> all = column_totals(rows, [](std::size_t) { return true; });
  Candidates candidates;
  std::vector<std::uint32_t> testable;
  for (std::uint32_t column = 0; column < all.size(); ++column) {
    if (all[column].texts >= kLeastTextsToTest) testable.push_back(column);
  }
  candidates.testable = testable.size();
  Random(task.seed).shuffle(testable);
  candidates.sample.resize(std::min(testable.size(), kSampledTests / machine_count(task.classes) + 1));
  std::vector<std::uint32_t> sample_of_column(all.size(), kNone);
  for (std::uint32_t i = 0; i < candidates.sample.size(); ++i) sample_of_column[testable[i]] = i;
  std::vector<std::uint32_t> candidate_of_column(all.size(), kNone);
  for (std::uint32_t label = 0; label < task.classes; ++label) {
    for (Candidates::Pick& pick :
         candidates.by_class.emplace_back(heaviest_columns(rows, machines.weights, all, task, label))) {
      std::uint32_t& number = candidate_of_column[pick.candidate];
      if (number == kNone) {
        number = candidates.all.size();
        candidates.all.emplace_back();
      }
      pick.candidate = number;
    }
  }
  const Sequences& sequences = texts[setting.terms.front().layer].sequences;
  for (std::uint32_t text = 0; text < texts.size(); ++text) {
    map.locate(texts, text, [&](Layer /*layer*/, Feature part, Range symbols) {
      const auto record = [&](std::vector<Candidate>& list, std::uint32_t number) {
        if (number == kNone) return;
        list[number].length = symbols.size();
        list[number].occurrences.push_back({text, static_cast<std::uint32_t>(sequences.starts[text] + symbols.begin)});
      };
      record(candidates.all, candidate_of_column[part.column]);
      record(candidates.sample, sample_of_column[part.column]);
    });
  }
  return candidates;
}

void make_maximal(Candidate& candidate, const Sequences& texts, std::size_t longest) {
  std::vector<Occurrence>& occurrences = candidate.occurrences;
  const std::size_t needed = occurrences.size() - occurrences.size() / 10;
  const auto before = [&](Occurrence at) {
    return at.start > texts.starts[at.text] ? texts.symbols[at.start - 1] : kNone;
  };
  const auto after = [&](Occurrence at) {
    return at.start + candidate.length < texts.starts[at.text + 1] ? texts.symbols[at.start + candidate.length] : kNone;
  };
  const auto grow = [&](const auto& neighbour) {
    const Symbol symbol = likeliest(occurrences, neighbour);
    const auto differs = [&](Occurrence occurrence) { return neighbour(occurrence) != symbol; };
    if (candidate.length >= longest || symbol == kNone ||
        occurrences.size() - std::ranges::count_if(occurrences, differs) < needed) {
      return false;
    }
    std::erase_if(occurrences, differs);
    ++candidate.length;
    return true;
  };
  while (grow(before)) {
    for (Occurrence& occurrence : occurrences) --occurrence.start;
  }
  while (grow(after)) {
  }
}

}  // namespace wortkern
