#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "wortkern/annotate/lemmas/lemmatizer.hpp"
#include "wortkern/annotate/network/network.hpp"
#include "wortkern/annotate/phrases/phrase_parser.hpp"
#include "wortkern/annotate/tokenizer/tokenizer.hpp"

namespace wortkern {

/// All that annotates one language. Parts that had nothing to learn from are empty. Copies are cheap.
struct AnnotationModel {
  std::string language;  ///< ISO 639 code; may be empty
  Tokenizer tokenizer;
  std::optional<Network> network;
  Lemmatizer lemmatizer;
  PhraseParser phrases;

  /// Throws InputError.
  static AnnotationModel load(const std::filesystem::path& path);
  void save(const std::filesystem::path& path) const;
  /// As a part of another file.
  static AnnotationModel load(BinaryReader& reader);
  void save(BinaryWriter& writer) const;

  static bool is_built_in(const std::string& language);
  /// For other languages, a tokenizer alone. Throws InputError if the installed file is missing.
  static AnnotationModel built_in(const std::string& language);
};

}  // namespace wortkern
