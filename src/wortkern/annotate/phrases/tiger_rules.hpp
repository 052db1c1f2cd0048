#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "wortkern/corpus/annotation.hpp"

namespace wortkern {

/// Projects phrases as the TIGER annotation scheme has them: flat, and none over a single word but a clause.
class TigerRules {
 public:
  /// Adds TIGER's categories and functions to the annotation's tags.
  explicit TigerRules(Annotation& annotation);

  /// The nodes of the sentence's tree, in no particular order.
  std::vector<Phrase> project(std::span<const Token> tokens);

 private:
  enum class Kind : std::uint8_t {
    kNoun,
    kFinite,
    kNonFinite,
    kAdjective,
    kNumber,
    kAdverb,
    kAdposition,
    kUndecided,
    kPunctuation
  };
  enum class Role : std::uint8_t {
    kOther,
    kKernel,
    kConjunct,
    kConjunction,
    kNamePart,
    kNumberPart,
    kParticle,
    kSubject,
    kUnit
  };
  enum Label : std::uint8_t {
    kS,
    kVp,
    kNp,
    kPp,
    kAp,
    kAvp,
    kCs,
    kCvp,
    kCnp,
    kCpp,
    kCap,
    kCavp,
    kCo,
    kVz,
    kAa,
    kPn,
    kNm,
    kCh,
    kVroot,
    kHd,
    kNk,
    kAc,
    kCj,
    kLabels
  };

  struct Word {
    std::int32_t first_dependent = -1;
    std::int32_t next =
        -1;  ///< among the dependents of its head, or of the first conjunct if it is coordinated with it
    std::int32_t owner = kRoot;  ///< in whose list it is
    std::int32_t top = -1;       ///< the highest node that it heads
    Label category = kNp;        ///< that it has or would have
  };

  static Kind kind_of(std::string_view stts);
  static Role role_of(std::string_view relation);
  Kind kind(std::int32_t token) const { return kinds_[tokens_[token].xpos]; }
  Role role(std::int32_t token) const { return roles_[tokens_[token].relation]; }
  bool is_coordinated(std::int32_t token) const {
    return role(token) == Role::kConjunct || role(token) == Role::kConjunction;
  }

  Label category_of(std::int32_t head) const;
  void open(std::int32_t head, Label category, Tag edge);
  void attach(std::int32_t dependent, std::int32_t head);
  void join_parts(std::int32_t head);
  void make_phrase(std::int32_t head, std::span<const std::int32_t> dependents);
  void coordinate(std::int32_t head);
  void place_punctuation(std::int32_t root);

  std::vector<Kind> kinds_;  ///< by tag
  std::vector<Role> roles_;  ///< by tag
  std::vector<Tag> edges_;   ///< by tag
  std::vector<Tag> labels_;  ///< by Label

  // Of the current sentence.
  std::span<const Token> tokens_;
  std::vector<Word> words_;
  std::vector<Phrase> nodes_;
  std::vector<std::int32_t> dependents_;  ///< of the current word, as far as they have no place yet
};

}  // namespace wortkern
