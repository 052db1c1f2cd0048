#include "wortkern/annotate/network/network.hpp"

#include <unicode/uchar.h>

#include <algorithm>
#include <utility>

#include "wortkern/annotate/network/decoder.hpp"
#include "wortkern/annotate/network/encoder.hpp"
#include "wortkern/base/pool.hpp"
#include "wortkern/base/threads.hpp"
#include "wortkern/base/unicode.hpp"

namespace wortkern {
namespace {

struct Worker {
  Encoder encoder;
  NetworkDecoder decoder;
};

/// A piece of a sentence, and what it needs.
struct Job {
  Span tokens;
  bool tags;
  bool dependencies;
  bool entities;
};

template <class Field>
bool none_has(std::span<const Token> tokens, Field field) {
  return std::ranges::all_of(tokens, [&](const Token& token) { return token.*field == Token().*field; });
}

std::vector<Job> plan_jobs(const Annotation& annotation, Network::Tasks tasks) {
  // Many a sentence has no features or entities, so only the whole annotation can lack them.
  const bool lacks_features = none_has(annotation.tokens, &Token::features);
  const bool lacks_entities = none_has(annotation.tokens, &Token::entity);
  std::vector<Job> jobs;
  std::vector<Span> pieces;
  for (const Sentence& sentence : annotation.sentences) {
    const auto tokens = annotation.tokens_of(sentence);
    const bool untagged = none_has(tokens, &Token::upos) && none_has(tokens, &Token::xpos);
    const Job job{
        {},
        should_fill(tasks.tags, lacks_features || none_has(tokens, &Token::upos) || none_has(tokens, &Token::xpos)),
        should_fill(tasks.dependencies, none_has(tokens, &Token::head)),
        should_fill(tasks.entities, lacks_entities || (untagged && none_has(tokens, &Token::entity)))};
    if (!job.tags && !job.dependencies && !job.entities) continue;
    pieces.clear();
    append_pieces(sentence.tokens, pieces);
    for (const Span piece : pieces) jobs.emplace_back(job).tokens = piece;
  }
  return jobs;
}

/// Unknown emoticons and symbols look like names to the network.
void drop_nameless_entities(const Annotation& annotation, Tag outside, std::span<Token> tokens) {
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].entity == outside || !annotation.tags[tokens[i].entity].starts_with("B-")) continue;
    std::size_t end = i + 1;
    while (end < tokens.size() && annotation.tags[tokens[end].entity].starts_with("I-")) ++end;
    const auto is_word = [&](const Token& token) {
      return std::ranges::any_of(to_code_points(annotation.symbols[token.form]),
                                 [](UChar32 c) { return u_isalnum(c) != 0; });
    };
    if (std::ranges::any_of(tokens.subspan(i, end - i), is_word)) continue;
    for (Token& token : tokens.subspan(i, end - i)) token.entity = outside;
  }
}

/// The roots of a long sentence's later pieces go below that of its first.
void join_pieces(Annotation& annotation, const std::vector<Job>& jobs) {
  auto sentence = annotation.sentences.begin();
  std::int32_t root = 0;
  for (const Job& job : jobs) {
    while (sentence->tokens.end <= job.tokens.begin) ++sentence;
    if (!job.dependencies || job.tokens.size() == sentence->tokens.size()) continue;
    const auto shift = static_cast<std::int32_t>(job.tokens.begin - sentence->tokens.begin);
    for (std::int32_t i = 0; i < static_cast<std::int32_t>(job.tokens.size()); ++i) {
      Token& token = annotation.tokens[job.tokens.begin + i];
      if (token.head != kRoot) {
        token.head += shift;
      } else if (shift == 0) {
        root = i;
      } else {
        token.head = root;
        token.relation = annotation.intern_tag("dep");
      }
    }
  }
}

}  // namespace

struct Network::State {
  NetworkDesign design;
  EncoderWeights encoder;
  Buffer<float> head_weights;
  Pool<Worker> workers;  ///< they remember the vectors of the words that they have seen
};

Network::Network(NetworkDesign design, const Parameters& parameters) {
  EncoderWeights encoder(design, parameters);
  Buffer<float> heads(parameters.weights.begin() + static_cast<std::ptrdiff_t>(parameters.heads_start),
                      parameters.weights.end());
  state_.reset(new State{std::move(design), std::move(encoder), std::move(heads)});
}

Network::Network(BinaryReader& reader) {
  NetworkDesign design = NetworkDesign::load(reader);
  EncoderWeights encoder(design, reader);
  Buffer<float> heads;
  reader.read(heads);
  reader.require(heads.size() == HeadWeights(design).size);
  state_.reset(new State{std::move(design), std::move(encoder), std::move(heads)});
}

void Network::save(BinaryWriter& writer) const {
  state_->design.save(writer);
  state_->encoder.save(writer);
  writer.write(state_->head_weights);
}

const NetworkDesign& Network::design() const { return state_->design; }

void Network::annotate(Annotation& annotation, Tasks tasks) const {
  const NetworkDesign& design = state_->design;
  if (design.upos.empty()) tasks.tags = Fill::kNothing;
  if (design.relations.empty()) tasks.dependencies = Fill::kNothing;
  if (design.entities.empty()) tasks.entities = Fill::kNothing;
  const std::vector<Job> jobs = plan_jobs(annotation, tasks);
  if (jobs.empty()) return;
  if (tasks.tags == Fill::kAll || (tasks.tags == Fill::kGaps && none_has(annotation.tokens, &Token::xpos)))
    annotation.tagset = design.tagset;
  const InternedLabels labels(design, annotation);
  std::vector<Job> by_length = jobs;
  std::ranges::stable_sort(by_length, std::greater(), [](const Job& job) { return job.tokens.size(); });

  constexpr std::size_t kBatch = 24;  // whole tiles of rows, and their gates fit the first cache
  parallel_ranges(by_length.size(), kBatch, [&](std::size_t begin, std::size_t end) {
    const auto worker = state_->workers.borrow([&] {
      return new Worker{{design, state_->encoder}, {design, state_->head_weights.data()}};
    });
    std::vector<Span> pieces;
    for (std::size_t i = begin; i < end; ++i) pieces.push_back(by_length[i].tokens);
    const PackedBatch batch(pieces);
    worker->encoder.encode(batch, annotation);
    for (std::size_t i = begin; i < end; ++i) {
      const Job& job = by_length[i];
      const View<const float> words = worker->encoder.words_of(batch, i - begin);
      const std::span tokens(&annotation.tokens[job.tokens.begin], job.tokens.size());
      if (job.tags) worker->decoder.tag(words, labels, tasks.tags == Fill::kGaps, tokens);
      if (job.dependencies) {
        worker->decoder.parse(words, labels, tokens);
        for (const Token& token : tokens) annotation.set_more_heads(token, 0);
      }
      if (!job.entities) continue;
      worker->decoder.find_entities(words, labels, tokens);
      drop_nameless_entities(annotation, labels.entities.front(), tokens);
    }
  });
  join_pieces(annotation, jobs);
}

}  // namespace wortkern
