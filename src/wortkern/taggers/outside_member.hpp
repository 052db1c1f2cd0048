#pragma once

#include <memory>
#include <string>
#include <vector>

#include "wortkern/base/binary.hpp"
#include "wortkern/corpus/annotation.hpp"

namespace wortkern {

/// A member of an ensemble that does not learn from its texts, and may have another tagset.
class OutsideMember {
 public:
  virtual ~OutsideMember() = default;

  /// One for each token. Throws InputError if the annotation lacks what it reads.
  virtual std::vector<std::string> hints(const Annotation& annotation) const = 0;
  virtual void save(BinaryWriter& writer) const = 0;
};

/// "builtin:de", "column:upos", "lexicon:FILE" or the file of a tagger. Throws UsageError or InputError.
std::shared_ptr<const OutsideMember> open_outside_member(const std::string& name, const std::string& encoding);
std::shared_ptr<const OutsideMember> load_outside_member(BinaryReader& reader);

}  // namespace wortkern
