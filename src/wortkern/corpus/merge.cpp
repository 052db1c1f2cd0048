#include "wortkern/corpus/merge.hpp"

#include <algorithm>
#include <utility>

namespace wortkern {
namespace {

/// Copies sentences, and looks each of their symbols up once.
class SentenceCopier {
 public:
  SentenceCopier(const Annotation& from, Annotation& to)
      : from_(from), to_(to), symbols_(from.symbols.size()), tags_(from.tags.size()) {
    for (Symbol i = 0; i < tags_.size(); ++i) tags_[i] = to.intern_tag(from.tags[i]);
    if (to.tagset.empty()) to.tagset = from.tagset;
  }

  Span copy(std::span<const Sentence> sentences) {
    const auto first = static_cast<std::uint32_t>(to_.sentences.size());
    for (const Sentence& sentence : sentences) copy(sentence);
    return {first, static_cast<std::uint32_t>(to_.sentences.size())};
  }

 private:
  Symbol symbol(Symbol own) {
    if (own != 0 && symbols_[own] == 0) symbols_[own] = to_.symbols.intern(from_.symbols[own]);
    return own == 0 ? 0 : symbols_[own];
  }

  void copy(const Sentence& sentence) {
    for (const Token& source : from_.tokens_of(sentence)) {
      Token& token = to_.tokens.emplace_back(source);
      for (Symbol* s : {&token.form, &token.lemma, &token.features, &token.misc}) *s = symbol(*s);
      for (Tag* tag : {&token.upos, &token.xpos, &token.relation, &token.entity}) *tag = tags_[*tag];
      to_.set_more_heads(token, symbol(from_.more_heads_of(source)));
    }
    for (const Phrase& p : from_.phrases_of(sentence))
      to_.phrases.push_back({p.parent, p.token, tags_[p.category], tags_[p.edge]});
    for (const Contraction& c : from_.contractions_of(sentence))
      to_.contractions.push_back({c.tokens, symbol(c.form), symbol(c.misc), symbol(c.features)});
    Sentence& added = to_.finish_sentence();
    added.verbatim.begin = static_cast<std::uint32_t>(to_.verbatim.size());
    to_.verbatim += from_.verbatim_of(sentence);
    added.verbatim.end = static_cast<std::uint32_t>(to_.verbatim.size());
    added.id = symbol(sentence.id);
    added.from_conllu = sentence.from_conllu;
  }

  const Annotation& from_;
  Annotation& to_;
  std::vector<Symbol> symbols_;
  std::vector<Tag> tags_;
};

}  // namespace

void append_corpus(Corpus part, Corpus& all) {
  const Span added = SentenceCopier(part.annotation, all.annotation).copy(part.annotation.sentences);
  const std::size_t known_columns = all.metadata_names.size();
  std::vector<std::size_t> columns;
  for (const std::string& name : part.metadata_names) {
    columns.push_back(std::ranges::find(all.metadata_names, name) - all.metadata_names.begin());
    if (columns.back() == all.metadata_names.size()) all.metadata_names.push_back(name);
  }
  if (all.metadata_names.size() > known_columns) {
    for (Document& document : all.documents) document.metadata.resize(all.metadata_names.size());
  }
  for (Document& moved : part.documents) {
    Document& document = all.documents.emplace_back(std::move(moved));
    document.line = 0;
    document.sentences = {document.sentences.begin + added.begin, document.sentences.end + added.begin};
    auto values = std::exchange(document.metadata, std::vector<std::string>(all.metadata_names.size()));
    for (std::size_t k = 0; k < values.size(); ++k) document.metadata[columns[k]] = std::move(values[k]);
  }
  if (all.language.empty()) all.language = part.language;
}

Corpus copy_documents(const Corpus& corpus, std::span<const std::size_t> indices) {
  Corpus copy{.source = corpus.source, .metadata_names = corpus.metadata_names, .language = corpus.language};
  SentenceCopier copier(corpus.annotation, copy.annotation);
  for (const std::size_t i : indices)
    copy.documents.emplace_back(corpus.documents[i]).sentences = copier.copy(corpus.sentences_of(corpus.documents[i]));
  return copy;
}

}  // namespace wortkern
