// A maximum-entropy Markov model (Ratnaparkhi 1996), trained by AdaGrad with features dropped at random, and searched
// within a beam. A tag's probability is that given the words and the two tags before it.
#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "wortkern/annotate/stable_hash.hpp"
#include "wortkern/base/key_numbers.hpp"
#include "wortkern/base/random.hpp"
#include "wortkern/learn/lane_products.hpp"
#include "wortkern/taggers/tagger.hpp"

namespace wortkern {
namespace {

constexpr std::size_t kBeamWidth = 3;
constexpr float kBeamRange = 4;
constexpr float kRate = 0.25F;
constexpr float kSmallestWeight = 0.02F;
constexpr int kEpochs = 8;

using Keys = std::vector<std::uint64_t>;
using Features = std::vector<SparseRows::Entry>;

/// What the features read of one word.
struct Traits {
  std::uint64_t folded = 0;
  std::uint64_t shape = 0;
  std::uint64_t ending = 0;
  std::uint64_t ambiguity = 0;
  bool is_rare = true;
};

/// `own` is taken off the counts, so that a word in training knows no more of itself than a new one would.
std::uint64_t ambiguity_of(Lexicon::Readings readings, Tag own) {
  const std::size_t total = frequency(readings);
  std::uint64_t hash = 0;
  for (const auto [tag, count] : readings) hash += 20 * (count - (tag == own ? 1 : 0)) > total ? mix(tag, 1) : 0;
  return hash;
}

void softmax(std::span<float> scores) {
  const float top = std::ranges::max(scores);
  float sum = 0;
  for (float& score : scores) sum += score = score > top - 12 ? std::exp(score - top) : 0;
  for (float& score : scores) score /= sum;
}

class MaxentTagger final : public Tagger {
 public:
  explicit MaxentTagger(const TaggerSource& source) : lexicon_(source.lexicon), tags_(source.tags) {
    source.stored != nullptr ? load(*source.stored) : train(*source.text, source.options.seed);
  }

  Tagging tag(const TagText& text) const override {
    Tagging tagging{std::vector<Tag>(text.words.size()), std::vector<float>(text.words.size())};
    text.for_each_sentence([&](Range words) { search(text, words, tagging); });
    return tagging;
  }

  void save(BinaryWriter& writer) const override {
    Keys keys(rows_.size());
    for (std::uint32_t row = 0; row < keys.size(); ++row) keys[row] = rows_.key(row);
    Features weights;
    for (std::uint32_t i = 0; i < weights_.size(); ++i) {
      if (weights_[i] != 0) weights.push_back({i, weights_[i]});
    }
    writer.write(keys, weights);
  }

 private:
  /// With two empty ones at either end.
  std::vector<Traits> traits_of(const TagText& text, Range words, bool in_training) const {
    std::vector<Traits> traits(words.size() + 4);
    for (std::size_t i = words.begin; i < words.end; ++i) {
      const std::string_view word = text.words[i];
      const Lexicon::Readings readings = (*lexicon_)[word];
      traits[i - words.begin + 2] = {hash_folded(word), hash_text(word_shape(word)), hash_folded(last_letters(word, 3)),
                                     ambiguity_of(readings, in_training ? text.tags[i] : 0), frequency(readings) < 50};
    }
    return traits;
  }

  void add_word_keys(const TagText& text, Range words, std::size_t i, const Traits* at, Keys& keys) const {
    const std::string_view word = text.words[i];
    const auto add = [&](std::uint64_t kind, std::uint64_t value) { keys.push_back(mix(value, kind << 40U)); };
    for (std::uint64_t kind = 0;
         const std::uint64_t value :
         {std::uint64_t{0}, at[0].folded, mix(at[0].folded, at[0].shape), at[-1].folded, at[1].folded, at[-2].folded,
          at[2].folded, mix(at[-1].folded, 3 * at[0].folded), mix(at[1].folded, 3 * at[0].folded), at[0].ambiguity,
          at[1].ambiguity, at[2].ambiguity, mix(at[1].ambiguity, at[0].folded),
          mix(at[1].ambiguity, 3 * at[0].ambiguity), at[-1].ending, at[1].ending,
          mix(at[0].shape, i == words.begin ? 1 : 0), mix(mix(at[-1].shape, 3 * at[0].shape), at[1].shape)}) {
      add(kind++, value);
    }
    if (at->is_rare) {
      for (std::size_t size = 1; size <= 5; ++size) add(20 + size, hash_folded(last_letters(word, size)));
      for (std::size_t size = 1; size <= 4; ++size) add(30 + size, hash_folded(first_letters(word, size)));
      add(40, mix(ambiguity_of(lexicon_->in_other_case(word), 0), at->shape));
      add(41, mix(hash_folded(last_letters(word, 2)), at->shape));
    }
    for (std::size_t h = 0; h < text.hints.size(); ++h) {
      const auto hint = [&](std::size_t k) { return words.contains(k) ? hash_text(text.hints[h][k]) : 0; };
      for (std::uint64_t kind = 100 + 10 * h;
           const std::uint64_t other :
           {std::uint64_t{0}, hint(i - 1), hint(i + 1), at->shape, hash_folded(last_letters(word, 1)),
            hash_folded(last_letters(word, 2)), at->ambiguity}) {
        add(kind++, mix(hint(i), 3 * other));
      }
    }
  }

  static void add_history_keys(Tag before, Tag last, const Traits* at, Keys& keys) {
    for (std::uint64_t kind = 50; const std::uint64_t other : {std::uint64_t{0}, std::uint64_t{before}, at[0].folded,
                                                               at[0].ambiguity, at[1].ambiguity}) {
      keys.push_back(mix(mix(other, kind++ << 40U), last));
    }
    keys.push_back(mix(mix(at[0].ambiguity, std::uint64_t{60} << 40U), before));
  }

  void look_up(const Keys& keys, Features& features) const {
    features.clear();
    for (const std::uint64_t key : keys) {
      if (const auto row = rows_.find(key)) features.push_back({*row, 1});
    }
  }

  void search(const TagText& text, Range words, Tagging& tagging) const {
    struct Step {
      float score;  ///< the logarithm of the path's probability
      float probability;
      Tag tag;
      std::uint32_t origin;
    };
    const std::vector<Traits> traits = traits_of(text, words, false);
    std::vector<Step> steps{{0, 1, 0, 0}};
    std::vector<Step> next;
    Keys keys;
    Features features;
    std::vector<float> by_word(tags_);
    std::vector<float> shares(tags_);
    Range last{0, 1};
    for (std::size_t i = words.begin; i < words.end; ++i) {
      const Traits* at = &traits[i - words.begin + 2];
      keys.clear();
      add_word_keys(text, words, i, at, keys);
      look_up(keys, features);
      std::ranges::fill(by_word, 0);
      by_word[0] = -1e9F;
      add_products(features, weights_.data(), by_word);
      next.clear();
      for (std::uint32_t s = last.begin; s < last.end; ++s) {
        keys.clear();
        add_history_keys(steps[steps[s].origin].tag, steps[s].tag, at, keys);
        look_up(keys, features);
        shares = by_word;
        add_products(features, weights_.data(), shares);
        softmax(shares);
        const float least = std::exp(-kBeamRange) * std::ranges::max(shares);
        for (std::size_t tag = 1; tag < tags_; ++tag) {
          if (shares[tag] > least)
            next.push_back({steps[s].score + std::log(shares[tag]), shares[tag], static_cast<Tag>(tag), s});
        }
      }
      std::ranges::stable_sort(next, std::greater(), &Step::score);
      for (std::size_t k = 0; k < std::min(next.size(), kBeamWidth) && next[k].score > next[0].score - kBeamRange; ++k)
        steps.push_back(next[k]);
      last = {last.end, steps.size()};
    }
    for (std::size_t i = words.end, s = last.begin; i-- > words.begin; s = steps[s].origin) {
      tagging.tags[i] = steps[s].tag;
      tagging.probabilities[i] = steps[s].probability;
    }
  }

  /// Numbers the features that occur at least twice, and gives each word's.
  std::vector<std::vector<std::uint32_t>> collect(const TagText& text) {
    std::vector<Keys> keys(text.words.size());
    text.for_each_sentence([&](Range words) {
      const std::vector<Traits> traits = traits_of(text, words, true);
      const auto tag = [&](std::size_t i) { return words.contains(i) ? text.tags[i] : Tag{0}; };
      for (std::size_t i = words.begin; i < words.end; ++i) {
        add_word_keys(text, words, i, &traits[i - words.begin + 2], keys[i]);
        add_history_keys(tag(i - 2), tag(i - 1), &traits[i - words.begin + 2], keys[i]);
      }
    });
    Keys all;
    for (const Keys& own : keys) all.insert(all.end(), own.begin(), own.end());
    std::ranges::sort(all);
    for (std::size_t i = 1; i < all.size(); ++i) {
      if (all[i] == all[i - 1] && (i < 2 || all[i] != all[i - 2])) rows_.number(all[i]);
    }
    std::vector<std::vector<std::uint32_t>> examples(keys.size());
    text.for_each_sentence([&](Range words) {
      Features features;
      for (std::size_t i = words.begin; i < words.end; ++i) {
        look_up(keys[i], features);
        examples[i].resize(features.size());
        std::ranges::transform(features, examples[i].begin(), &SparseRows::Entry::column);
      }
    });
    return examples;
  }

  void train(const TagText& text, std::uint64_t seed) {
    const auto examples = collect(text);
    weights_.assign(rows_.size() * tags_ + kMachineLanes, 0);
    std::vector<float> squares(rows_.size(), 0.5F);
    std::vector<std::size_t> order(examples.size());
    std::iota(order.begin(), order.end(), 0);
    Random random(seed);
    Features features;
    Features errors;
    std::vector<float> shares(tags_);
    for (int epoch = 0; epoch < kEpochs; ++epoch) {
      random.shuffle(order);
      for (const std::size_t i : order) {
        features.clear();
        std::uint64_t bits = random.next();
        for (const std::uint32_t row : examples[i]) {
          if ((bits = std::rotr(bits, 2)) % 4 != 0) features.push_back({row, 1});
        }
        std::ranges::fill(shares, 0);
        shares[0] = -1e9F;
        add_products(features, weights_.data(), shares);
        softmax(shares);
        shares[text.tags[i]] -= 1;
        errors.clear();
        float square = 0;
        for (std::uint32_t tag = 1; tag < tags_; ++tag) {
          if (std::abs(shares[tag]) > 0.003F) errors.push_back({tag, -shares[tag]});
          square += shares[tag] * shares[tag];
        }
        for (std::size_t k = 0; k < features.size() && !errors.empty(); ++k) {
          const std::size_t row = features[k].column;
          const float rate = kRate / std::sqrt(std::sqrt(squares[row] += square));
          for (const auto [tag, error] : errors) weights_[row * tags_ + tag] += rate * error;
        }
      }
    }
    // A quarter of the features were left out each time.
    for (float& weight : weights_) weight = std::abs(weight) < kSmallestWeight ? 0 : 0.75F * weight;
  }

  void load(BinaryReader& reader) {
    Keys keys;
    Features weights;
    reader.read(keys, weights);
    rows_.reset(keys.size());
    for (const std::uint64_t key : keys) rows_.number(key);
    weights_.assign(rows_.size() * tags_ + kMachineLanes, 0);
    for (const auto [place, weight] : weights) {
      // Far above any trained weight. A larger one could lift "no tag" over all tags, and leave the beam empty.
      constexpr float kLargestWeight = 1e5F;
      reader.require(place < weights_.size() && std::abs(weight) < kLargestWeight);
      weights_[place] = weight;
    }
  }

  std::shared_ptr<const Lexicon> lexicon_;
  std::size_t tags_;
  KeyNumbers rows_;
  Buffer<float> weights_;  ///< by row and tag
};

}  // namespace

std::unique_ptr<Tagger> make_maxent_tagger(const TaggerSource& source) {
  return std::make_unique<MaxentTagger>(source);
}

}  // namespace wortkern
