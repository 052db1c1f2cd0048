#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "wortkern/chain/remote/service_list.hpp"
#include "wortkern/corpus/corpus.hpp"

namespace wortkern {

/// Sentences of the corpus, in rising order.
using Batch = std::vector<std::uint32_t>;

struct ServiceAnswer {
  Corpus corpus;
  TcfLayers layers = 0;  ///< those that it has an element for
  std::size_t tokens_in_sentences = 0;
};

/// What an answer has for some sentences.
struct Share {
  Batch sentences;
  std::shared_ptr<const ServiceAnswer> answer;  ///< null if it has nothing of use
  Span found;                                   ///< the answer's sentences that stand for them
  TcfLayers lacking = 0;
  bool is_entangled = false;  ///< a tree joins it to another text, so it must be sent alone
};

/// Turns sentences into requests and answers into annotation. Only text and layers are sent: no label, ID or metadata.
class Exchange {
 public:
  virtual ~Exchange() = default;

  /// The sentences to send.
  virtual Batch sentences() const = 0;
  virtual std::string request(const Batch& batch) const = 0;
  /// Each sentence of the batch is in one share.
  virtual std::vector<Share> share_out(const Batch& batch, ServiceAnswer answer, TcfLayers wanted) const = 0;
  /// Changes the corpus. The shares are in order, and hold all of `sentences()`.
  virtual void merge(const std::vector<Share>& shares) = 0;
};

/// For a service that adds layers to the corpus's tokens.
std::unique_ptr<Exchange> exchange_tokens(Corpus& corpus, const Service& service);

/// For services that find tokens and sentences anew. Those of the corpus only tell where its texts may be cut, and
/// stay where the service fails.
std::unique_ptr<Exchange> exchange_texts(Corpus& corpus, const Service& first);

/// By sentence.
std::vector<std::uint32_t> documents_of_sentences(const Corpus& corpus);

}  // namespace wortkern
