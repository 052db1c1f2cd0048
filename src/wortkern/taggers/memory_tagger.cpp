// As MBT (Daelemans et al. 1996): from left to right, known words by an IGTree and unknown ones by their nearest rare
// words.
#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "wortkern/base/error.hpp"
#include "wortkern/taggers/case_base.hpp"
#include "wortkern/taggers/tagger.hpp"

namespace wortkern {
namespace {

constexpr std::size_t kFrequentWords = 100;
constexpr std::size_t kRare = 5;
constexpr std::string_view kOutside = "==";

/// One letter of a pattern: its word's distance from the focus, or for p and s its letter's from the word's end.
struct Slot {
  char kind;
  int offset;
  bool is_spelling;
};

std::vector<Slot> parse_pattern(const std::string& pattern) {
  const std::size_t focus = pattern.find_first_of("fF");
  if (focus == std::string::npos || focus != pattern.find_last_of("fF") || pattern.size() < 2 || pattern.size() > 40 ||
      pattern.find_first_not_of("dawfFWpschn") != std::string::npos || pattern.find('d', focus) != std::string::npos) {
    throw UsageError(fmt::format(
        "'{}' is no pattern: it has one f or F, d only before that, and a, w, W, p, s, c, h or n, as in ddfa",
        pattern));
  }
  std::vector<Slot> slots;
  for (std::size_t i = 0; i < pattern.size(); ++i) {
    const char kind = pattern[i];
    const auto count = [&](std::size_t begin, std::size_t end) {
      return static_cast<int>(std::ranges::count(std::string_view(pattern).substr(begin, end - begin), kind));
    };
    const bool is_context = kind == 'd' || kind == 'a' || kind == 'w';
    if (kind != 'F')
      slots.push_back({kind,
                       is_context ? (i < focus ? -count(i, focus) : count(focus, i + 1))
                                  : (kind == 'p' || kind == 's' ? count(0, i + 1) : 0),
                       std::string_view("pschn").find(kind) != std::string_view::npos});
  }
  return slots;
}

class MemoryTagger final : public Tagger {
 public:
  explicit MemoryTagger(const TaggerSource& source)
      : lexicon_(source.lexicon),
        known_slots_(parse_pattern(source.options.known_pattern)),
        unknown_slots_(parse_pattern(source.options.unknown_pattern)),
        unknown_(unknown_slots_.size()) {
    for (std::size_t tag = 0; tag < source.tags; ++tag) tag_values_.push_back(std::to_string(tag));
    make_entries(source.options.threshold);
    if (source.stored != nullptr) {
      known_ = CaseTree(*source.stored, known_slots_.size(), source.tags);
      unknown_.load(*source.stored, source.tags);
      source.stored->require(unknown_.feature_count() == unknown_slots_.size());
    } else {
      train(*source.text);
    }
    unknown_.finish({.metric = Metric::kValueDifference, .k = 7, .decay = Decay::kInverseLinear});
  }

  Tagging tag(const TagText& text) const override {
    Tagging tagging{std::vector<Tag>(text.words.size())};
    text.for_each_sentence([&](Range words) {
      const std::vector<const Entry*> entries = entries_of(text, words);
      std::vector<std::string_view> values;
      values.reserve(std::max(known_slots_.size(), unknown_slots_.size()));
      for (std::size_t i = words.begin; i < words.end; ++i) {
        const bool is_known = entries[i - words.begin] != &unseen_;
        fill(is_known ? known_slots_ : unknown_slots_, text, words, entries, tagging.tags, i, values);
        tagging.tags[i] = is_known ? known_.classify(values) : unknown_.classify(values);
      }
    });
    return tagging;
  }

  void save(BinaryWriter& writer) const override {
    known_.save(writer);
    unknown_.save(writer);
  }

 private:
  struct Entry {
    std::string ambiguity;
    std::size_t frequency = 0;
    bool is_frequent = false;
  };

  void make_entries(std::size_t threshold) {
    entries_.resize(lexicon_->words().size());
    for (std::size_t place = 0; place < entries_.size(); ++place) {
      const Lexicon::Readings readings = lexicon_->readings(place);
      Entry& entry = entries_[place];
      entry.frequency = frequency(readings);
      for (const auto [tag, count] : readings) {
        if (entry.ambiguity.empty() || std::size_t{100} * count >= threshold * entry.frequency)
          entry.ambiguity += tag_values_[tag] + ';';
      }
    }
    std::vector<std::size_t> places(entries_.size());
    std::iota(places.begin(), places.end(), 0);
    const auto frequent = std::span(places).first(std::min(places.size(), kFrequentWords));
    std::ranges::partial_sort(places, places.begin() + std::ssize(frequent), [&](std::size_t a, std::size_t b) {
      return std::pair(entries_[b].frequency, a) < std::pair(entries_[a].frequency, b);
    });
    for (const std::size_t place : frequent) entries_[place].is_frequent = true;
    rare_ = std::max(kRare, std::ranges::min(entries_, {}, &Entry::frequency).frequency);
  }

  std::vector<const Entry*> entries_of(const TagText& text, Range words) const {
    std::vector<const Entry*> entries(words.size(), &unseen_);
    for (std::size_t i = 0; i < words.size(); ++i) {
      if (const auto place = lexicon_->find(text.words[words.begin + i])) entries[i] = &entries_[*place];
    }
    return entries;
  }

  static std::string_view spelling(Slot slot, std::string_view word) {
    if (slot.kind == 'p') return first_letters(word, slot.offset).substr(first_letters(word, slot.offset - 1).size());
    if (slot.kind == 's') {
      const std::string_view ending = last_letters(word, slot.offset);
      return ending.substr(0, ending.size() - last_letters(word, slot.offset - 1).size());
    }
    if (slot.kind == 'c') return word_shape(word).starts_with('X') ? "C" : "0";
    return word.find_first_of(slot.kind == 'h' ? "-" : "0123456789") != std::string_view::npos ? "1" : "0";
  }

  void fill(const std::vector<Slot>& slots, const TagText& text, Range words, const std::vector<const Entry*>& entries,
            const std::vector<Tag>& tags, std::size_t at, std::vector<std::string_view>& values) const {
    values.clear();
    for (const Slot slot : slots) {
      const std::size_t i = at + slot.offset;
      if (slot.is_spelling) {
        values.push_back(spelling(slot, text.words[at]));
      } else if (!words.contains(i)) {
        values.push_back(kOutside);
      } else if (const Entry& entry = *entries[i - words.begin]; slot.kind == 'w' || slot.kind == 'W') {
        values.push_back(entry.is_frequent ? text.words[i] : "");
      } else {
        values.emplace_back(slot.kind == 'd' ? tag_values_[tags[i]] : entry.ambiguity);
      }
    }
  }

  void train(const TagText& text) {
    CaseBase known(known_slots_.size());
    std::vector<std::string_view> values;
    for (std::size_t s = 0; s < text.sentence_count(); ++s) {
      const Range words = text.sentence(s);
      const std::vector<const Entry*> entries = entries_of(text, words);
      for (std::size_t i = words.begin; i < words.end; ++i) {
        fill(known_slots_, text, words, entries, text.tags, i, values);
        known.add(values, text.tags[i]);
        if (entries[i - words.begin]->frequency > rare_) continue;
        fill(unknown_slots_, text, words, entries, text.tags, i, values);
        unknown_.add(values, text.tags[i]);
      }
    }
    known_ = known.grow_tree();
  }

  std::shared_ptr<const Lexicon> lexicon_;
  std::vector<Slot> known_slots_;
  std::vector<Slot> unknown_slots_;
  std::vector<std::string> tag_values_;
  std::vector<Entry> entries_;  ///< in the order of the lexicon
  Entry unseen_;
  std::size_t rare_ = kRare;
  CaseTree known_;
  CaseBase unknown_;
};

}  // namespace

std::unique_ptr<Tagger> make_memory_tagger(const TaggerSource& source) {
  return std::make_unique<MemoryTagger>(source);
}

}  // namespace wortkern
