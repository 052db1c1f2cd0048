#include "wortkern/annotate/lemmas/lemma_training.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <optional>
#include <unordered_set>

#include "wortkern/annotate/lemmas/ending_counts.hpp"
#include "wortkern/base/unicode.hpp"

namespace wortkern {
namespace {

constexpr std::size_t kMostNumbers = std::numeric_limits<std::uint16_t>::max();
/// A word this frequent enters the lexicon even if it would be guessed right, as that is faster.
constexpr std::size_t kFrequent = 3;
/// How many tokens a lemma of a word list counts for.
constexpr std::size_t kListedCount = 16;
constexpr double kBaseShare = 0.8;

template <class Key>
using Votes = std::map<Key, std::size_t>;

template <class Key>
const Key& winner(const Votes<Key>& votes) {
  return std::ranges::max_element(votes, {}, &Votes<Key>::value_type::second)->first;
}

/// A form in one class, with the lemmas that its tokens have.
struct Word {
  std::string form;
  WordClass word_class;
  Votes<std::string> lemmas;
  std::size_t count = 0;
  std::string lemma;  ///< as it is settled
};

}  // namespace

class LemmaTrainer {
 public:
  LemmaTrainer(const std::vector<LemmaSample>& samples, const ListedLemmas& listed) : listed_(listed) {
    learn_classes(samples);
    gather_words(samples);
    // The second round learns from the lemmas that the first has corrected.
    for (int round = 0; round < (listed_.empty() ? 1 : 2); ++round) {
      learn_known_lemmas();
      learn_casings();
      learn_endings();
      learn_last_parts();
      for (Word& word : words_) word.lemma = settle(word);
    }
    learn_lexicon();
  }

  LemmaModel take() { return std::move(model_); }

 private:
  std::optional<std::uint16_t> number(const EditScript& script) {
    if (const auto found = numbers_.find(script); found != numbers_.end()) return found->second;
    if (numbers_.size() == kMostNumbers) return std::nullopt;
    model_.scripts_.push_back(script);
    return numbers_.emplace(script, numbers_.size()).first->second;
  }

  /// Without regard to capitals.
  std::optional<std::uint16_t> number_plain(std::string_view form, std::string_view lemma) {
    return number(EditScript::between(recase(form, Casing::kLower), recase(lemma, Casing::kLower)));
  }

  bool is_known(std::string_view lemma, Family family) const {
    return model_.known_.find(LemmaModel::key(hash_folded(lemma), family)).has_value();
  }

  bool is_trusted(const Word& word) const { return listed_.empty() || word.word_class.family == Family::kOther; }
  bool is_confirmed(const Word& word) const { return is_trusted(word) || is_known(word.lemma, word.word_class.family); }

  void learn_classes(const std::vector<LemmaSample>& samples) {
    std::map<std::uint64_t, Votes<Family>> families;
    std::map<std::uint64_t, std::array<double, 2>> unchanged_of_all;
    for (const LemmaSample& sample : samples) {
      const WordClass word_class = model_.classify(sample.upos, sample.xpos, sample.features);
      families[word_class.tag][word_class.family] += sample.count;
      auto& [unchanged, all] = unchanged_of_all[mix(word_class.tag, hash_text(sample.features))];
      unchanged += hash_folded(sample.form) == hash_folded(sample.lemma) ? 1 : 0;
      ++all;
    }
    HashedTable::Entries entries;
    for (const auto& [tag, votes] : families) entries[tag] = static_cast<std::uint16_t>(winner(votes));
    model_.families_ = HashedTable(entries);
    entries.clear();
    for (const auto& [key, counts] : unchanged_of_all) {
      if (counts[0] > kBaseShare * (counts[1] + 1)) entries[key] = 0;
    }
    model_.bases_ = HashedTable(entries);
  }

  void gather_words(const std::vector<LemmaSample>& samples) {
    std::size_t first_of_form = 0;
    for (const LemmaSample& sample : samples) {
      if (!words_.empty() && words_.back().form != sample.form) first_of_form = words_.size();
      const WordClass word_class = model_.classify(sample.upos, sample.xpos, sample.features);
      std::size_t i = first_of_form;
      while (i < words_.size() && words_[i].word_class.fine() != word_class.fine()) ++i;
      if (i == words_.size()) words_.push_back({sample.form, word_class});
      words_[i].lemmas[sample.lemma] += sample.count;
      words_[i].count += sample.count;
    }
    Votes<std::uint64_t> noun_tags{{0, 0}};
    for (Word& word : words_) {
      word.lemma = winner(word.lemmas);
      if (word.word_class.family == Family::kNoun) ++noun_tags[word.word_class.tag];
    }
    noun_tag_ = winner(noun_tags);
  }

  /// A lemma that a model made up does not occur as a word in its base form.
  void learn_known_lemmas() {
    std::map<std::uint64_t, std::size_t> counts;
    for (const Word& word : words_) {
      const std::uint64_t lemma = hash_folded(word.lemma);
      if (is_trusted(word) || (word.word_class.is_base && lemma == hash_folded(word.form))) {
        counts[LemmaModel::key(lemma, word.word_class.family)] += word.count;
      }
    }
    for (const auto& [form, lemmas] : listed_) {
      for (const std::string& lemma : lemmas) {
        std::size_t& count = counts[LemmaModel::key(hash_folded(lemma), form.second)];
        count = std::max(count, kListedCount);
      }
    }
    // A base form is also a lemma where the one that it was given is not attested.
    std::map<std::uint64_t, std::size_t> overruled;
    for (const Word& word : words_) {
      const Family family = word.word_class.family;
      if (word.word_class.is_base && !counts.contains(LemmaModel::key(hash_folded(word.lemma), family))) {
        overruled[LemmaModel::key(hash_folded(word.form), family)] += word.count;
      }
    }
    for (const auto& [key, count] : overruled) counts[key] += count;
    HashedTable::Entries levels;
    for (const auto& [key, count] : counts) {
      levels[key] = static_cast<std::uint16_t>(std::min<std::size_t>(std::bit_width(count), LemmaModel::kLevels - 1));
    }
    model_.known_ = HashedTable(levels);
  }

  void learn_casings() {
    std::map<std::array<std::uint64_t, 2>, Votes<Casing>> by_ending;
    std::map<std::uint64_t, Votes<Casing>> by_shape;
    for (const Word& word : words_) {
      const auto keys = LemmaModel::casing_keys(word.form, word.word_class);
      const EditScript script = EditScript::between(word.form, word.lemma);
      if (script.old_ending.size() == word.form.size() ||
          (!script.old_inner.empty() && word.form.starts_with(script.old_inner)))
        continue;
      // A model that fails on a word leaves it as it is, so only frequent words and changed ones count.
      const bool is_changed = hash_folded(word.form) != hash_folded(word.lemma);
      by_ending[keys][script.casing] += is_trusted(word) || word.word_class.family == Family::kAdjective ? 1 : 0;
      by_shape[keys[1]][script.casing] +=
          is_trusted(word) ? 1 : word.count - (is_changed && is_confirmed(word) ? 0 : 1);
    }
    // Word lists show whether a noun that is typed in lower case has a capital.
    for (const auto& [form, lemmas] : listed_) {
      if (form.second != Family::kNoun) continue;
      const std::string lower = recase(form.first, Casing::kLower);
      ++by_shape[LemmaModel::casing_keys(lower, {.tag = noun_tag_})[1]]
                [EditScript::between(lower, lemmas.front()).casing];
    }
    HashedTable::Entries entries;
    for (auto& [keys, votes] : by_ending) {
      const Casing usual = winner(by_shape[keys[1]]);
      entries[keys[1]] = static_cast<std::uint16_t>(usual);
      votes[usual] = (listed_.empty() ? 1 : 4) * votes[usual] + 3;
      if (winner(votes) != usual) entries[keys[0]] = static_cast<std::uint16_t>(winner(votes));
    }
    model_.casings_ = HashedTable(entries);
  }

  void learn_endings() {
    std::map<std::uint64_t, std::vector<EndingExample>> examples;
    std::unordered_set<std::uint64_t> seen;
    const auto add = [&](std::string_view form, std::string_view lemma, std::uint64_t word_class) {
      const auto script = number_plain(form, lemma);
      if (!script || !seen.insert(mix(mix(hash_folded(form), word_class), *script)).second) return;
      std::string reversed;
      for (std::size_t i = form.size(); i-- > 0 && reversed.size() < LemmaModel::kLongestEnding;) {
        reversed += static_cast<char>(folded_byte(form, i));
      }
      examples[word_class].push_back({reversed, *script});
    };

    for (const Word& word : words_) {
      if (is_confirmed(word)) add(word.form, word.lemma, word.word_class.coarse());
    }
    // A listed verb could have any of several tags, but a listed noun has the usual one.
    for (const auto& [form, lemmas] : listed_) {
      if (form.second != Family::kNoun) continue;
      for (const std::string& lemma : lemmas)
        add(form.first, lemma, WordClass{.tag = noun_tag_, .is_base = lemma == form.first}.coarse());
    }
    model_.choices_.clear();
    model_.list_starts_ = {0};
    HashedTable::Entries entries;
    for (auto& of_class : examples) {
      for_each_telling_ending(std::move(of_class.second), [&](std::uint64_t ending, const ScriptShares& shares) {
        if (entries.size() == kMostNumbers) return;
        entries[mix(ending, of_class.first)] = static_cast<std::uint16_t>(model_.list_starts_.size() - 1);
        for (const auto& [script, share] : shares) {
          const auto cost = static_cast<std::uint16_t>(std::lround(-std::log(share) * LemmaModel::kCostScale));
          model_.choices_.push_back({script, cost});
        }
        model_.list_starts_.push_back(static_cast<std::uint32_t>(model_.choices_.size()));
      });
    }
    model_.endings_ = HashedTable(entries);
  }

  void learn_last_parts() {
    std::map<std::uint64_t, Votes<std::uint16_t>> votes;
    const auto vote = [&](std::string_view form, Family family, std::string_view lemma, std::size_t count) {
      if (family == Family::kOther || hash_folded(form) == hash_folded(lemma)) return;
      if (const auto script = number_plain(form, lemma))
        votes[LemmaModel::key(hash_folded(form), family)][*script] += count;
    };
    for (const Word& word : words_) {
      if (is_trusted(word) || (word.count >= kFrequent && is_confirmed(word))) {
        vote(word.form, word.word_class.family, word.lemma, word.count);
        // Folding makes "muss" of "muß", so that one spelling helps the other.
        if (word.word_class.family == Family::kVerb) vote(fold_case(word.form), Family::kVerb, word.lemma, word.count);
      }
    }
    for (const auto& [form, lemmas] : listed_) {
      for (const std::string& lemma : lemmas) vote(form.first, form.second, lemma, kListedCount);
    }
    HashedTable::Entries entries;
    for (const auto& [key, scripts] : votes) entries[key] = winner(scripts);
    model_.last_parts_ = HashedTable(entries);
  }

  /// Weighs the treebanks' lemmas against those of the word lists and those that the ending suggests.
  std::string settle(const Word& word) const {
    if (is_trusted(word)) return word.lemma;
    const auto count = static_cast<float>(word.count);
    // Frequent words are the irregular ones.
    const float irregular_cost = std::max(5 - std::log(count), 1.0F);
    const Family family = word.word_class.family;
    const std::string form = model_.recased(word.form, word.word_class);
    std::map<std::string, float> scores;
    for (const auto& [lemma, cost] : model_.candidates(form, word.word_class)) scores[lemma] = -cost;
    const auto favour = [&](const std::string& lemma, float weight) {
      float& score = scores.emplace(lemma, -irregular_cost).first->second;
      score = std::max(score, -irregular_cost) + weight;
    };
    for (const auto& [given, votes] : word.lemmas) {
      std::string lemma = given;
      if (EditScript script = EditScript::between(form, given); script.casing != Casing::kKeep) {
        script.casing = Casing::kKeep;
        if (!script.apply(form, lemma)) lemma = given;
      }
      favour(lemma, (0.3F + 0.8F * std::log(count)) * static_cast<float>(votes) / count);
    }
    if (const auto listed = listed_.find({form, family}); listed != listed_.end()) {
      for (const std::string& lemma : listed->second) favour(lemma, 2.5F);
    }
    for (auto& [lemma, score] : scores) score += model_.support(lemma, family);
    const std::string& best = std::ranges::max_element(scores, {}, &decltype(scores)::value_type::second)->first;
    // Where the tag leaves the capital open, as in "Berliner" and "Europäische", frequent words know better.
    const bool has_own_capitals = family == Family::kAdjective && word.count >= kFrequent;
    return has_own_capitals && hash_folded(best) == hash_folded(winner(word.lemmas)) ? winner(word.lemmas) : best;
  }

  /// Enters the words that are frequent or would come out wrong. Entries for one spelling serve others, so it repeats.
  void learn_lexicon() {
    std::map<std::uint64_t, Votes<std::string>> by_tag;
    const auto tag_key = [](const Word& word) { return mix(hash_text(word.form), word.word_class.tag); };
    for (const Word& word : words_) by_tag[tag_key(word)][word.lemma] += word.count;
    HashedTable::Entries entries;
    const auto enter = [&](std::uint64_t key, const Word& word, const std::string& lemma) {
      if (const auto script = number(EditScript::between(word.form, lemma))) entries[key] = *script;
    };
    for (bool has_grown = true; has_grown;) {
      const std::size_t before = entries.size();
      for (const Word& word : words_) {
        if (word.count < kFrequent && model_.lemma_of(word.form, word.word_class) == word.lemma) continue;
        const std::string& usual = winner(by_tag[tag_key(word)]);
        enter(tag_key(word), word, usual);
        if (word.lemma != usual) enter(mix(hash_text(word.form), word.word_class.fine()), word, word.lemma);
      }
      model_.lexicon_ = HashedTable(entries);
      has_grown = entries.size() > before;
    }
  }

  const ListedLemmas& listed_;
  std::vector<Word> words_;
  std::uint64_t noun_tag_ = 0;  ///< the commonest
  std::map<EditScript, std::uint16_t> numbers_;
  LemmaModel model_;
};

LemmaModel train_lemma_model(const std::vector<LemmaSample>& samples, const ListedLemmas& listed) {
  return LemmaTrainer(samples, listed).take();
}

}  // namespace wortkern
