#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "wortkern/annotate/lemmas/edit_script.hpp"
#include "wortkern/annotate/lemmas/hashed_table.hpp"
#include "wortkern/annotate/stable_hash.hpp"

// A word in the lexicon has its edit script there. For any other, its ending and its last part propose scripts, and
// the one wins that is likeliest once it is weighed in whether its result, or the result's last part, is a known lemma.
namespace wortkern {

/// Parts of speech that share their lemmas.
enum class Family : std::uint8_t { kOther, kNoun, kName, kVerb, kAdjective };
inline constexpr std::size_t kFamilies = 5;

/// For a universal tag, or N, V or A.
Family family_of(std::string_view upos);

/// What a word's tags and features say.
struct WordClass {
  std::uint64_t tag = 0;   ///< hash of XPOS, or else of UPOS
  std::uint64_t upos = 0;  ///< hash
  Family family = Family::kOther;
  bool is_base = false;  ///< words with these features are mostly their own lemma

  std::uint64_t coarse() const { return mix(tag, is_base ? 1 : 0); }
  std::uint64_t fine() const { return mix(coarse(), upos); }
};

class LemmaModel {
 public:
  struct Candidate {
    std::string lemma;
    float cost = 0;  ///< minus the logarithm of its probability by the word's shape
  };

  LemmaModel() = default;
  explicit LemmaModel(BinaryReader& reader);
  void save(BinaryWriter& writer) const;

  WordClass classify(std::string_view upos, std::string_view xpos, std::string_view features) const;
  std::string lemma_of(std::string_view form, const WordClass& word_class) const;
  /// As for Lemmatizer.
  std::uint8_t standing(std::string_view word) const;

 private:
  friend class LemmaTrainer;

  struct Choice {
    std::uint16_t script;
    std::uint16_t cost;  ///< in units of 1 / kCostScale
  };

  static constexpr float kCostScale = 4;
  static constexpr std::size_t kLongestEnding = 9;  ///< in bytes
  static constexpr std::size_t kLevels = 16;

  static std::uint64_t key(std::uint64_t text, Family family) { return mix(text, static_cast<std::uint64_t>(family)); }
  /// Keys of `casings_`, the more telling one first.
  static std::array<std::uint64_t, 2> casing_keys(std::string_view form, const WordClass& word_class);

  /// With the capitals that its lemma is likely to have.
  std::string recased(std::string_view form, const WordClass& word_class) const;
  bool look_up(std::string_view form, const WordClass& word_class, std::string& lemma) const;
  /// `word` is `recased`. There is always a candidate.
  std::vector<Candidate> candidates(std::string_view word, const WordClass& word_class) const;
  /// What speaks for the lemma, in the unit of costs.
  float support(std::string_view lemma, Family family) const;

  std::vector<EditScript> scripts_;
  HashedTable families_;    ///< by tag
  HashedTable bases_;       ///< the pairs of tag and features for which `is_base` holds
  HashedTable casings_;     ///< by tag and shape
  HashedTable lexicon_;     ///< scripts by form and tag
  HashedTable last_parts_;  ///< scripts by folded form and family
  HashedTable known_;       ///< how well a folded lemma is attested, below kLevels
  HashedTable endings_;     ///< lists of choices by ending and class
  std::vector<std::uint32_t> list_starts_{0};
  std::vector<Choice> choices_;
};

}  // namespace wortkern
