#include "wortkern/search/concordance.hpp"

#include <algorithm>
#include <utility>

#include "wortkern/base/threads.hpp"
#include "wortkern/corpus/excerpt.hpp"
#include "wortkern/corpus/surface.hpp"

namespace wortkern {
namespace {

constexpr std::size_t kContext = 60;

/// A string has only its bytes, and any other match only its tokens.
void complete(const Corpus& corpus, const Document& document, Hit& hit) {
  const auto sentences = corpus.sentences_of(document);
  const Annotation& annotation = corpus.annotation;
  if (!hit.tokens.empty()) {
    hit.bytes = {};
    const auto tokens = annotation.tokens_of(sentences[hit.sentence]);
    for (const std::uint32_t i : hit.tokens)
      hit.bytes = covering(hit.bytes, place_of(annotation, tokens[i], document.text));
    return;
  }
  const auto starts_before = [&](const Sentence& sentence) {
    return !sentence.tokens.empty() && annotation.tokens_of(sentence)[0].offset <= hit.bytes.begin;
  };
  if (sentences.empty()) return;
  hit.sentence =
      std::max<std::ptrdiff_t>(std::ranges::partition_point(sentences, starts_before) - sentences.begin(), 1) - 1;
  const auto tokens = annotation.tokens_of(sentences[hit.sentence]);
  for (std::uint32_t i = 0; i < tokens.size(); ++i) {
    const Span place = place_of(annotation, tokens[i], document.text);
    if (place.begin < hit.bytes.end && hit.bytes.begin < place.end) hit.tokens.push_back(i);
  }
}

ConcordanceLine line_of(const Corpus& corpus, const Document& document, Hit hit) {
  complete(corpus, document, hit);
  const std::string_view text = document.text;
  const auto [begin, end] = hit.bytes;
  const std::size_t from = begin > kContext ? cut_near(text, begin - kContext) : 0;
  ConcordanceLine line{hit, on_one_line(text.substr(from, begin - from)), on_one_line(text.substr(begin, end - begin)),
                       on_one_line(text.substr(end, cut_near(text, end + kContext) - end))};
  for (std::size_t i = 0; hit.bytes.empty() && i < hit.tokens.size(); ++i) {
    const Token& token = corpus.annotation.tokens_of(corpus.sentences_of(document)[hit.sentence])[hit.tokens[i]];
    (line.match += i > 0 ? " " : "") += corpus.annotation.symbols[token.form];
  }
  return line;
}

}  // namespace

std::vector<SearchPart> parts_of(const Corpus& corpus) {
  const std::size_t count = corpus.documents.size();
  const std::size_t size = count / (4 * thread_count()) + 1;
  std::vector<SearchPart> parts;
  for (std::size_t first = 0; first < count; first += size)
    parts.push_back({&corpus, {first, std::min(count, first + size)}, first});
  return parts;
}

// All is counted first, so that only the documents with wanted lines are searched again.
Concordance make_concordance(const SearchPattern& pattern, std::span<const SearchPart> parts, std::size_t documents,
                             Range wanted) {
  Concordance concordance{std::vector<std::uint32_t>(documents)};
  const auto for_each_document = [&](const SearchPart& part, const auto& visit) {
    for (std::size_t i = 0; i < part.documents.size(); ++i)
      visit(part.corpus->documents[part.documents.begin + i], part.first_number + i);
  };
  std::vector<std::unique_ptr<Matcher>> matchers(parts.size());
  parallel_for(parts.size(), [&](std::size_t p) {
    matchers[p] = pattern.matcher_for(*parts[p].corpus);
    std::uint32_t count = 0;
    const Matcher::OnHit on_hit = [&](Hit& /*hit*/) { ++count; };
    for_each_document(parts[p], [&](const Document& document, std::size_t number) {
      matchers[p]->find(document, on_hit);
      concordance.hits_by_document[number] = std::exchange(count, 0);
    });
  });
  for (std::size_t p = 0; p < parts.size(); ++p) {
    for_each_document(parts[p], [&](const Document& document, std::size_t number) {
      std::size_t next = std::exchange(concordance.hits, concordance.hits + concordance.hits_by_document[number]);
      if (next == concordance.hits || next >= wanted.end || concordance.hits <= wanted.begin) return;
      matchers[p]->find(document, [&](Hit& hit) {
        hit.document = number;
        if (wanted.contains(next++)) concordance.lines.push_back(line_of(*parts[p].corpus, document, hit));
      });
    });
  }
  return concordance;
}

std::map<std::string, ClassHits> hits_by_class(const Concordance& concordance,
                                               const std::function<const std::string&(std::size_t)>& label_of) {
  std::map<std::string, ClassHits> classes;
  for (std::size_t i = 0; i < concordance.hits_by_document.size(); ++i) {
    ClassHits& own = classes[label_of(i)];
    own.hits += concordance.hits_by_document[i];
    own.texts_with_hit += concordance.hits_by_document[i] > 0 ? 1 : 0;
    ++own.texts;
  }
  return classes;
}

}  // namespace wortkern
