#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>

#include "wortkern/base/binary.hpp"
#include "wortkern/corpus/corpus.hpp"
#include "wortkern/corpus/step.hpp"

namespace wortkern {

class LemmaModel;

/// Finds lemmas from forms, tags and features. Several threads may use it, each on an annotation of its own.
class Lemmatizer {
 public:
  Lemmatizer() = default;
  explicit Lemmatizer(BinaryReader& reader);
  void save(BinaryWriter& writer) const;

  /// A word list is a table with the columns `word`, `class` (the lemma) and `pos` (N, V, ADJ or a universal tag).
  /// `language` is an ISO 639 code. The result is empty if there are no lemmas to learn from.
  static Lemmatizer train(std::span<const Corpus> treebanks, std::span<const std::filesystem::path> word_lists,
                          const std::string& language);

  bool empty() const { return model_ == nullptr; }

  /// How well a word is attested, in any case: 0 if not, 1 for a form, up to 5 for a common lemma.
  std::uint8_t standing(std::string_view word) const;

  /// Run it after the dependencies: with them, German separable verbs also get their `whole_lemma`.
  void annotate(Annotation& annotation, Fill fill) const;

 private:
  std::shared_ptr<const LemmaModel> model_;
  bool joins_particles_ = false;
};

}  // namespace wortkern
