#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "wortkern/taggers/lexicon.hpp"

// Transformations (Brill 1995): change one tag into another where a condition holds.
namespace wortkern {

enum class Field : std::uint8_t {
  kTag,
  kWord,
  kShape,
  kOtherCase,
  kSuffix1,
  kSuffix2,
  kSuffix3,
  kSuffix4,
  kPrefix1,
  kPrefix2,
  kPrefix3,
  kStem
};
inline constexpr std::size_t kFields = 12;

/// A field of any of the words from `first` to `last`, counted from the one to tag.
struct Probe {
  Field field;
  int first = 0;
  int last = first;
};

/// One probe or two.
using Template = std::vector<Probe>;
const std::vector<Template>& rule_templates();

struct Rule {
  std::array<std::uint64_t, 2> values;
  std::uint32_t shape;  ///< among the templates
  Tag from;
  Tag to;

  auto operator<=>(const Rule&) const = default;
};

/// Words under the rules. Positions outside a sentence have the value 0.
struct Slate {
  struct Word {
    Range sentence;
    Lexicon::Readings readings;  ///< the tags that it may get; none for any
  };

  std::vector<Word> words;
  std::array<std::vector<std::uint64_t>, kFields> fields;

  std::vector<std::uint64_t>& tags() { return fields[0]; }
  std::uint64_t value(Field field, std::size_t at, int offset) const {
    return words[at].sentence.contains(at + offset) ? fields[static_cast<std::size_t>(field)][at + offset] : 0;
  }
  bool allows(std::size_t at, std::uint64_t tag) const;
};

/// Changes the words at `open` by each rule in turn, all at once for one rule.
void apply_rules(std::span<const Rule> rules, std::span<const std::size_t> open, Slate& slate);

/// Takes the rule that mends most, less what it breaks, for as long as that is 2 or more, and applies it.
/// Only the words at `open` count, and only the `templates` are tried.
std::vector<Rule> learn_rules(std::span<const Tag> right, std::span<const std::size_t> open, Range templates,
                              Slate& slate);

/// The first ones are for unknown words, and the others for context.
Range spelling_templates();
Range context_templates();

}  // namespace wortkern
