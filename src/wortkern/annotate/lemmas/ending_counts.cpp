#include "wortkern/annotate/lemmas/ending_counts.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <span>

#include "wortkern/annotate/stable_hash.hpp"

namespace wortkern {
namespace {

constexpr std::size_t kMostScripts = 10;
constexpr double kLeastShare = 0.002;
/// By how much an ending must raise the logarithm of the likelihood of its words to be kept.
constexpr double kLeastGain = 1.5;

struct Ending {
  std::span<const EndingExample> examples;
  std::size_t size = 0;
  std::uint64_t hash = 0;
  ScriptShares inherited;
};

double share_of(const ScriptShares& shares, std::uint16_t script) {
  const auto found = std::ranges::find(shares, script, &ScriptShares::value_type::first);
  return found == shares.end() ? kLeastShare : found->second;
}

ScriptShares smooth(const Ending& ending) {
  std::map<std::uint16_t, double> counts;
  for (const EndingExample& example : ending.examples) ++counts[example.script];
  const double unseen = ending.size == 0 ? 0 : 1.5 * static_cast<double>(counts.size());
  for (const auto& [script, share] : ending.inherited) counts[script] += unseen * share;
  ScriptShares shares;
  for (const auto& [script, count] : counts) {
    const double share = count / (unseen + static_cast<double>(ending.examples.size()));
    if (share >= kLeastShare) shares.emplace_back(script, share);
  }
  std::stable_sort(shares.begin(), shares.end(), [](const auto& a, const auto& b) { return a.second > b.second; });
  shares.resize(std::min(shares.size(), kMostScripts));
  return shares;
}

}  // namespace

void for_each_telling_ending(std::vector<EndingExample> examples,
                             const std::function<void(std::uint64_t, const ScriptShares&)>& visit) {
  std::ranges::sort(examples, {}, &EndingExample::reversed);
  for (std::vector<Ending> open{{.examples = examples}}; !open.empty();) {
    const Ending ending = std::move(open.back());
    open.pop_back();
    ScriptShares shares = smooth(ending);
    double gain = 0;
    for (const EndingExample& example : ending.examples) {
      gain += std::log(share_of(shares, example.script) / share_of(ending.inherited, example.script));
    }
    if (ending.size == 0 || gain > kLeastGain) {
      visit(ending.hash, shares);
    } else {
      shares = ending.inherited;
    }
    for (std::size_t begin = 0, end = 1; begin < ending.examples.size(); begin = end++) {
      if (ending.examples[begin].reversed.size() == ending.size) continue;
      const char byte = ending.examples[begin].reversed[ending.size];
      while (end < ending.examples.size() && ending.examples[end].reversed[ending.size] == byte) ++end;
      if (end - begin < 2) continue;
      open.push_back({ending.examples.subspan(begin, end - begin), ending.size + 1,
                      mix(ending.hash, static_cast<unsigned char>(byte)), shares});
    }
  }
}

}  // namespace wortkern
