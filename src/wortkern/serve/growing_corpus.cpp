#include "wortkern/serve/growing_corpus.hpp"

#include <algorithm>
#include <utility>

#include "wortkern/base/threads.hpp"
#include "wortkern/corpus/merge.hpp"

namespace wortkern {
namespace {

/// Small enough to be annotated between two keystrokes.
constexpr std::size_t kChunkBytes = 6000;

}  // namespace

GrowingCorpus::GrowingCorpus(Corpus corpus, const ModelChoice& choice)
    : corpus_(std::move(corpus)), language_(choice.language) {
  if (!corpus_.annotation.tokens.empty()) return;
  AnnotationModel model = choose_model(choice, corpus_, corpus_.notes);
  language_ = model.language;
  chain_.emplace(std::move(model));
  for (Range range; range.end < size(); range.begin = range.end) {
    for (std::size_t bytes = 0; range.end < size() && bytes < kChunkBytes; ++range.end)
      bytes += corpus_.documents[range.end].text.size() + 1;
    chunks_.emplace_back().documents = range;
  }
  worker_ = std::jthread([this](const std::stop_token& stop) {
    // One core stays free for the page.
    parallel_for_at_most(thread_count() - 1, chunks_.size(), [&](std::size_t i) {
      try {
        if (!stop.stop_requested()) finish(chunks_[i]);
      } catch (const std::exception&) {
        // It comes again, and is shown, when one of these texts is asked for.
      }
    });
  });
}

const Corpus& GrowingCorpus::finish(Chunk& chunk) {
  std::call_once(chunk.once, [&] {
    Corpus own{.source = corpus_.source};
    for (std::size_t i = chunk.documents.begin; i < chunk.documents.end; ++i)
      own.documents.push_back({.text = corpus_.documents[i].text});
    run_isolated([&] { chain_->run(own); });
    chunk.corpus = std::move(own);
    chunk.is_ready = true;
  });
  return chunk.corpus;
}

GrowingCorpus::Text GrowingCorpus::annotated(std::size_t document) {
  if (!chain_) return {corpus_, corpus_.documents[document]};
  Chunk& chunk =
      *std::ranges::partition_point(chunks_, [&](const Chunk& each) { return each.documents.end <= document; });
  const Corpus& corpus = finish(chunk);
  return {corpus, corpus.documents[document - chunk.documents.begin]};
}

std::vector<SearchPart> GrowingCorpus::ready_parts() const {
  if (!chain_) return parts_of(corpus_);
  std::vector<SearchPart> parts;
  for (const Chunk& chunk : chunks_) {
    if (chunk.is_ready) parts.push_back({&chunk.corpus, {0, chunk.documents.size()}, chunk.documents.begin});
  }
  return parts;
}

Corpus GrowingCorpus::copy_of(std::size_t document) {
  const auto [corpus, original] = annotated(document);
  const std::size_t index = &original - corpus.documents.data();
  return copy_documents(corpus, {&index, 1});
}

void GrowingCorpus::annotate(Corpus& copy) const {
  if (chain_) chain_->run(copy);
}

}  // namespace wortkern
