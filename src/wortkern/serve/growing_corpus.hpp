#pragma once

#include <atomic>
#include <cstddef>
#include <deque>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "wortkern/chain/chain.hpp"
#include "wortkern/chain/model_choice.hpp"
#include "wortkern/search/concordance.hpp"

namespace wortkern {

/// A corpus whose plain texts are annotated in the background, and at once where they are asked for.
/// Any thread may use it.
class GrowingCorpus {
 public:
  struct Text {
    const Corpus& corpus;  ///< holds its annotation
    const Document& document;
  };

  GrowingCorpus(Corpus corpus, const ModelChoice& choice);

  /// As it was read.
  const Corpus& plain() const { return corpus_; }
  std::size_t size() const { return corpus_.documents.size(); }
  const std::string& language() const { return language_; }

  Text annotated(std::size_t document);
  /// What is annotated by now.
  std::vector<SearchPart> ready_parts() const;
  /// A corpus of this text alone, with its annotation.
  Corpus copy_of(std::size_t document);
  /// Annotates a copy of `plain()`.
  void annotate(Corpus& copy) const;

 private:
  struct Chunk {
    Range documents;
    std::once_flag once;
    std::atomic<bool> is_ready = false;
    Corpus corpus;
  };

  const Corpus& finish(Chunk& chunk);

  Corpus corpus_;
  std::string language_;
  std::optional<Chain> chain_;  ///< none if the corpus brings its annotation
  std::deque<Chunk> chunks_;
  std::jthread worker_;
};

}  // namespace wortkern
