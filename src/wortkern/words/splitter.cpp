// A semi-Markov conditional random field (Sarawagi and Cohen 2004). A split scores by the letters around each cut, as
// hyphenation needs, and by what is known of each part, as compounds and morphemes need.
#include "wortkern/words/splitter.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "wortkern/base/random.hpp"
#include "wortkern/base/threads.hpp"
#include "wortkern/words/cuts.hpp"
#include "wortkern/words/evidence.hpp"
#include "wortkern/words/hashed_weights.hpp"
#include "wortkern/words/letters.hpp"

namespace wortkern {
namespace {

constexpr std::size_t kReach = 5;
constexpr std::size_t kWidestWindow = 7;
constexpr std::size_t kPartFeatures = 8;
constexpr float kRate = 0.15F;

/// What is known of some letters, without the word that they are in.
struct Facts {
  std::uint8_t as_part;    ///< a count band
  std::uint8_t in_place;   ///< the same, as a first, middle or last part
  std::uint8_t as_word;    ///< twice its standing, plus 1 if the list has it
  std::uint8_t as_linked;  ///< the best standing of it without one or two last letters, or with an ending added
};

struct Word {
  std::u32string letters;
  bool capitalized;
  std::vector<Facts> facts;  ///< by `span_number`
};

std::size_t span_number(std::size_t begin, std::size_t end) { return end * (end - 1) / 2 + begin; }
int place_of(std::size_t begin, std::size_t end, std::size_t size) {
  return (begin == 0 ? 1 : 0) + (end == size ? 2 : 0);
}

/// The features of all cuts and parts of one word.
struct Lattice {
  std::size_t size;
  std::size_t cut_features = 0;
  std::vector<std::uint32_t> cuts;
  std::vector<std::uint32_t> parts;
  std::vector<double> scores;  ///< of each part, with the cut after it

  std::span<const std::uint32_t> cut(std::size_t at) const { return {&cuts[(at - 1) * cut_features], cut_features}; }
  std::span<const std::uint32_t> part(std::size_t number) const {
    return {&parts[number * kPartFeatures], kPartFeatures};
  }
};

class Splitter final : public WordLearner {
 public:
  Splitter(const WordSource& source, char32_t mark, std::shared_ptr<const KnownWords> known)
      : mark_(mark), known_(std::move(known)), weights_(source.entries.size()) {
    std::vector<Cuts> ends;
    for (const WordEntry& entry : source.entries) {
      const std::u32string letters = lower_letters(entry.word);
      ends.push_back(cuts_of(entry.word, entry.answer, mark).value_or(Cuts()));
      ends.back().push_back(letters.size());
      const auto witness = static_cast<std::uint32_t>(hash_letters(letters));
      evidence_.add(feature(0, hash_letters(letters)), witness);
      for (std::size_t begin = 0; const std::size_t end : ends.back()) {
        const std::uint64_t part = hash_letters(std::u32string_view(letters).substr(begin, end - begin));
        evidence_.add(feature(1, part), witness);
        evidence_.add(feature(2, part, place_of(begin, end, letters.size())), witness);
        begin = end;
      }
    }
    evidence_.finish();
    source.stored != nullptr ? weights_.load(*source.stored) : train(source, ends);
  }

  std::vector<Guesses> guess(std::span<const WordEntry> words) const override {
    std::vector<Guesses> guesses(words.size());
    parallel_ranges(words.size(), 64, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) {
        guesses[i] = {{with_marks(words[i].word, best_cuts(lattice_of(look_up(words[i].word))), mark_)}};
      }
    });
    return guesses;
  }

  void save(BinaryWriter& writer) const override { weights_.save(writer); }

 private:
  Word look_up(std::string_view text) const {
    Word word{lower_letters(text), is_capitalized(text)};
    const std::u32string_view letters = word.letters;
    const auto self = static_cast<std::uint32_t>(hash_letters(letters));
    for (std::size_t end = 1; end <= letters.size(); ++end) {
      for (std::size_t begin = 0; begin < end; ++begin) {
        const std::u32string_view part = letters.substr(begin, end - begin);
        const std::uint64_t hash = hash_letters(part);
        Facts facts{count_band(evidence_.count(feature(1, hash), self)),
                    count_band(evidence_.count(feature(2, hash, place_of(begin, end, letters.size())), self))};
        if (part.size() >= 2)
          facts.as_word = 2 * known_->standing(part) + (evidence_.count(feature(0, hash), self) > 0 ? 1 : 0);
        for (std::size_t cut = 1; cut <= 2 && part.size() >= cut + 3; ++cut) {
          const Facts& shorter = word.facts[span_number(begin, end - cut)];
          facts.as_linked =
              std::max<std::uint8_t>(facts.as_linked, shorter.as_word > 0 || shorter.as_part > 0 ? 3 - cut : 0);
        }
        if (begin == 0 && part.size() >= 3 && facts.as_word == 0) {
          const std::u32string stem(part);
          if (known_->standing(stem + U"en") > 0 || known_->standing(stem + U"e") > 0) facts.as_linked += 3;
        }
        word.facts.push_back(facts);
      }
    }
    return word;
  }

  void add_cut(const Word& word, std::size_t at, std::vector<std::uint32_t>& places) const {
    const std::size_t size = word.letters.size();
    const auto letter = [&](std::size_t i) { return i < size ? word.letters[i] : 0; };
    std::uint64_t left = feature(3);
    for (std::size_t before = 0; before <= kReach; left = mix(left, letter(at - ++before))) {
      std::uint64_t window = mix(left, before << 24U);
      for (std::size_t after = 0; after <= kReach && before + after <= kWidestWindow;
           window = mix(window, letter(at + after++))) {
        places.push_back(weights_.place(window));
      }
    }
    const Facts& head = word.facts[span_number(0, at)];
    const Facts& tail = word.facts[span_number(at, size)];
    const std::size_t head_size = std::min<std::size_t>(at, 7);
    const std::size_t tail_size = std::min<std::size_t>(size - at, 7);
    for (const std::uint64_t each :
         {feature(4, head.as_word, head_size), feature(5, tail.as_word, tail_size),
          feature(6, head.as_word > 0, head.as_part > 0, head.as_linked, tail.as_word > 0, tail.as_part > 0,
                  std::min(head_size, tail_size)),
          feature(7, head.as_word > 0, head.as_part > 0, hash_letters(std::u32string_view(word.letters).substr(at))),
          feature(8, tail.as_word > 0, tail.as_part > 0, hash_letters(std::u32string_view(word.letters).substr(0, at))),
          feature(9, tail.as_word > 0, tail_size, letter(at)), feature(10, word.capitalized, head_size, tail_size)}) {
      places.push_back(weights_.place(each));
    }
  }

  Lattice lattice_of(const Word& word) const {
    const std::size_t size = word.letters.size();
    Lattice lattice{size};
    for (std::size_t at = 1; at < size; ++at) add_cut(word, at, lattice.cuts);
    lattice.cut_features = size > 1 ? lattice.cuts.size() / (size - 1) : 0;
    lattice.parts.resize(word.facts.size() * kPartFeatures);
    for (std::size_t end = 1; end <= size; ++end) {
      std::uint64_t hash = 0;
      const char32_t last = word.letters[end - 1];
      for (std::size_t begin = end; begin-- > 0;) {
        hash = mix(hash, word.letters[begin]);
        const Facts facts = word.facts[span_number(begin, end)];
        const int place = place_of(begin, end, size);
        const std::size_t length = std::min<std::size_t>(end - begin, 8);
        const std::array<std::uint64_t, kPartFeatures> features{
            feature(11, facts.as_part > 0 ? hash : 0, place),
            feature(12, place, std::min<std::size_t>(end - begin, 20), word.capitalized),
            feature(13, facts.as_part, length),
            feature(14, facts.in_place, place, length),
            feature(15, facts.as_word, length, end == size),
            feature(16, facts.as_word > 0, facts.as_part > 0, facts.as_linked, place, length),
            feature(17, facts.as_word > 0, facts.as_linked, last, end == size),
            feature(18, facts.as_word > 0, facts.as_part > 0, word.letters[begin], begin == 0)};
        std::ranges::transform(features, &lattice.parts[span_number(begin, end) * kPartFeatures],
                               [&](std::uint64_t each) { return weights_.place(each); });
      }
    }
    for (std::size_t end = 1; end <= size; ++end) {
      const double cut = end < size ? weights_.sum(lattice.cut(end)) : 0;
      for (std::size_t begin = 0; begin < end; ++begin)
        lattice.scores.push_back(cut + weights_.sum(lattice.part(span_number(begin, end))));
    }
    return lattice;
  }

  static Cuts best_cuts(const Lattice& lattice) {
    std::vector<std::pair<double, std::size_t>> best(lattice.size + 1, {-HUGE_VAL, 0});
    best[0].first = 0;
    for (std::size_t end = 1; end <= lattice.size; ++end) {
      for (std::size_t begin = 0; begin < end; ++begin) {
        best[end] = std::max(best[end], {best[begin].first + lattice.scores[span_number(begin, end)], begin});
      }
    }
    Cuts cuts;
    for (std::size_t at = best.back().second; at > 0; at = best[at].second) cuts.insert(cuts.begin(), at);
    return cuts;
  }

  // The sums over all paths stay far inside a long double's range, so they need no logarithms.
  void learn(const Lattice& lattice, const Cuts& ends) {
    const std::size_t size = lattice.size;
    std::vector<double> odds(lattice.scores.size());
    std::ranges::transform(lattice.scores, odds.begin(),
                           [](double score) { return std::exp(std::clamp(score, -50.0, 50.0)); });
    std::vector<long double> forward(size + 1);
    std::vector<long double> backward(size + 1);
    forward[0] = backward[size] = 1;
    for (std::size_t end = 1; end <= size; ++end) {
      for (std::size_t begin = 0; begin < end; ++begin) forward[end] += forward[begin] * odds[span_number(begin, end)];
    }
    std::vector<float> errors(odds.size());
    for (std::size_t begin = 0; const std::size_t end : ends) errors[span_number(std::exchange(begin, end), end)] = 1;
    for (std::size_t end = size; end > 0; --end) {
      const long double share = backward[end] / forward[size];
      float cut_error = 0;
      for (std::size_t begin = 0; begin < end; ++begin) {
        const std::size_t number = span_number(begin, end);
        backward[begin] += backward[end] * odds[number];
        const float error = errors[number] - static_cast<float>(forward[begin] * odds[number] * share);
        weights_.learn(lattice.part(number), error, 2 * kRate);
        cut_error += error;
      }
      if (end < size) weights_.learn(lattice.cut(end), cut_error, kRate / 2);
    }
  }

  void train(const WordSource& source, const std::vector<Cuts>& ends) {
    std::vector<Word> words(ends.size());
    parallel_ranges(words.size(), 64, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) words[i] = look_up(source.entries[i].word);
    });
    std::vector<std::size_t> order(words.size());
    std::iota(order.begin(), order.end(), 0);
    Random random(source.seed);
    for (std::size_t epochs = words.size() > 20'000 ? 4 : 8; epochs > 0; --epochs) {
      random.shuffle(order);
      for (const std::size_t i : order) learn(lattice_of(words[i]), ends[i]);
    }
  }

  char32_t mark_;
  std::shared_ptr<const KnownWords> known_;
  Evidence evidence_;
  HashedWeights weights_;
};

}  // namespace

std::unique_ptr<WordLearner> make_splitter(const WordSource& source, char32_t mark,
                                           std::shared_ptr<const KnownWords> known) {
  return std::make_unique<Splitter>(source, mark, std::move(known));
}

}  // namespace wortkern
