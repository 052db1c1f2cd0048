#include "wortkern/annotate/scoring/span_scores.hpp"

#include <map>
#include <numeric>
#include <string_view>

#include "wortkern/annotate/phrases/category.hpp"
#include "wortkern/base/random.hpp"
#include "wortkern/formats/treebanks/builder.hpp"

namespace wortkern {
namespace {

/// As conlleval reads them: an I- tag that continues nothing starts an entity. S-, U-, E- and L- end one.
std::map<std::string_view, std::vector<Span>> entities_by_type(const ScoredText& side) {
  std::map<std::string_view, std::vector<Span>> entities;
  const Annotation& annotation = side.annotation();
  for (const Sentence& sentence : annotation.sentences) {
    std::string_view open;
    for (std::uint32_t i = sentence.tokens.begin; i < sentence.tokens.end; ++i) {
      const std::string_view tag = annotation.tags[annotation.tokens[i].entity];
      const char mark = tag.size() > 2 && tag[1] == '-' ? tag[0] : '\0';
      const std::string_view type = tag == "O" ? "" : tag.substr(mark == '\0' ? 0 : 2);
      if (!type.empty() && (type != open || mark == 'B' || mark == 'S' || mark == 'U')) {
        entities[type].push_back(side.words[i].own);
      } else if (!type.empty()) {
        entities[type].back().end = side.words[i].own.end;
      }
      open = mark == 'S' || mark == 'U' || mark == 'E' || mark == 'L' ? "" : type;
    }
  }
  return entities;
}

/// For each byte, how many before it count: those of words that are no punctuation and have a gold tree.
std::vector<std::uint32_t> count_scored_bytes(const ScoredText& gold) {
  std::vector<std::uint32_t> counts(gold.text.size() + 1);
  const Annotation& annotation = gold.annotation();
  for (const Sentence& sentence : annotation.sentences) {
    for (std::uint32_t i = sentence.tokens.begin; i < sentence.tokens.end && !sentence.phrases.empty(); ++i) {
      if (is_punctuation(annotation, annotation.tokens[i])) continue;
      std::fill_n(counts.begin() + gold.words[i].own.begin + 1, gold.words[i].own.size(), 1);
    }
  }
  std::partial_sum(counts.begin(), counts.end(), counts.begin());
  return counts;
}

/// Each phrase's category, and a hash of the set of bytes that it covers. A stretch's hash is the difference of those
/// of its ends, so the sum over a phrase's words is the same however they are cut.
std::vector<std::pair<std::string_view, std::uint64_t>> phrases_of(const ScoredText& side,
                                                                   const std::vector<std::uint32_t>& scored_before) {
  // The words of "zum" have the same bytes, so they are told apart by steps within the first.
  const auto hash_at = [&](std::uint32_t byte, std::uint64_t step) {
    return Random(step << 32U | scored_before[byte]).next();
  };
  const Annotation& annotation = side.annotation();
  std::vector<std::uint64_t> word_hashes;
  std::uint64_t step = 0;
  for (std::size_t i = 0; i < side.words.size(); ++i) {
    const Span span = side.words[i].own;
    const bool goes_on = i + 1 < side.words.size() && side.words[i + 1].own.begin == span.begin &&
                         scored_before[span.end] > scored_before[span.begin];
    word_hashes.push_back((goes_on ? hash_at(span.begin, step + 1) : hash_at(span.end, 0)) - hash_at(span.begin, step));
    step = goes_on ? step + 1 : 0;
  }
  std::vector<std::pair<std::string_view, std::uint64_t>> phrases;
  for (const Sentence& sentence : annotation.sentences) {
    const std::span<const Phrase> nodes = annotation.phrases_of(sentence);
    std::vector<std::uint64_t> hashes(nodes.size());
    for (std::size_t i = nodes.size(); i-- > 0;) {
      const std::string_view label = annotation.tags[nodes[i].category];
      if (nodes[i].token >= 0) {
        hashes[i] = word_hashes[sentence.tokens.begin + nodes[i].token];
      } else if (hashes[i] != 0 && !(nodes[i].parent == kRoot && is_root_category(label))) {
        phrases.emplace_back(bare_category(label), hashes[i]);
      }
      if (nodes[i].parent != kRoot) hashes[nodes[i].parent] += hashes[i];
    }
  }
  return phrases;
}

}  // namespace

Score score_spans(std::string name, const std::vector<Span>& gold, const std::vector<Span>& system) {
  const auto as_numbers = [](const std::vector<Span>& spans) {
    std::vector<std::uint64_t> numbers;
    for (const Span span : spans) numbers.push_back(std::uint64_t{span.begin} << 32U | span.end);
    return numbers;
  };
  return score_items(std::move(name), as_numbers(gold), as_numbers(system));
}

void add_entity_scores(const ScoredText& gold, const ScoredText& system, std::vector<Score>& scores) {
  const auto expected = entities_by_type(gold);
  if (expected.empty()) return;
  auto found = entities_by_type(system);
  const std::size_t all = scores.size();
  scores.push_back({"Entities"});
  for (const auto& entry : found) scores[all].system += entry.second.size();
  for (const auto& [type, spans] : expected) {
    scores.push_back(score_spans("Entities " + std::string(type), spans, found[type]));
    scores[all].gold += scores.back().gold;
    scores[all].correct += scores.back().correct;
  }
}

void add_phrase_score(const ScoredText& gold, const ScoredText& system, std::vector<Score>& scores) {
  if (gold.annotation().phrases.empty()) return;
  const std::vector<std::uint32_t> scored_before = count_scored_bytes(gold);
  scores.push_back(score_items("Phrases", phrases_of(gold, scored_before), phrases_of(system, scored_before)));
}

}  // namespace wortkern
