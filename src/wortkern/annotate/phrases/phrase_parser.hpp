#pragma once

#include <cstddef>
#include <memory>
#include <span>

#include "wortkern/base/binary.hpp"
#include "wortkern/corpus/corpus.hpp"
#include "wortkern/corpus/step.hpp"

namespace wortkern {

class SpineModel;

/// Builds phrase trees on tags and dependencies. Several threads may use it, each on an annotation of its own.
class PhraseParser {
 public:
  PhraseParser() = default;
  explicit PhraseParser(BinaryReader& reader);
  void save(BinaryWriter& writer) const;

  /// Learns from the sentences of `treebanks` that have a phrase tree: their own, or one of `phrase_trees` over the
  /// same words. The result is empty if there are none.
  static PhraseParser train(std::span<const Corpus> treebanks, std::span<const Corpus> phrase_trees);

  /// Projects TIGER's categories from STTS tags and TIGER relations. Branches may cross.
  static PhraseParser tiger_rules();

  bool empty() const { return model_ == nullptr && !uses_tiger_rules_; }

  /// After `train`: how many phrase trees it learned from, and how many matched no sentence with dependencies.
  std::size_t matched() const { return matched_; }
  std::size_t unmatched() const { return unmatched_; }

  /// Leaves sentences without dependencies as they are.
  void annotate(Annotation& annotation, Fill fill) const;

 private:
  std::shared_ptr<const SpineModel> model_;
  bool uses_tiger_rules_ = false;
  std::size_t matched_ = 0;
  std::size_t unmatched_ = 0;
};

}  // namespace wortkern
