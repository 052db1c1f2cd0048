#include <algorithm>
#include <utility>

#include "wortkern/base/unicode.hpp"
#include "wortkern/chain/remote/exchange.hpp"
#include "wortkern/corpus/lemma.hpp"
#include "wortkern/corpus/sentence.hpp"
#include "wortkern/corpus/surface.hpp"
#include "wortkern/formats/conllu/fields.hpp"
#include "wortkern/formats/conllu/tree_comment.hpp"
#include "wortkern/formats/tcf/tcf.hpp"
#include "wortkern/formats/text_file.hpp"
#include "wortkern/formats/treebanks/contents.hpp"

namespace wortkern {
namespace {

using namespace tcf_layer;

/// Copies some layers from one annotation to another.
class LayerCopier {
 public:
  LayerCopier(const Annotation& from, Annotation& to) : from_(from), to_(to), tags_(from.tags.size()) {}

  /// Tags of a kind that `source` lacks stay as they are.
  void copy(const Token& source, Token& target, TcfLayers layers) {
    assign(source, from_.more_heads_of(source), target, layers);
  }

  void clear(Token& target, TcfLayers layers) {
    assign({}, 0, target, layers);
    if ((layers & kTags) != 0) target.xpos = target.upos = 0;
  }

  void append_phrases(const Sentence& sentence, std::vector<Phrase>& phrases) {
    for (const Phrase& p : from_.phrases_of(sentence))
      phrases.push_back({p.parent, p.token, tag(p.category), tag(p.edge)});
  }

  Symbol symbol(Symbol own) { return own == 0 ? 0 : to_.symbols.intern(from_.symbols[own]); }

 private:
  void assign(const Token& source, Symbol more_heads, Token& target, TcfLayers layers) {
    if ((layers & kTags) != 0 && source.xpos != 0) target.xpos = tag(source.xpos);
    if ((layers & (kTags | kMorphology)) != 0) {
      if (source.upos != 0) target.upos = tag(source.upos);
      if ((layers & kMorphology) != 0) target.features = symbol(source.features);
    }
    if ((layers & kLemmas) != 0) {
      target.lemma = to_.symbols.intern(whole_lemma(from_, source));
      if (target.misc != 0)
        target.misc = to_.symbols.intern(with_misc_value(to_.symbols[target.misc], kWholeVerbKey, ""));
    }
    if ((layers & kDependencies) != 0) {
      target.head = source.head;
      target.relation = tag(source.relation);
      to_.set_more_heads(target, symbol(more_heads));
    }
    if ((layers & kEntities) != 0) target.entity = tag(source.entity);
  }

  Tag tag(Tag own) {
    if (own != 0 && tags_[own] == 0) tags_[own] = to_.intern_tag(from_.tags[own]);
    return tags_[own];
  }

  const Annotation& from_;
  Annotation& to_;
  std::vector<Tag> tags_;
};

class TokenExchange : public Exchange {
 public:
  TokenExchange(Corpus& corpus, const Service& service)
      : corpus_(corpus), own_(corpus.annotation), service_(service), documents_(documents_of_sentences(corpus)) {}

  /// A sentence on which an earlier service has failed is not sent on.
  Batch sentences() const override {
    Batch all;
    for (const Document& document : corpus_.documents) {
      for (std::uint32_t i = document.sentences.begin; i < document.sentences.end; ++i) {
        const Sentence& sentence = own_.sentences[i];
        if (!sentence.tokens.empty() && lacking_layers(own_, sentence, service_.needs) == 0) all.push_back(i);
      }
    }
    std::ranges::sort(all);
    return all;
  }

  std::string request(const Batch& batch) const override {
    Corpus sent{.language = corpus_.language};
    Annotation& annotation = sent.annotation;
    annotation.tagset = tagset_of(own_);
    LayerCopier copier(own_, annotation);
    std::string text;
    for (const std::uint32_t i : batch) {
      const Sentence& sentence = own_.sentences[i];
      for (const Token& token : own_.tokens_of(sentence)) {
        Token& copy = annotation.tokens.emplace_back(Token{.form = copier.symbol(token.form)});
        copier.copy(token, copy, service_.needs);
        if ((service_.needs & kMorphology) == 0 && copy.xpos != 0) copy.upos = 0;  // it would go into that layer
      }
      if ((service_.needs & kPhrases) != 0) copier.append_phrases(sentence, annotation.phrases);
      for (const Contraction& c : own_.contractions_of(sentence))
        annotation.contractions.push_back({c.tokens, copier.symbol(c.form)});
      const std::size_t start = text.size();
      text += sentence_text(own_, sentence, corpus_.documents[documents_[i]].text);
      find_offsets(annotation, {&annotation.finish_sentence(), 1}, text, start);
      if (i != batch.back()) text += '\n';
    }
    sent.documents.push_back({.text = std::move(text), .sentences = {0, static_cast<std::uint32_t>(batch.size())}});
    return tcf_text(sent, service_.takes_version_5 ? TcfVersion::k5 : TcfVersion::k04);
  }

  std::vector<Share> share_out(const Batch& batch, ServiceAnswer given, TcfLayers wanted) const override {
    if ((wanted & kTags) != 0) drop_upos_without_tag(given.corpus.annotation, given.layers);
    const auto answer = std::make_shared<const ServiceAnswer>(std::move(given));
    const Annotation& theirs = answer->corpus.annotation;
    std::vector<Share> shares;
    std::uint32_t first_token = 0;
    std::uint32_t next = 0;
    for (const std::uint32_t i : batch) {
      Share& share = shares.emplace_back(Share{.sentences = {i}, .lacking = kTokens});
      while (next < theirs.sentences.size() && theirs.sentences[next].tokens.begin < first_token) ++next;
      if (next < theirs.sentences.size() && theirs.sentences[next].tokens.begin == first_token &&
          has_same_tokens(own_.sentences[i], theirs, theirs.sentences[next])) {
        share = {{i}, answer, {next, next + 1}, lacking_layers(theirs, theirs.sentences[next], wanted)};
      }
      first_token += static_cast<std::uint32_t>(own_.sentences[i].tokens.size());
    }
    return shares;
  }

  void merge(const std::vector<Share>& shares) override {
    std::vector<Phrase> phrases;
    auto share = shares.begin();
    std::unique_ptr<LayerCopier> copier;
    const ServiceAnswer* copied = nullptr;
    for (std::uint32_t i = 0; i < own_.sentences.size(); ++i) {
      Sentence& sentence = own_.sentences[i];
      const Share* own_share = share != shares.end() && share->sentences[0] == i ? &*share++ : nullptr;
      const ServiceAnswer* answer = own_share == nullptr ? nullptr : own_share->answer.get();
      const TcfLayers layers = answer == nullptr ? 0 : layers_to_take(*answer);
      const auto first_phrase = static_cast<std::uint32_t>(phrases.size());
      if (answer != nullptr) {
        const Annotation& theirs = answer->corpus.annotation;
        const Sentence& found = theirs.sentences[own_share->found.begin];
        if (std::exchange(copied, answer) != answer) copier = std::make_unique<LayerCopier>(theirs, own_);
        for (std::size_t k = 0; k < found.tokens.size(); ++k)
          copier->copy(theirs.tokens_of(found)[k], own_.tokens_of(sentence)[k], layers);
        if ((layers & kPhrases) != 0) copier->append_phrases(found, phrases);
        if ((layers & kTags) != 0 && theirs.tokens_of(found)[0].xpos != 0) own_.tagset = theirs.tagset;
      } else {
        clear_layers(sentence);
      }
      if (((layers | service_.makes) & kPhrases) != 0) {
        drop_tree_comments(own_, sentence);
      } else {
        phrases.insert(phrases.end(), own_.phrases_of(sentence).begin(), own_.phrases_of(sentence).end());
      }
      sentence.phrases = {first_phrase, static_cast<std::uint32_t>(phrases.size())};
    }
    own_.phrases = std::move(phrases);
  }

 private:
  /// XML cannot hold every character, so some come back as U+FFFD.
  bool has_same_tokens(const Sentence& sentence, const Annotation& theirs, const Sentence& found) const {
    return std::ranges::equal(own_.tokens_of(sentence), theirs.tokens_of(found), [&](const Token& a, const Token& b) {
      const std::string_view form = theirs.symbols[b.form];
      return own_.symbols[a.form] == form || trim(own_.symbols[a.form]) == form ||
             form.find("\uFFFD") != std::string_view::npos;
    });
  }

  TcfLayers layers_to_take(const ServiceAnswer& answer) const {
    if (!service_.chain.empty()) return answer.layers;
    return service_.makes | ((service_.makes & kTags) != 0 ? answer.layers & kMorphology : 0);
  }

  /// Or another tool's annotation would pass for that of the service.
  void clear_layers(const Sentence& sentence) {
    LayerCopier copier(own_, own_);
    for (Token& token : own_.tokens_of(sentence)) copier.clear(token, service_.makes);
  }

  Corpus& corpus_;
  Annotation& own_;
  const Service& service_;
  std::vector<std::uint32_t> documents_;
};

}  // namespace

std::unique_ptr<Exchange> exchange_tokens(Corpus& corpus, const Service& service) {
  return std::make_unique<TokenExchange>(corpus, service);
}

std::vector<std::uint32_t> documents_of_sentences(const Corpus& corpus) {
  std::vector<std::uint32_t> documents(corpus.annotation.sentences.size());
  for (std::uint32_t i = 0; i < corpus.documents.size(); ++i) {
    const Span sentences = corpus.documents[i].sentences;
    std::fill(documents.begin() + sentences.begin, documents.begin() + sentences.end, i);
  }
  return documents;
}

}  // namespace wortkern
