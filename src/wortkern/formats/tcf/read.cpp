#include <fmt/core.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/formats/tcf/resolver.hpp"
#include "wortkern/formats/tcf/tcf.hpp"

namespace wortkern {
namespace {

using Item = TcfScan::Item;

/// From its first token to its last; empty if it has none.
Span extent(TcfResolver& resolver, const Item& item) {
  Span span{std::numeric_limits<std::uint32_t>::max(), 0};
  resolver.for_each(item.tokens, [&](std::uint32_t t) { span = {std::min(span.begin, t), std::max(span.end, t + 1)}; });
  return span.end == 0 ? Span() : span;
}

/// Tokens that lie in no sentence form one for each run.
void add_sentences(TcfResolver& resolver) {
  TcfScan& scan = resolver.scan;
  Annotation& annotation = resolver.annotation;
  const std::size_t count = annotation.tokens.size();
  std::vector<bool> starts(count + 1);
  std::vector<Symbol> ids(count + 1);
  std::size_t covered = 0;
  for (const Item& item : scan.sentences) {
    const Span span = extent(resolver, item);
    starts[span.begin] = starts[span.end] = true;
    covered += span.size();
    if (!span.empty() && scan.documents.empty()) ids[span.begin] = item.extra;
  }
  for (const Item& item : scan.sentence_names)
    resolver.for_each(item.tokens, [&](std::uint32_t t) { ids[t] = item.value; });
  for (const TcfScan::OwnDocument& document : scan.documents)
    starts[std::max(resolver.token_of_id[document.first_token], 0)] = true;
  for (std::uint32_t token = 0; token < count; ++token) {
    if (token == 0 || starts[token]) annotation.sentences.push_back({.tokens = {token}, .id = ids[token]});
    annotation.sentences.back().tokens.end = token + 1;
    resolver.sentence_of_token.push_back(static_cast<std::uint32_t>(annotation.sentences.size()) - 1);
  }
  if (covered < count) {
    scan.corpus.notes.push_back(
        fmt::format("Found {} in no sentence, and took each run of them for one.", counted(count - covered, "token")));
  }
}

void add_contractions(TcfResolver& resolver) {
  Annotation& annotation = resolver.annotation;
  std::vector<Item>& items = resolver.scan.contractions;
  std::size_t next = 0;
  for (Sentence& sentence : annotation.sentences) {
    sentence.contractions.begin = static_cast<std::uint32_t>(annotation.contractions.size());
    const std::uint32_t first = sentence.tokens.begin;
    for (std::uint32_t free = first; next < items.size(); ++next) {
      const Span span = extent(resolver, items[next]);
      if (span.begin >= sentence.tokens.end) break;
      if (span.empty() || span.begin < free || span.end > sentence.tokens.end || items[next].value == 0) continue;
      annotation.contractions.push_back({{span.begin - first, span.end - first}, items[next].value});
      free = span.end;
    }
    sentence.contractions.end = static_cast<std::uint32_t>(annotation.contractions.size());
  }
}

void add_words(TcfResolver& resolver) {
  const TcfScan& scan = resolver.scan;
  Annotation& annotation = resolver.annotation;
  std::vector<Token>& tokens = annotation.tokens;
  const std::string tagset = fold_case(annotation.tagset);
  const bool universal = tagset == "upos" || tagset == "ud" || tagset.starts_with("universal");
  if (universal || tagset == "unknown") annotation.tagset.clear();
  for (const Item& item : scan.analyses) {
    resolver.for_each(item.tokens, [&](std::uint32_t t) {
      tokens[t].features = item.value;
      tokens[t].upos = static_cast<Tag>(item.extra);
    });
  }
  for (const Item& item : scan.tags) {
    resolver.for_each(item.tokens, [&](std::uint32_t t) {
      (universal ? tokens[t].upos : tokens[t].xpos) = static_cast<Tag>(item.value);
    });
  }
  bool has_rivals = false;
  for (const Item& item : scan.lemmas) {
    resolver.for_each(item.tokens,
                      [&](std::uint32_t t) { has_rivals |= std::exchange(tokens[t].lemma, item.value) != 0; });
  }
  if (has_rivals) resolver.scan.corpus.tcf_only.emplace_back("several lemmas for one token");
}

/// Of entities that overlap, the longest stays.
void add_entities(TcfResolver& resolver) {
  if (!resolver.scan.has_entities) return;
  Annotation& annotation = resolver.annotation;
  const Tag outside = annotation.intern_tag("O");
  for (Token& token : annotation.tokens) token.entity = outside;
  std::ranges::stable_sort(resolver.scan.entities, std::greater(), [](const Item& item) { return item.tokens.size(); });
  bool overlaps = false;
  std::vector<std::uint32_t> tokens;
  for (const Item& item : resolver.scan.entities) {
    tokens.clear();
    resolver.for_each(item.tokens, [&](std::uint32_t t) { tokens.push_back(t); });
    if (std::ranges::any_of(tokens, [&](std::uint32_t t) { return annotation.tokens[t].entity != outside; })) {
      overlaps = true;
      continue;
    }
    std::ranges::sort(tokens);
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      const bool continues = i > 0 && tokens[i - 1] + 1 == tokens[i];
      annotation.tokens[tokens[i]].entity =
          annotation.intern_tag((continues ? "I-" : "B-") + std::string(annotation.symbols[item.value]));
    }
  }
  if (overlaps) resolver.scan.corpus.tcf_only.emplace_back("nested entities");
}

template <class Has>
void note_gaps(Corpus& corpus, std::string_view layer, const Has& has) {
  const std::vector<Sentence>& sentences = corpus.annotation.sentences;
  const auto count = static_cast<std::size_t>(std::ranges::count_if(sentences, has));
  if (count == 0 || count == sentences.size()) return;
  corpus.notes.push_back(fmt::format("The layer {} lacks {} of {}; they stay without it.", layer,
                                     with_commas(sentences.size() - count), counted(sentences.size(), "sentence")));
}

void note_gaps(Corpus& corpus) {
  const auto any_token = [&](auto has) {
    return [&, has](const Sentence& s) { return std::ranges::any_of(corpus.annotation.tokens_of(s), has); };
  };
  note_gaps(corpus, "POStags", any_token([](const Token& t) { return t.xpos != 0 || t.upos != 0; }));
  note_gaps(corpus, "lemmas", any_token([](const Token& t) { return t.lemma != 0; }));
  note_gaps(corpus, "depparsing", any_token([](const Token& t) { return t.head != kNoHead; }));
  note_gaps(corpus, "parsing", [](const Sentence& s) { return !s.phrases.empty(); });
}

}  // namespace

TcfResolver::TcfResolver(TcfScan& scanned)
    : scan(scanned), annotation(scanned.corpus.annotation), token_of_id(scanned.ids.size(), kUnknown) {
  for (const Symbol id : scan.empty_token_ids) token_of_id[id] = kEmpty;
  for (std::size_t i = 0; i < scan.token_ids.size(); ++i) {
    const Symbol id = scan.token_ids[i];
    if (id != 0 && token_of_id[id] >= 0) {
      throw InputError(scan.corpus.source, 0,
                       fmt::format("two tokens have the ID {}; give each its own", scan.ids[id]));
    }
    token_of_id[id] = static_cast<std::int32_t>(i);
  }
  token_of_id[0] = kUnknown;
}

Corpus assemble_tcf(TcfScan& scan) {
  if (!scan.has_corpus) {
    throw InputError(scan.corpus.source, 0, "has no <TextCorpus>; a TCF lexicon holds no texts, so name a text corpus");
  }
  TcfResolver resolver(scan);
  add_sentences(resolver);
  add_contractions(resolver);
  add_words(resolver);
  add_entities(resolver);
  add_tcf_dependencies(resolver);
  add_tcf_phrases(resolver);
  add_tcf_documents(resolver);
  note_gaps(scan.corpus);
  if (resolver.dangling > 0) {
    scan.corpus.notes.push_back(
        fmt::format("Ignored {} to tokens that do not exist.", counted(resolver.dangling, "reference")));
  }
  return std::move(scan.corpus);
}

Corpus read_tcf(ByteSource source, const ReadOptions& options) {
  TcfScan scan(source.name());
  parse_xml(std::move(source), scan, options.is_lean() ? nullptr : &scan.corpus.tcf);
  return assemble_tcf(scan);
}

}  // namespace wortkern
