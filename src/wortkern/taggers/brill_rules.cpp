// Learning goes in rounds. Each scores all rules that would mend an error, and then takes the best ones in turn,
// scoring each again before it is taken, as those before may have done its work.
#include "wortkern/taggers/brill_rules.hpp"

#include <algorithm>
#include <map>
#include <queue>
#include <unordered_map>
#include <utility>

#include "wortkern/annotate/stable_hash.hpp"

namespace wortkern {
namespace {

constexpr int kLeastGain = 2;
constexpr std::size_t kSpellingTemplates = 16;

/// The open words, by their tag.
class TagIndex {
 public:
  TagIndex(std::span<const std::size_t> open, Slate& slate) : slate_(slate) {
    for (const std::size_t at : open) places_[slate.tags()[at]].push_back(at);
  }

  const std::vector<std::size_t>& matches(const Rule& rule) {
    const Template& probes = rule_templates()[rule.shape];
    const auto holds = [&](std::size_t at, std::size_t i) {
      for (int offset = probes[i].first; offset <= probes[i].last; ++offset) {
        if (slate_.value(probes[i].field, at, offset) == rule.values[i]) return true;
      }
      return false;
    };
    matches_.clear();
    for (const std::size_t at : places_[rule.from]) {
      if (holds(at, 0) && (probes.size() == 1 || holds(at, 1)) && slate_.allows(at, rule.to)) matches_.push_back(at);
    }
    return matches_;
  }

  /// To the words that `matches` has just found.
  void apply(const Rule& rule) {
    if (matches_.empty()) return;
    for (const std::size_t at : matches_) slate_.tags()[at] = rule.to;
    std::erase_if(places_[rule.from], [&](std::size_t at) { return slate_.tags()[at] != rule.from; });
    places_[rule.to].insert(places_[rule.to].end(), matches_.begin(), matches_.end());
  }

 private:
  Slate& slate_;
  std::map<std::uint64_t, std::vector<std::size_t>> places_;
  std::vector<std::size_t> matches_;
};

/// Each condition that holds at a word, as a rule from its tag to 0.
template <class Visit>
void for_each_condition(const Slate& slate, std::size_t at, Range templates, const Visit& visit) {
  for (std::uint32_t shape = templates.begin; shape < templates.end; ++shape) {
    const Template& probes = rule_templates()[shape];
    const std::uint64_t second = probes.size() > 1 ? slate.value(probes[1].field, at, probes[1].first) : 0;
    for (int offset = probes[0].first; offset <= probes[0].last; ++offset) {
      const std::uint64_t value = slate.value(probes[0].field, at, offset);
      int earlier = probes[0].first;
      while (slate.value(probes[0].field, at, earlier) != value) ++earlier;
      if (earlier == offset) visit(Rule{{value, second}, shape, static_cast<Tag>(slate.value(Field::kTag, at, 0)), 0});
    }
  }
}

struct RuleHash {
  std::size_t operator()(const Rule& rule) const noexcept {
    return mix(mix(mix(rule.values[0], rule.shape), rule.values[1]), rule.from);
  }
};

using Candidates = std::priority_queue<std::pair<int, Rule>>;

Candidates score_all(std::span<const Tag> right, std::span<const std::size_t> open, Range templates, Slate& slate) {
  std::vector<Rule> mending;
  for (const std::size_t at : open) {
    if (slate.tags()[at] == right[at] || !slate.allows(at, right[at])) continue;
    for_each_condition(slate, at, templates, [&](const Rule& rule) { mending.emplace_back(rule).to = right[at]; });
  }
  std::ranges::sort(mending);
  std::unordered_map<Rule, std::vector<std::pair<Tag, int>>, RuleHash> gains;
  for (std::size_t first = 0, end = 0; first < mending.size(); first = end) {
    while (end < mending.size() && mending[end] == mending[first]) ++end;
    Rule condition = mending[first];
    const Tag to = std::exchange(condition.to, 0);
    if (end - first >= kLeastGain) gains[condition].emplace_back(to, end - first);
  }
  for (const std::size_t at : open) {
    if (slate.tags()[at] != right[at]) continue;
    for_each_condition(slate, at, templates, [&](const Rule& condition) {
      const auto found = gains.find(condition);
      if (found == gains.end()) return;
      for (auto& [to, gain] : found->second) gain -= slate.allows(at, to) ? 1 : 0;
    });
  }
  Candidates candidates;
  for (const auto& [condition, targets] : gains) {
    for (const auto& [to, gain] : targets) {
      if (gain >= kLeastGain) candidates.push({gain, {condition.values, condition.shape, condition.from, to}});
    }
  }
  return candidates;
}

}  // namespace

// Among equal gains the later template wins, so the more general ones come last.
const std::vector<Template>& rule_templates() {
  using enum Field;
  static const std::vector<Template> templates{{{kWord, -1}},
                                               {{kWord, 1}},
                                               {{kPrefix3}},
                                               {{kPrefix2}},
                                               {{kPrefix1}},
                                               {{kSuffix3}, {kShape}},
                                               {{kSuffix2}, {kShape}},
                                               {{kSuffix1}, {kShape}},
                                               {{kOtherCase}, {kShape}},
                                               {{kSuffix4}},
                                               {{kSuffix3}},
                                               {{kSuffix2}},
                                               {{kSuffix1}},
                                               {{kStem}},
                                               {{kOtherCase}},
                                               {{kShape}},

                                               {{kWord, -1}, {kWord}},
                                               {{kWord, 1}, {kWord}},
                                               {{kWord, -2}},
                                               {{kWord, 2}},
                                               {{kWord, -1}, {kTag, 1}},
                                               {{kWord, 1}, {kTag, -1}},
                                               {{kTag, -2, -1}, {kWord}},
                                               {{kTag, 1, 2}, {kWord}},
                                               {{kTag, -1}, {kWord}},
                                               {{kTag, 1}, {kWord}},
                                               {{kWord, -2, -1}},
                                               {{kWord, 1, 2}},
                                               {{kWord, -1}},
                                               {{kWord, 1}},
                                               {{kTag, -1}, {kSuffix2}},
                                               {{kTag, 1}, {kSuffix2}},
                                               {{kTag, -1}, {kShape}},
                                               {{kTag, 1}, {kShape}},
                                               {{kShape, -1}, {kShape}},
                                               {{kShape, 1}, {kShape}},
                                               {{kTag, -2}, {kTag, -1}},
                                               {{kTag, 1}, {kTag, 2}},
                                               {{kTag, -1}, {kTag, 1}},
                                               {{kTag, -3, -1}},
                                               {{kTag, 1, 3}},
                                               {{kTag, -2, -1}},
                                               {{kTag, 1, 2}},
                                               {{kTag, -2}},
                                               {{kTag, 2}},
                                               {{kTag, -1}},
                                               {{kTag, 1}}};
  return templates;
}

Range spelling_templates() { return {0, kSpellingTemplates}; }
Range context_templates() { return {kSpellingTemplates, rule_templates().size()}; }

bool Slate::allows(std::size_t at, std::uint64_t tag) const {
  const Lexicon::Readings readings = words[at].readings;
  return readings.empty() || std::ranges::find(readings, tag, &Lexicon::Reading::tag) != readings.end();
}

void apply_rules(std::span<const Rule> rules, std::span<const std::size_t> open, Slate& slate) {
  TagIndex index(open, slate);
  for (const Rule& rule : rules) {
    index.matches(rule);
    index.apply(rule);
  }
}

std::vector<Rule> learn_rules(std::span<const Tag> right, std::span<const std::size_t> open, Range templates,
                              Slate& slate) {
  std::vector<Rule> rules;
  TagIndex index(open, slate);
  for (Candidates candidates; !(candidates = score_all(right, open, templates, slate)).empty();) {
    for (const std::size_t enough = rules.size() + rules.size() / 3 + 2;
         !candidates.empty() && rules.size() < enough;) {
      const Rule rule = candidates.top().second;
      candidates.pop();
      int gain = 0;
      for (const std::size_t at : index.matches(rule))
        gain += (right[at] == rule.to ? 1 : 0) - (right[at] == rule.from ? 1 : 0);
      if (gain < kLeastGain) continue;
      if (!candidates.empty() && gain < candidates.top().first) {
        candidates.push({gain, rule});
      } else {
        index.apply(rules.emplace_back(rule));
      }
    }
  }
  return rules;
}

}  // namespace wortkern
