// A rule is an edit script with a part of speech. The rules that were seen with a word's ending propose lemmas, and a
// log-linear model ranks these by the form, by how much the lemma looks like others, and by whether it ends in one.
#include "wortkern/words/lemma_ranker.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "wortkern/annotate/lemmas/edit_script.hpp"
#include "wortkern/base/random.hpp"
#include "wortkern/base/threads.hpp"
#include "wortkern/words/evidence.hpp"
#include "wortkern/words/hashed_weights.hpp"
#include "wortkern/words/letters.hpp"

namespace wortkern {
namespace {

constexpr std::size_t kLongestEnding = 10;
constexpr std::size_t kFeatures = 26;
constexpr float kRate = 0.1F;
constexpr double kPlausible = 0.1;

struct Rule {
  EditScript script;
  std::string pos;

  friend std::strong_ordering operator<=>(const Rule&, const Rule&) = default;
};

struct Proposal {
  std::uint32_t rule;
  bool is_right;
  std::array<std::uint32_t, kFeatures> places;
};

std::uint32_t witness_of(const WordEntry& entry) { return static_cast<std::uint32_t>(hash_text(entry.answer)); }
std::uint64_t ending(const std::vector<std::uint64_t>& hashes, std::size_t size) {
  return hashes[std::min(size, hashes.size() - 1)];
}

class LemmaRanker final : public WordLearner {
 public:
  explicit LemmaRanker(const WordSource& source) : weights_(source.entries.size()) {
    std::vector<EditScript> scripts(source.entries.size());
    parallel_ranges(scripts.size(), 256, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i)
        scripts[i] = EditScript::between(source.entries[i].word, source.entries[i].answer);
    });
    std::map<Rule, std::uint32_t> numbers;
    for (std::size_t i = 0; i < scripts.size(); ++i) {
      const auto [known, is_new] = numbers.try_emplace({scripts[i], source.entries[i].pos}, rules_.size());
      if (is_new) rules_.push_back(known->first);
      add_evidence(source.entries[i], known->second);
    }
    evidence_.finish();
    source.stored != nullptr ? weights_.load(*source.stored) : train(source);
  }

  std::vector<Guesses> guess(std::span<const WordEntry> words) const override {
    std::vector<Guesses> guesses(words.size());
    parallel_ranges(words.size(), 64, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) guesses[i] = plausible(words[i].word);
    });
    return guesses;
  }

  void save(BinaryWriter& writer) const override { weights_.save(writer); }

 private:
  void add_evidence(const WordEntry& entry, std::uint32_t rule) {
    const std::uint32_t witness = witness_of(entry);
    const std::uint64_t pos = hash_text(entry.pos);
    const auto form = ending_hashes(lower_letters(entry.word));
    const auto lemma = ending_hashes(lower_letters(entry.answer));
    for (std::size_t size = 0; size <= kLongestEnding; ++size) {
      if (size < form.size()) evidence_.add(feature(0, form[size], rule), witness);
      if (size < lemma.size()) evidence_.add(feature(1, lemma[size], pos), witness);
    }
    evidence_.add(feature(2, lemma[lemma.size() - 2], pos), witness);
    evidence_.add(feature(3, lemma.back(), pos), static_cast<std::uint32_t>(hash_text(entry.word)));
    for (const std::uint64_t key : {form[1], form[0]}) {
      std::vector<std::uint32_t>& rules = rules_by_last_letter_[key];
      if (std::ranges::count(rules, rule) == 0) rules.push_back(rule);
    }
  }

  /// The longest ending that `count` finds, and how often.
  template <class Count>
  static std::pair<std::size_t, std::uint8_t> longest_seen(const std::vector<std::uint64_t>& endings,
                                                           const Count& count) {
    std::pair<std::size_t, std::uint8_t> longest{0, 0};
    for (std::size_t size = 0; size <= kLongestEnding && size < endings.size(); ++size) {
      const std::size_t seen = count(endings[size]);
      if (seen == 0) break;
      longest = {size, count_band(seen)};
    }
    return longest;
  }

  /// `entry` has an answer only in training. Then its lemma's other forms have no say, as for the form of a new lemma;
  /// but for one entry in four, they may tell that the lemma exists.
  std::vector<Proposal> propose(const WordEntry& entry) const {
    const std::uint32_t self = entry.answer.empty() ? Evidence::kNobody : witness_of(entry);
    const auto own_form = static_cast<std::uint32_t>(hash_text(entry.word));
    const std::u32string letters = lower_letters(entry.word);
    const auto form = ending_hashes(letters);
    const auto start = [&](std::size_t size) { return hash_letters(std::u32string_view(letters).substr(0, size)); };
    const bool capitalized = is_capitalized(entry.word);
    std::vector<Proposal> proposals;
    std::string lemma;
    const auto known = rules_by_last_letter_.find(form[1]);
    for (const std::uint32_t number :
         known != rules_by_last_letter_.end() ? known->second : rules_by_last_letter_.at(0)) {
      const auto& [script, pos_name] = rules_[number];
      if (!entry.word.ends_with(script.old_ending) && script.casing == Casing::kKeep) continue;
      if (!script.apply(entry.word, lemma)) continue;
      const std::size_t users = evidence_.count(feature(0, 0, number), self);
      if (users == 0) continue;
      const auto [alike, alike_band] =
          longest_seen(form, [&](std::uint64_t key) { return evidence_.count(feature(0, key, number), self); });
      const std::uint64_t pos = hash_text(pos_name);
      const std::u32string lemma_letters = lower_letters(lemma);
      const auto result = ending_hashes(lemma_letters);
      const auto [usual, usual_band] =
          longest_seen(result, [&](std::uint64_t key) { return evidence_.count(feature(1, key, pos), self); });
      std::size_t head = std::min(lemma_letters.size(), usual < kLongestEnding ? usual : lemma_letters.size());
      while (head > 0 && evidence_.count(feature(2, result[head], pos), self) == 0) --head;
      const bool is_hidden = lemma == entry.answer && own_form % 4 != 0;
      const bool exists = !is_hidden && evidence_.count(feature(3, result.back(), pos),
                                                        entry.answer.empty() ? Evidence::kNobody : own_form) > 0;
      const std::u32string_view before_head = std::u32string_view(lemma_letters).substr(0, lemma_letters.size() - head);
      const std::uint64_t inner = feature(4, hash_text(script.old_inner), hash_text(script.new_inner), pos);
      const std::size_t at = script.at_first ? entry.word.find(script.old_inner) : entry.word.rfind(script.old_inner);
      const std::size_t growth = lemma.size() + 8 - std::min(entry.word.size(), lemma.size() + 8);
      const std::array<std::uint64_t, kFeatures> features{
          feature(5, number),
          feature(6, pos, capitalized, script.casing),
          feature(7, count_band(users), alike),
          feature(8, alike, alike_band),
          feature(9, usual, usual_band, pos),
          feature(10, std::min<std::size_t>(head, 9), pos),
          feature(11, exists),
          feature(12, head > 3 ? hash_letters(before_head.substr(0, 6)) : 0, pos),
          feature(13, usual, growth),
          feature(14, std::min<std::size_t>(head, 9), growth),
          feature(15, inner,
                  script.old_inner.empty() ? 0 : hash_text(entry.word.substr(0, std::min<std::size_t>(at, 8)))),
          feature(16, inner, start(2)),
          feature(17, inner, start(4)),
          feature(18, inner, std::min<std::size_t>(head, 6)),
          feature(19, hash_letters(lemma_letters.substr(0, 4)), pos),
          feature(20, inner, ending(result, 5)),
          feature(21, number, ending(form, 2)),
          feature(22, number, ending(form, 3)),
          feature(23, number, ending(form, 4)),
          feature(24, number, ending(form, 5)),
          feature(25, pos, ending(result, 2)),
          feature(26, pos, ending(result, 3)),
          feature(27, pos, ending(result, 4)),
          feature(28, pos, usual >= 5 ? ending(result, 5) : 0),
          feature(29, pos, usual >= 6 ? ending(result, 6) : 0),
          feature(30, number, std::min<std::size_t>(letters.size(), 9))};
      Proposal& proposal = proposals.emplace_back(Proposal{number, lemma == entry.answer && pos_name == entry.pos});
      std::ranges::transform(features, proposal.places.begin(),
                             [&](std::uint64_t each) { return weights_.place(each); });
    }
    return proposals;
  }

  std::vector<double> probabilities(const std::vector<Proposal>& proposals) const {
    std::vector<double> shares(proposals.size());
    std::ranges::transform(proposals, shares.begin(),
                           [&](const Proposal& each) { return std::exp(double{weights_.sum(each.places)}); });
    const double sum = std::accumulate(shares.begin(), shares.end(), 0.0);
    for (double& share : shares) share /= sum;
    return shares;
  }

  Guesses plausible(const std::string& word) const {
    const std::vector<Proposal> proposals = propose({word});
    const std::vector<double> shares = probabilities(proposals);
    std::map<std::pair<std::string, std::string>, double> merged;
    std::string lemma;
    for (std::size_t i = 0; i < proposals.size(); ++i) {
      rules_[proposals[i].rule].script.apply(word, lemma);
      merged[{lemma, rules_[proposals[i].rule].pos}] += shares[i];
    }
    std::vector<std::pair<double, Guess>> ranked;
    ranked.reserve(merged.size());
    for (const auto& [pair, share] : merged) ranked.push_back({share, {pair.first, pair.second}});
    std::ranges::stable_sort(ranked, std::greater(), [](const auto& each) { return each.first; });
    Guesses guesses;
    for (const auto& [share, guess] : ranked) {
      if (guesses.empty() || share >= kPlausible) guesses.push_back(guess);
    }
    return guesses.empty() ? Guesses{{word}} : guesses;
  }

  void train(const WordSource& source) {
    std::vector<std::vector<Proposal>> examples(source.entries.size());
    parallel_ranges(examples.size(), 64, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) (examples[i] = propose(source.entries[i])).shrink_to_fit();
    });
    std::erase_if(examples, [](const auto& proposals) { return std::ranges::none_of(proposals, &Proposal::is_right); });
    Random random(source.seed);
    for (int epoch = 0; epoch < 4; ++epoch) {
      random.shuffle(examples);
      for (const std::vector<Proposal>& proposals : examples) {
        const std::vector<double> shares = probabilities(proposals);
        double right = 1e-30;
        for (std::size_t i = 0; i < shares.size(); ++i) right += proposals[i].is_right ? shares[i] : 0;
        for (std::size_t i = 0; i < shares.size(); ++i) {
          weights_.learn(proposals[i].places,
                         static_cast<float>((proposals[i].is_right ? shares[i] / right : 0) - shares[i]), kRate);
        }
      }
    }
  }

  std::vector<Rule> rules_;
  std::unordered_map<std::uint64_t, std::vector<std::uint32_t>> rules_by_last_letter_;  ///< under 0, all
  Evidence evidence_;
  HashedWeights weights_;
};

}  // namespace

std::unique_ptr<WordLearner> make_lemma_ranker(const WordSource& source) {
  return std::make_unique<LemmaRanker>(source);
}

}  // namespace wortkern
