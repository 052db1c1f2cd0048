#pragma once

#include <bitset>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "wortkern/corpus/corpus.hpp"

namespace wortkern {

/// What a corpus holds besides its tokens, so that a writer can choose its columns and say what it loses.
class Contents {
 public:
  enum Part : std::uint8_t {
    kLabels,
    kGroups,
    kMetadata,
    kLemmas,
    kXpos,
    kUpos,
    kFeatures,
    kEntities,
    kHeads,
    kRelations,
    kPhrases,
    kFunctions,
    kContractions,
    kMoreHeads,
    kMisc,
    kParts
  };

  explicit Contents(const Corpus& corpus);

  bool has(Part part) const { return parts_[part]; }
  /// Where a format has room for one tag, it is the finer one.
  Part tag_part() const { return has(kXpos) ? kXpos : kUpos; }
  Tag tag_of(const Token& token) const { return has(kXpos) ? token.xpos : token.upos; }
  /// Of those tags.
  const std::string& tagset() const { return tagset_; }

  /// A note on all but the `kept` parts, or none.
  std::vector<std::string> losses(std::string_view format, std::initializer_list<Part> kept) const;

 private:
  std::bitset<kParts> parts_;
  std::string tagset_;
};

/// As it is stated; else "stts" or "penntb" if tags occur that only they have; else empty.
std::string tagset_of(const Annotation& annotation);

/// Throws InputError if no document is annotated, and adds a note if some are not.
void require_tokens(const Corpus& corpus, std::vector<std::string>& notes);

}  // namespace wortkern
