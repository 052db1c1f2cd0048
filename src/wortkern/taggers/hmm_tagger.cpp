// A second-order hidden Markov model as in TnT (Brants 2000): deleted interpolation, the endings of rare words for
// unknown ones, and Viterbi search within a beam.
#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <unordered_map>

#include "wortkern/taggers/endings.hpp"
#include "wortkern/taggers/per_word.hpp"
#include "wortkern/taggers/tagger.hpp"

namespace wortkern {
namespace {

constexpr float kBeam = 1e-3F;
constexpr std::size_t kWidestBeam = 64;
constexpr std::size_t kMostTabulatedTags = 128;

/// The tag 0 stands before and after a sentence.
struct Trigram {
  std::array<Tag, 4> tags;  ///< the last is padding
  std::uint32_t count;
};

struct Emission {
  Tag tag;
  float odds;  ///< P(tag | word) / P(tag)
};
using Emissions = std::vector<Emission>;

class HmmTagger final : public Tagger {
 public:
  explicit HmmTagger(const TaggerSource& source)
      : lexicon_(source.lexicon), endings_(*lexicon_), tags_(source.tags), singles_(tags_), pairs_(tags_ * tags_) {
    if (source.stored != nullptr) {
      source.stored->read(trigrams_);
      source.stored->require(
          std::ranges::all_of(trigrams_, [&](const Trigram& each) { return std::ranges::max(each.tags) < tags_; }));
    } else {
      count_trigrams(*source.text);
    }
    estimate_transitions();
    // A word whose tags are in no trigram would end every path of the search.
    const auto is_counted = [&](Lexicon::Reading reading) { return singles_[reading.tag] > 0; };
    for (std::size_t place = 0; source.stored != nullptr && place < lexicon_->words().size(); ++place)
      source.stored->require(std::ranges::all_of(lexicon_->readings(place), is_counted));
  }

  Tagging tag(const TagText& text) const override {
    Tagging tagging{std::vector<Tag>(text.words.size())};
    const PerWord<Emissions> emissions(text, [&](std::string_view word) { return emissions_of(word); });
    text.for_each_sentence([&](Range words) { search(emissions, words, tagging.tags); });
    return tagging;
  }

  void save(BinaryWriter& writer) const override { writer.write(trigrams_); }

 private:
  void count_trigrams(const TagText& text) {
    std::map<std::array<Tag, 4>, std::uint32_t> counts;
    for (std::size_t s = 0; s < text.sentence_count(); ++s) {
      const Range words = text.sentence(s);
      const auto tag = [&](std::size_t i) { return words.contains(i) ? text.tags[i] : Tag{0}; };
      for (std::size_t i = words.begin; i <= words.end; ++i) ++counts[{tag(i - 2), tag(i - 1), tag(i)}];
    }
    for (const auto& [tags, count] : counts) trigrams_.push_back({tags, count});
  }

  void estimate_transitions() {
    histories_.resize(pairs_.size());
    for (const auto& [tags, count] : trigrams_) {
      const auto weight = static_cast<float>(count);
      triples_[(tags[0] * tags_ + tags[1]) * tags_ + tags[2]] = weight;
      for (float* sum :
           {&histories_[tags[0] * tags_ + tags[1]], &pairs_[tags[1] * tags_ + tags[2]], &singles_[tags[2]], &total_})
        *sum += weight;
    }
    const auto without_one = [](float count, float total) { return total > 1 ? (count - 1) / (total - 1) : 0; };
    for (const auto& [tags, count] : trigrams_) {
      const std::array shares{without_one(singles_[tags[2]], total_),
                              without_one(pairs_[tags[1] * tags_ + tags[2]], singles_[tags[1]]),
                              without_one(static_cast<float>(count), histories_[tags[0] * tags_ + tags[1]])};
      lambdas_[std::ranges::max_element(shares) - shares.begin()] += static_cast<float>(count) / total_;
    }
    std::vector<float> table(tags_ <= kMostTabulatedTags ? tags_ * tags_ * tags_ : 0);
    for (std::size_t i = 0; i < table.size(); ++i)
      table[i] = transition(i / tags_ / tags_, i / tags_ % tags_, i % tags_);
    table_ = std::move(table);
  }

  float transition(std::size_t first, std::size_t second, std::size_t third) const {
    const std::size_t history = first * tags_ + second;
    if (!table_.empty()) return table_[history * tags_ + third];
    const float pair = pairs_[second * tags_ + third];
    const auto triple = pair > 0 && histories_[history] > 0 ? triples_.find(history * tags_ + third) : triples_.end();
    return lambdas_[0] * singles_[third] / total_ + lambdas_[1] * pair / std::max(singles_[second], 1.0F) +
           (triple == triples_.end() ? 0 : lambdas_[2] * triple->second / histories_[history]);
  }

  Emissions emissions_of(std::string_view word) const {
    const Lexicon::Readings readings = (*lexicon_)[word];
    Emissions emissions;
    if (const auto total = static_cast<float>(frequency(readings)); total > Endings::kRare) {
      for (const auto [tag, count] : readings)
        emissions.push_back({static_cast<Tag>(tag), static_cast<float>(count) / total / singles_[tag]});
      return emissions;
    }
    std::vector<float> shares(tags_, 1e-6F);
    // What is known so far counts as much as `prior` further occurrences.
    const auto refine = [&](Lexicon::Readings counts, float prior) {
      const float total = static_cast<float>(frequency(counts)) + prior;
      for (float& share : shares) share *= prior / total;
      for (const auto [tag, count] : counts) shares[tag] += static_cast<float>(count) / total;
    };
    for (const Lexicon::Readings counts : endings_[word]) refine(counts, 6);
    const Lexicon::Readings other = lexicon_->in_other_case(word);
    refine(other, 1 + 0.7F * static_cast<float>(frequency(other)));
    refine(readings, 0.5F);
    const float least = kBeam * std::ranges::max(shares);
    for (std::size_t tag = 1; tag < tags_; ++tag) {
      if (shares[tag] > least && singles_[tag] > 0)
        emissions.push_back({static_cast<Tag>(tag), shares[tag] / singles_[tag]});
    }
    return emissions;
  }

  void search(const PerWord<Emissions>& emissions, Range words, std::vector<Tag>& tags) const {
    struct State {
      float probability;  ///< relative to the best at its word
      Tag before;
      Tag tag;
      std::uint32_t origin;
    };
    std::vector<State> states{{1, 0, 0, 0}};
    states.reserve(4 * words.size() + kWidestBeam);
    Range last{0, 1};
    for (std::size_t at = words.begin; at < words.end; ++at) {
      for (const auto [tag, odds] : emissions[at]) {
        const auto first = std::ssize(states);
        for (std::uint32_t i = last.begin; i < last.end; ++i) {
          const State next{states[i].probability * odds * transition(states[i].before, states[i].tag, tag),
                           states[i].tag, tag, i};
          const auto same = std::ranges::find(states.begin() + first, states.end(), next.before, &State::before);
          if (same == states.end()) {
            states.push_back(next);
          } else if (next.probability > same->probability) {
            *same = next;
          }
        }
      }
      const auto fresh = std::span(states).subspan(last.end);
      std::ranges::sort(fresh, [](const State& a, const State& b) {
        return std::tie(b.probability, a.tag, a.before) < std::tie(a.probability, b.tag, b.before);
      });
      const float best = std::max(fresh[0].probability, 1e-30F);
      std::size_t kept = 0;
      for (; kept < std::min(fresh.size(), kWidestBeam) && (kept == 0 || fresh[kept].probability > kBeam * best);
           ++kept)
        fresh[kept].probability /= best;
      last = {last.end, last.end + kept};
      states.resize(last.end);
    }
    const State* state = &*std::ranges::max_element(std::span(states).subspan(last.begin), {}, [&](const State& each) {
      return each.probability * transition(each.before, each.tag, 0);
    });
    for (std::size_t i = words.end; i-- > words.begin; state = &states[state->origin]) tags[i] = state->tag;
  }

  std::shared_ptr<const Lexicon> lexicon_;
  Endings endings_;
  std::size_t tags_;
  std::vector<Trigram> trigrams_;
  float total_ = 0;
  std::vector<float> singles_;
  std::vector<float> pairs_;
  std::vector<float> histories_;
  std::unordered_map<std::size_t, float> triples_;
  std::array<float, 3> lambdas_{1e-4F, 0, 0};
  std::vector<float> table_;  ///< of all transitions; empty for a large tagset
};

}  // namespace

std::unique_ptr<Tagger> make_hmm_tagger(const TaggerSource& source) { return std::make_unique<HmmTagger>(source); }

}  // namespace wortkern
