#include "wortkern/taggers/endings.hpp"

#include <gtest/gtest.h>

#include <map>
#include <string>
#include <vector>

#include "wortkern/base/random.hpp"

namespace wortkern {
namespace {

using Counts = std::map<std::uint32_t, std::uint32_t>;

std::string random_word(Random& random) {
  std::string word = random.below(3) == 0 ? "Z" : "";
  for (std::size_t left = 1 + random.below(8); left > 0; --left) word += "abc"[random.below(3)];
  return word;
}

template <class Fits>
Counts count_rare_words(const Lexicon& lexicon, const Fits& fits) {
  Counts counts;
  for (const std::string& word : lexicon.words()) {
    if (frequency(lexicon[word]) > Endings::kRare || !fits(word)) continue;
    for (const Lexicon::Reading reading : lexicon[word]) ++counts[reading.tag];
  }
  return counts;
}

std::vector<Counts> plain_endings(const Lexicon& lexicon, std::string_view word) {
  std::vector<Counts> levels{count_rare_words(lexicon, [](std::string_view) { return true; })};
  for (std::size_t size = 0; size <= std::min<std::size_t>(word.size(), 6); ++size) {
    const Counts counts = count_rare_words(lexicon, [&](std::string_view other) {
      return word_shape(other) == word_shape(word) && other.ends_with(word.substr(word.size() - size));
    });
    if (!counts.empty()) levels.push_back(counts);
  }
  return levels;
}

TEST(Endings, AgreeWithCountingForEachWordAnew) {
  Random random(1);
  std::vector<std::string> words(600);
  TagText text;
  for (std::string& word : words) {
    word = random_word(random);
    text.words.emplace_back(word);
    text.tags.push_back(static_cast<Tag>(1 + random.below(5)));
  }
  const Lexicon lexicon(text);
  const Endings endings(lexicon);
  for (int trial = 0; trial < 100; ++trial) {
    const std::string word = random_word(random);
    std::vector<Counts> found;
    for (const Lexicon::Readings readings : endings[word]) {
      Counts& counts = found.emplace_back();
      for (const auto [tag, count] : readings) counts[tag] = count;
    }
    EXPECT_EQ(found, plain_endings(lexicon, word)) << word;
  }
}

}  // namespace
}  // namespace wortkern
