#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "wortkern/annotate/model.hpp"
#include "wortkern/annotate/senses/word_net.hpp"
#include "wortkern/classify/scorer.hpp"

namespace wortkern {

/// The training texts of a classifier, in a form that loads at once.
struct Precedents {
  std::string bytes;
  std::vector<std::size_t> starts{0};  ///< of each text's ID, then of its text
  std::vector<std::uint32_t> labels;
  EncodedTexts encoded;  ///< without `chars`, which the texts give again

  std::string_view id(std::size_t i) const { return piece(2 * i); }
  std::string_view text(std::size_t i) const { return piece(2 * i + 1); }
  std::string_view piece(std::size_t i) const {
    return std::string_view(bytes).substr(starts[i], starts[i + 1] - starts[i]);
  }
};

/// All that leads from a plain text to its class.
struct Classifier {
  std::vector<std::string> labels;
  Matching matching;
  bool learned_from_plain_text = true;       ///< then any annotation that new texts bring is replaced
  std::optional<AnnotationModel> annotator;  ///< none if the layers need none
  std::optional<WordNet> word_net;           ///< with an annotator, for layers of senses
  std::map<Layer, LayerEncoder> encoders;
  std::unique_ptr<Scorer> scorer;
  double calibration = 1;  ///< the factor for `probabilities`
  std::optional<Precedents> precedents;

  /// Throws InputError.
  static Classifier load(const std::filesystem::path& path);
  void save(const std::filesystem::path& path) const;
  /// As a part of another file.
  static Classifier load(BinaryReader& reader);
  void save(BinaryWriter& writer) const;

  /// Annotates the corpus as the training texts were, and adds to its notes.
  EncodedTexts encode(Corpus& corpus);
  /// With the precedents, which it must have.
  void compare(const EncodedTexts& texts, const Scorer::OnSimilarities& use);
};

}  // namespace wortkern
