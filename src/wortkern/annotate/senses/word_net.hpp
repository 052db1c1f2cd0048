#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wortkern/base/binary.hpp"
#include "wortkern/corpus/symbols.hpp"

namespace wortkern {

enum class SenseClass : std::uint8_t { kNoun, kVerb, kAdjective };

/// What it takes from a wordnet to choose semantic fields.
struct WordNet {
  static constexpr std::uint32_t kNone = 0xFFFFFFFF;

  struct Synset {
    Symbol field = 0;              ///< in `words`, such as "noun.animal"
    std::uint32_t parent = kNone;  ///< its first hypernym; for an adjective, the noun that names its quality
    std::uint32_t first_clue = 0;
  };
  struct Sense {
    std::uint32_t entry;  ///< three times the lemma's symbol, plus the word class
    std::uint32_t synset;
    std::uint32_t uses;  ///< in a tagged corpus; 0 if that is unknown
  };

  /// A folder with Princeton's database, or a WN-LMF file. An empty path is the English one of the system.
  /// Throws InputError.
  static WordNet read(const std::string& path, const std::string& language);
  static WordNet load(BinaryReader& reader);
  void save(BinaryWriter& writer) const;

  /// The most usual first. The lemma is case-folded, with spaces between its words.
  std::span<const Sense> senses_of(std::string_view lemma, SenseClass word_class) const;
  /// The words of its names, definition and examples.
  std::span<const Symbol> clues_of(std::uint32_t synset) const;
  /// Itself, its parent, and so on.
  std::vector<std::uint32_t> ancestry(std::uint32_t synset) const;

  SymbolTable words;
  std::vector<Synset> synsets;
  std::vector<Symbol> clues;
  std::vector<Sense> senses;  ///< by entry
};

/// What the readers of both formats fill.
class WordNetBuilder {
 public:
  struct Draft {
    SenseClass word_class = SenseClass::kNoun;
    Symbol name = 0;
    Symbol field = 0;  ///< 0 if the file has none
    std::uint32_t hypernym = WordNet::kNone;
    std::uint32_t noun = WordNet::kNone;  ///< that an adjective is tied to
    std::uint32_t like = WordNet::kNone;  ///< a similar adjective
    std::vector<Symbol> clues;
  };

  /// Numbers a synset by any key, also before it is described.
  std::uint32_t number(std::string_view key);
  /// Valid until the next `number`.
  Draft& operator[](std::uint32_t synset) { return drafts_[synset]; }
  Symbol intern(std::string_view word) { return net_.words.intern(word); }
  void add_clues(std::uint32_t synset, std::string_view text);
  /// A lemma's senses come in the order of their frequency.
  void add_sense(std::string_view lemma, SenseClass word_class, std::uint32_t synset, std::uint32_t uses);

  /// Throws InputError if there are no senses.
  WordNet finish(const std::string& source);

 private:
  Symbol field_of(std::uint32_t synset);

  WordNet net_;
  SymbolTable keys_;
  std::vector<Draft> drafts_;
};

void read_princeton_folder(const std::filesystem::path& folder, WordNetBuilder& builder);
void read_lmf(const std::filesystem::path& file, WordNetBuilder& builder);

}  // namespace wortkern
