#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wortkern/base/binary.hpp"
#include "wortkern/corpus/corpus.hpp"

namespace wortkern {

struct TokenizerOptions {
  bool empirist = false;  ///< follow the guidelines of EmpiriST 2015, not the treebanks
  bool line_ends_sentence = false;
  std::vector<std::string> abbreviations;  ///< with or without their last dot
  std::vector<std::string> emoticons;
};

struct TokenizerModel;

/// Finds tokens and sentences, by rules and by what treebanks taught it. Copies are cheap.
class Tokenizer {
 public:
  /// `language` is an ISO 639 code. Without treebanks, the rules alone decide.
  static Tokenizer train(std::span<const Corpus> treebanks, const std::string& language);

  explicit Tokenizer(BinaryReader& reader);
  /// Leaves out the options.
  void save(BinaryWriter& writer) const;

  /// Replaces the earlier options.
  void configure(const TokenizerOptions& options);

  /// Gives every document without sentences its sentences and tokens; one of white space alone gets none.
  /// Several threads may call it on different corpora.
  void tokenize(Corpus& corpus) const;

  /// Rejoins and splits off emoticons in a corpus that another tool tokenized. A text without tokens is taken to have
  /// spaces between them, and loses those inside its emoticons.
  void repair_tokens(Corpus& corpus) const;

  /// Where to cut a text that goes on: after its last blank line, else at its surest sentence end, else after white
  /// space; 0 if it has none of these.
  static std::size_t last_safe_cut(std::string_view text);

 private:
  explicit Tokenizer(std::shared_ptr<const TokenizerModel> model);

  std::shared_ptr<const TokenizerModel> model_;
};

}  // namespace wortkern
