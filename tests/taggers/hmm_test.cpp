#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <map>
#include <span>
#include <string>

#include "wortkern/base/random.hpp"
#include "wortkern/taggers/tagger.hpp"

namespace wortkern {
namespace {

constexpr auto kWords = std::to_array<std::string_view>({"a", "b", "c", "d", "e", "f"});
constexpr Tag kTags = 4;

/// Each word has two tags, and the two tags before it tilt the choice.
TagText random_text(Random& random, std::size_t sentences) {
  TagText text;
  for (; sentences > 0; --sentences) {
    std::array<Tag, 2> before{};
    for (std::size_t left = 1 + random.below(5); left > 0; --left) {
      const std::size_t word = random.below(kWords.size());
      const std::size_t choice = random.below(4) == 0 ? random.below(2) : (before[0] / 2 + before[1]) % 2;
      before = {before[1], static_cast<Tag>(1 + (word + choice) % kTags)};
      text.words.push_back(kWords[word]);
      text.tags.push_back(before[1]);
    }
    text.starts.push_back(text.words.size());
  }
  return text;
}

/// Brants's model for frequent words, straight from the counts.
class PlainModel {
 public:
  explicit PlainModel(const TagText& text) {
    for (std::size_t s = 0; s < text.sentence_count(); ++s) {
      const Range words = text.sentence(s);
      const auto tag = [&](std::size_t i) { return words.contains(i) ? text.tags[i] : 0; };
      for (std::size_t i = words.begin; i <= words.end; ++i) {
        const int a = tag(i - 2);
        const int b = tag(i - 1);
        const int c = tag(i);
        for (const Key& key : {Key{a, b, c}, {a, b, kAny}, {kAny, b, c}, {kAny, kAny, c}, {kAny, kAny, kAny}})
          ++counts_[key];
        if (i < words.end) ++emissions_[{text.words[i], c}];
      }
    }
    for (const auto& [key, count] : std::map(counts_)) {
      if (std::ranges::count(key, kAny) > 0) continue;
      const auto own = shares(key, 1);
      lambdas_[std::ranges::max_element(own) - own.begin()] += count;
    }
  }

  /// Up to a factor that only the length sets.
  double probability(std::span<const std::string_view> words, std::span<const Tag> tags) {
    const auto tag = [&](std::size_t i) { return i < tags.size() ? tags[i] : 0; };
    double product = 1;
    for (std::size_t i = 0; i <= tags.size(); ++i) {
      const auto own = shares({tag(i - 2), tag(i - 1), tag(i)}, 0);
      product *= lambdas_[0] * own[0] + lambdas_[1] * own[1] + lambdas_[2] * own[2];
      if (i < tags.size()) product *= emissions_[{words[i], tags[i]}] / counts_[{kAny, kAny, tags[i]}];
    }
    return product;
  }

  double highest_probability(std::span<const std::string_view> words) {
    double highest = 0;
    std::vector<Tag> tags(words.size(), 1);
    for (std::size_t carry = 0; carry < tags.size();) {
      highest = std::max(highest, probability(words, tags));
      for (carry = 0; carry < tags.size() && ++tags[carry] > kTags; ++carry) tags[carry] = 1;
    }
    return highest;
  }

 private:
  using Key = std::array<int, 3>;
  static constexpr int kAny = -1;

  std::array<double, 3> shares(const Key& key, double left_out) {
    const auto share = [&](const Key& part, const Key& whole) {
      return counts_[whole] > left_out ? (counts_[part] - left_out) / (counts_[whole] - left_out) : 0;
    };
    const auto [a, b, c] = key;
    return {share({kAny, kAny, c}, {kAny, kAny, kAny}), share({kAny, b, c}, {kAny, kAny, b}), share(key, {a, b, kAny})};
  }

  std::map<Key, double> counts_;
  std::map<std::pair<std::string_view, int>, double> emissions_;
  std::array<double, 3> lambdas_{};
};

TEST(HmmTagger, FindsTheLikeliestOfAllSequences) {
  Random random(1);
  const TagText training = random_text(random, 400);
  const TagText text = random_text(random, 30);
  PlainModel plain(training);
  const TaggerOptions options;
  // Transitions are tabulated for the small tagset, and looked up for the large one.
  for (const std::size_t tags : {kTags + 1, 200}) {
    const Tagging found = make_hmm_tagger({options, std::make_shared<Lexicon>(training), tags, &training})->tag(text);
    for (std::size_t s = 0; s < text.sentence_count(); ++s) {
      const Range range = text.sentence(s);
      const auto words = std::span(text.words).subspan(range.begin, range.size());
      const double own = plain.probability(words, std::span(found.tags).subspan(range.begin, range.size()));
      EXPECT_NEAR(own / plain.highest_probability(words), 1, 1e-3) << "sentence " << s;
    }
  }
}

}  // namespace
}  // namespace wortkern
