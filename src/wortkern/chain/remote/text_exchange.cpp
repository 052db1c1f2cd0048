// The texts of a batch travel as one, with empty lines between them, and the tokens that come back are told apart by
// where they stand in it. So nothing depends on what a service keeps of our markup.
#include <unicode/uchar.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "wortkern/base/unicode.hpp"
#include "wortkern/chain/remote/exchange.hpp"
#include "wortkern/corpus/merge.hpp"
#include "wortkern/corpus/surface.hpp"
#include "wortkern/formats/tcf/tcf.hpp"

namespace wortkern {
namespace {

using namespace tcf_layer;

std::size_t count_letters(std::string_view text) {
  return std::ranges::count_if(to_code_points(text), [](char32_t c) { return u_isalnum(static_cast<UChar32>(c)); });
}

/// With a space for each byte that XML cannot hold, so that all others keep their place.
std::string without_controls(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char byte) { return byte < ' ' && byte != '\n' && byte != '\t'; }, ' ');
  return text;
}

/// A batch as one text.
struct Layout {
  std::string text;
  std::vector<Batch> passages;  ///< sentences that follow each other in one document
  std::vector<std::uint32_t> passage_starts;
  std::vector<std::uint32_t> sentence_starts;
};

/// For each token, the last of `starts` that is not after it. One that is not spelled as in the text goes with the
/// token before it, or at the start of a sentence with the next that is.
std::vector<std::uint32_t> assign_tokens(const Annotation& annotation, const std::vector<std::uint32_t>& starts) {
  std::vector<std::uint32_t> places;
  std::uint32_t place = 0;
  const auto advance_to = [&](const Token& token) {
    while (token.offset != kNoOffset && place + 1 < starts.size() && starts[place + 1] <= token.offset) ++place;
  };
  for (const Sentence& sentence : annotation.sentences) {
    const std::span<const Token> tokens = annotation.tokens_of(sentence);
    const auto first = std::ranges::find_if(tokens, [](const Token& token) { return token.offset != kNoOffset; });
    if (first != tokens.end()) advance_to(*first);
    for (const Token& token : tokens) {
      advance_to(token);
      places.push_back(place);
    }
  }
  return places;
}

/// Cuts sentences where the place of their tokens changes, unless that would tear a tree or a contraction.
void cut_sentences(Annotation& annotation, const std::vector<std::uint32_t>& places) {
  std::vector<Sentence> pieces;
  for (Sentence sentence : annotation.sentences) {
    sentence.id = 0;
    const bool is_loose =
        sentence.phrases.empty() && sentence.contractions.empty() &&
        std::ranges::all_of(annotation.tokens_of(sentence), [](const Token& token) { return token.head == kNoHead; });
    for (std::uint32_t i = sentence.tokens.begin + 1; is_loose && i < sentence.tokens.end; ++i) {
      if (places[i] != places[i - 1]) pieces.push_back({.tokens = {std::exchange(sentence.tokens.begin, i), i}});
    }
    pieces.push_back(sentence);
  }
  annotation.sentences = std::move(pieces);
}

/// Whether the tokens have as many letters as the text, and most of their words stand in it.
bool spell_text(const Annotation& annotation, Span tokens, std::string_view text) {
  std::size_t letters = 0;
  std::size_t found_letters = 0;
  for (std::uint32_t i = tokens.begin; i < tokens.end; ++i) {
    const std::size_t count = count_letters(annotation.symbols[annotation.tokens[i].form]);
    letters += count;
    found_letters += annotation.tokens[i].offset == kNoOffset ? 0 : count;
  }
  const std::size_t wanted = count_letters(text);
  return letters >= wanted && 2 * found_letters >= wanted;
}

class TextExchange : public Exchange {
 public:
  TextExchange(Corpus& corpus, const Service& first)
      : corpus_(corpus), first_(first), documents_(documents_of_sentences(corpus)) {}

  Batch sentences() const override {
    Batch all(documents_.size());
    std::iota(all.begin(), all.end(), 0);
    return all;
  }

  std::string request(const Batch& batch) const override {
    std::string text = lay_out(batch).text;
    if (first_.input_type == kPlainTextType) return text;
    const Corpus sent{.documents = {{.text = std::move(text)}}, .language = corpus_.language};
    return tcf_text(sent, first_.takes_version_5 ? TcfVersion::k5 : TcfVersion::k04);
  }

  std::vector<Share> share_out(const Batch& batch, ServiceAnswer given, TcfLayers wanted) const override {
    const Layout layout = lay_out(batch);
    if ((wanted & kTags) != 0) drop_upos_without_tag(given.corpus.annotation, given.layers);
    const auto answer = std::make_shared<ServiceAnswer>(std::move(given));
    Annotation& theirs = answer->corpus.annotation;
    const bool has_sentences = (answer->layers & kSentences) != 0;
    find_offsets(theirs, theirs.sentences, layout.text);
    const std::vector<std::uint32_t> places = assign_tokens(theirs, layout.passage_starts);
    cut_sentences(theirs, has_sentences ? places : assign_tokens(theirs, layout.sentence_starts));

    std::vector<Share> shares;
    for (const Batch& passage : layout.passages) shares.push_back({passage});
    for (std::uint32_t i = 0; i < theirs.sentences.size(); ++i) {
      const Sentence& sentence = theirs.sentences[i];
      const std::uint32_t first = places[sentence.tokens.begin];
      const std::uint32_t last = places[sentence.tokens.end - 1];
      for (std::uint32_t k = first; first != last && k <= last; ++k) shares[k].is_entangled = true;
      Share& share = shares[first];
      share.found = covering(share.found, {i, i + 1});
      share.lacking |= lacking_layers(theirs, sentence, wanted);
      if (sentence.tokens.end > answer->tokens_in_sentences) share.lacking |= wanted & kSentences;
    }
    answer->corpus.documents.clear();
    for (std::size_t k = 0; k < shares.size(); ++k) {
      Share& share = shares[k];
      const std::size_t end = k + 1 < shares.size() ? layout.passage_starts[k + 1] : layout.text.size();
      const std::string_view text = std::string_view(layout.text).substr(0, end).substr(layout.passage_starts[k]);
      if (!share.is_entangled && !share.found.empty() &&
          spell_text(
              theirs,
              {theirs.sentences[share.found.begin].tokens.begin, theirs.sentences[share.found.end - 1].tokens.end},
              text)) {
        share.answer = answer;
        answer->corpus.documents.push_back({.sentences = share.found});
      } else {
        share.lacking = kTokens;
      }
    }
    return shares;
  }

  void merge(const std::vector<Share>& shares) override {
    Corpus own{.documents = {{}}, .annotation = std::exchange(corpus_.annotation, {})};
    corpus_.drop_annotation();
    Corpus all;
    for (const Share& share : shares) {
      const Corpus& from = share.answer ? share.answer->corpus : own;
      own.documents[0].sentences = {share.sentences.front(), share.sentences.back() + 1};
      const auto found = std::ranges::partition_point(
          from.documents, [&](const Document& d) { return share.answer && d.sentences.begin < share.found.begin; });
      append_corpus(copy_documents(from, std::array{static_cast<std::size_t>(found - from.documents.begin())}), all);
      Span& sentences = corpus_.documents[documents_[share.sentences[0]]].sentences;
      sentences = covering(sentences, all.documents.back().sentences);
    }
    corpus_.annotation = std::move(all.annotation);
    for (const Document& document : corpus_.documents)
      find_offsets(corpus_.annotation, corpus_.sentences_of(document), without_controls(document.text));
  }

 private:
  /// Up to the start of the next sentence, so that a document's sentences give all of its text.
  std::string_view text_of(std::uint32_t sentence) const {
    const Document& document = corpus_.documents[documents_[sentence]];
    const auto start = [&](std::uint32_t i) -> std::size_t {
      if (i == document.sentences.begin) return 0;
      if (i == document.sentences.end) return document.text.size();
      return corpus_.annotation.tokens[corpus_.annotation.sentences[i].tokens.begin].offset;
    };
    return std::string_view(document.text).substr(start(sentence), start(sentence + 1) - start(sentence));
  }

  Layout lay_out(const Batch& batch) const {
    Layout layout;
    for (const std::uint32_t i : batch) {
      if (layout.passages.empty() || layout.passages.back().back() + 1 != i || documents_[i - 1] != documents_[i]) {
        if (!layout.passages.empty()) layout.text += "\n\n";
        layout.passages.emplace_back();
        layout.passage_starts.push_back(static_cast<std::uint32_t>(layout.text.size()));
      }
      layout.passages.back().push_back(i);
      layout.sentence_starts.push_back(static_cast<std::uint32_t>(layout.text.size()));
      layout.text += text_of(i);
    }
    layout.text = without_controls(std::move(layout.text));
    return layout;
  }

  Corpus& corpus_;
  const Service& first_;
  std::vector<std::uint32_t> documents_;
};

}  // namespace

std::unique_ptr<Exchange> exchange_texts(Corpus& corpus, const Service& first) {
  return std::make_unique<TextExchange>(corpus, first);
}

}  // namespace wortkern
