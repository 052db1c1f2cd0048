#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "wortkern/annotate/tokenizer/characters.hpp"

namespace wortkern::tokens {

/// What may be known of a word. Abbreviations are entered without their last dot.
enum Trait : std::uint32_t {
  kAbbreviation = 1U << 0U,
  kWeakAbbreviation = 1U << 1U,  ///< also a word, so only before a number or a comma: "Art. 3"
  kLeading = 1U << 2U,           ///< an abbreviation that ends no sentence: "Dr."
  kCommon = 1U << 3U,            ///< has a capital only at the start of a sentence
  kFunctionWord = 1U << 4U,
  kBeforeOrdinal = 1U << 5U,
  kMonth = 1U << 6U,
  kUnit = 1U << 7U,
  kPrefix = 1U << 8U,         ///< keeps its hyphen where others are split off: "e-mail"
  kElision = 1U << 9U,        ///< "l'"
  kEnclitic = 1U << 10U,      ///< "-il", "'em"
  kDomainEnding = 1U << 11U,  ///< of a host or file name
  kGenderEnding = 1U << 12U,
  kMostlyWhole = 1U << 13U,  ///< a contraction that is more often a plain word: "its"
  kOnlySmall = 1U << 14U,    ///< an abbreviation that is a name with a capital: "franz."
  kOnlyCapital = 1U << 15U,  ///< an abbreviation that is a word without: "Rep."
  kBeforeCardinal = 1U << 16U,
  kCompanyForm = 1U << 17U,  ///< goes on a name after an abbreviation: "Co. KG"
};

struct Entry {
  std::uint64_t key = 0;
  std::uint32_t traits = 0;
  std::uint32_t contraction = 0;  ///< from 1, in `TokenizerModel::contractions`
};

/// A hash table from `word_key` to what is known of the word.
class Lexicon {
 public:
  const Entry& find(std::uint64_t key) const { return slots_[slot_of(key)]; }
  bool has(std::string_view word, std::uint32_t traits) const { return (find(word_key(word)).traits & traits) != 0; }

  /// Adds to what is known.
  void add(const Entry& entry) {
    Entry& slot = slots_[slot_of(entry.key)];
    size_ += slot.key == 0 ? 1 : 0;
    slot = {entry.key, slot.traits | entry.traits, slot.contraction != 0 ? slot.contraction : entry.contraction};
    if (3 * size_ > slots_.size()) grow();
  }

 private:
  std::size_t slot_of(std::uint64_t key) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t at = (key >> 1U) & mask;
    while (slots_[at].key != key && slots_[at].key != 0) at = (at + 1) & mask;
    return at;
  }

  void grow() {
    std::vector<Entry> old(4 * slots_.size());
    old.swap(slots_);
    for (const Entry& entry : old) {
      if (entry.key != 0) slots_[slot_of(entry.key)] = entry;
    }
  }

  std::vector<Entry> slots_ = std::vector<Entry>(1024);
  std::size_t size_ = 0;
};

}  // namespace wortkern::tokens
