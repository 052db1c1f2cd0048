// The measures of Zeman et al. 2018, "CoNLL 2018 Shared Task: Multilingual Parsing from Raw Text to Universal
// Dependencies".
#include "wortkern/annotate/scoring/score.hpp"
#include "wortkern/base/word_set.hpp"

#include <algorithm>
#include <functional>
#include <string_view>

#include "wortkern/annotate/scoring/span_scores.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/formats/text_file.hpp"

namespace wortkern {
namespace {

constexpr std::string_view kContentRelations =
    " acl advcl advmod amod appos ccomp compound conj csubj dep discourse dislocated expl fixed flat goeswith iobj "
    "list "
    "nmod nsubj nummod obj obl orphan parataxis reparandum root vocative xcomp ";
constexpr std::string_view kFunctionRelations = " aux case cc clf cop det mark ";
constexpr std::string_view kUniversalFeatures =
    " Abbr Animacy Aspect Case Definite Degree Evident Foreign Gender Mood NumType Number Person Polarity Polite Poss "
    "PronType Reflex Tense VerbForm Voice ";

/// A word as it is compared.
struct Word {
  std::string_view upos;
  std::string_view xpos;
  std::string_view lemma;
  std::string_view relation;               ///< without its subtype
  std::vector<std::string_view> features;  ///< the universal ones, sorted
  std::vector<std::size_t> function_words;
  std::int64_t head = kNoHead;
  bool is_content = false;
  bool is_punctuation = false;
};

std::vector<Word> words_of(const ScoredText& side) {
  const Annotation& annotation = side.annotation();
  std::vector<Word> words(annotation.tokens.size());
  for (std::size_t i = 0; i < words.size(); ++i) {
    const Token& token = annotation.tokens[i];
    Word& word = words[i];
    word.upos = annotation.tags[token.upos];
    word.xpos = annotation.tags[token.xpos];
    word.lemma = annotation.symbols[token.lemma];
    std::string_view relation = annotation.tags[token.relation];
    word.relation = take_until(relation, ':');
    for (std::string_view rest = annotation.symbols[token.features]; !rest.empty();) {
      const std::string_view feature = take_until(rest, '|');
      if (is_among(feature.substr(0, feature.find('=')), kUniversalFeatures)) word.features.push_back(feature);
    }
    std::sort(word.features.begin(), word.features.end());
    word.head = side.words[i].head;
    word.is_content = is_among(word.relation, kContentRelations);
    word.is_punctuation = is_punctuation(annotation, token);
    if (word.head >= 0 && is_among(word.relation, kFunctionRelations)) words[word.head].function_words.push_back(i);
  }
  return words;
}

class WordScorer {
 public:
  using Test = std::function<bool(const Word& gold, const Word& system)>;

  WordScorer(const ScoredText& gold, const ScoredText& system)
      : gold_(words_of(gold)), system_(words_of(system)), partners_(align_words(gold, system)) {
    // So that one wrong tag does not cost an attachment as well.
    for (std::size_t i = 0; i < system_.size(); ++i) {
      if (partners_[i] != kUnaligned) system_[i].is_punctuation = gold_[partners_[i]].is_punctuation;
    }
  }

  void add_scores(std::vector<Score>& scores) const {
    const Test upos = [](const Word& g, const Word& s) { return g.upos == s.upos; };
    const Test xpos = [](const Word& g, const Word& s) { return g.xpos == s.xpos; };
    const Test features = [](const Word& g, const Word& s) { return g.features == s.features; };
    const Test lemma = [](const Word& g, const Word& s) {
      return g.lemma.empty() || g.lemma == "_" || g.lemma == s.lemma;
    };
    const Test relation = [](const Word& g, const Word& s) { return g.relation == s.relation; };
    const Test head = [&](const Word& g, const Word& s) { return g.head == (s.head < 0 ? s.head : partners_[s.head]); };
    const Test function_words = [&](const Word& g, const Word& s) {
      return std::ranges::equal(g.function_words, s.function_words, [&](std::size_t i, std::size_t j) {
        return std::cmp_equal(i, partners_[j]) && passes({relation, upos, features}, gold_[i], system_[j]);
      });
    };
    const Filter content = [](const Word& word) { return word.is_content; };
    const Filter no_punctuation = [](const Word& word) { return !word.is_punctuation; };

    const auto count = [&](Filter filter) { return static_cast<std::size_t>(std::ranges::count_if(gold_, filter)); };
    const bool has_upos = count([](const Word& word) { return !word.upos.empty(); }) > 0;
    const bool has_xpos = count([](const Word& word) { return !word.xpos.empty(); }) > 0;
    const bool has_features = count([](const Word& word) { return !word.features.empty(); }) > 0;
    const bool has_lemmas = count([](const Word& word) { return !word.lemma.empty(); }) > 0;
    const bool has_heads = count([](const Word& word) { return word.head != kNoHead; }) > 0;
    const bool has_relations = has_heads && count([](const Word& word) { return !word.relation.empty(); }) > 0;
    // Other schemes share little more than "root" with Universal Dependencies.
    const bool is_universal = has_relations && 3 * count(content) > count(no_punctuation);

    scores.push_back(score("Words", {}));
    if (has_upos) scores.push_back(score("UPOS", {upos}));
    if (has_xpos) scores.push_back(score("XPOS", {xpos}));
    if (has_features) scores.push_back(score("UFeats", {features}));
    if (has_upos && has_features) scores.push_back(score("AllTags", {upos, xpos, features}));
    if (has_lemmas) scores.push_back(score("Lemmas", {lemma}));
    if (has_heads) scores.push_back(score("UAS", {head}));
    if (has_relations) scores.push_back(score("LAS", {head, relation}));
    if (is_universal) scores.push_back(score("CLAS", {head, relation}, content));
    if (is_universal && has_upos)
      scores.push_back(score("MLAS", {head, relation, upos, features, function_words}, content));
    if (is_universal && has_lemmas) scores.push_back(score("BLEX", {head, relation, lemma}, content));
    if (has_heads) scores.push_back(score("UAS without punctuation", {head}, no_punctuation));
    if (has_relations) scores.push_back(score("LAS without punctuation", {head, relation}, no_punctuation));
  }

 private:
  using Filter = bool (*)(const Word&);
  using Tests = std::initializer_list<std::reference_wrapper<const Test>>;

  static bool passes(Tests tests, const Word& gold, const Word& system) {
    return std::ranges::all_of(tests, [&](const Test& test) { return test(gold, system); });
  }

  Score score(
      std::string name, Tests tests, Filter counts = [](const Word&) { return true; }) const {
    Score result{std::move(name), static_cast<std::size_t>(std::ranges::count_if(gold_, counts)),
                 static_cast<std::size_t>(std::ranges::count_if(system_, counts))};
    for (std::size_t i = 0; i < system_.size(); ++i) {
      if (partners_[i] == kUnaligned) continue;
      if (const Word& gold = gold_[partners_[i]]; counts(gold) && passes(tests, gold, system_[i])) ++result.correct;
    }
    return result;
  }

  std::vector<Word> gold_;
  std::vector<Word> system_;
  std::vector<std::int64_t> partners_;
};

}  // namespace

std::vector<Score> score_annotation(const Corpus& gold, const Corpus& system) {
  for (const Corpus* corpus : {&gold, &system}) {
    if (corpus->annotation.tokens.empty())
      throw InputError(corpus->source, 0, "has no tokens to score; give an annotated file, such as CoNLL-U");
  }
  const ScoredText expected(gold, false);
  // Other formats than CoNLL-U have no contractions, and mostly list their words.
  const bool lists_words = gold.annotation.contractions.empty() && !gold.annotation.sentences.front().from_conllu;
  ScoredText found(system, lists_words);
  if (lists_words && found.text != expected.text) {
    if (ScoredText written(system, false); written.text == expected.text) found = std::move(written);
  }
  require_same_text(expected, found);
  std::vector<Score> scores{score_spans("Tokens", expected.tokens, found.tokens),
                            score_spans("Sentences", expected.sentences, found.sentences)};
  WordScorer(expected, found).add_scores(scores);
  add_entity_scores(expected, found, scores);
  add_phrase_score(expected, found, scores);
  return scores;
}

}  // namespace wortkern
