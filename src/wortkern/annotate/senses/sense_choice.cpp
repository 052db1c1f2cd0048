// Lesk's method (1986) on top of each sense's frequency: a sense gains for each lemma nearby that occurs in its gloss
// or in that of its hypernym, and more the fewer glosses have that lemma.
#include "wortkern/annotate/senses/sense_choice.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "wortkern/base/threads.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/corpus/lemma.hpp"
#include "wortkern/formats/conllu/fields.hpp"

namespace wortkern {
namespace {

constexpr std::size_t kWindow = 12;
using Senses = std::span<const WordNet::Sense>;

class Chooser {
 public:
  Chooser(const WordNet& net, const Annotation& annotation)
      : net_(net), annotation_(annotation), frequencies_(net.words.size()) {
    for (const Symbol clue : net.clues) ++frequencies_[clue];
  }

  void choose(std::span<const Token> tokens, std::uint32_t* synsets) const {
    std::vector<std::string> lemmas(tokens.size());
    std::vector<Symbol> context(tokens.size());
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      if (!word_class_of(annotation_, tokens[i])) continue;
      lemmas[i] =
          fold_case(tokens[i].lemma != 0 ? whole_lemma(annotation_, tokens[i]) : annotation_.symbols[tokens[i].form]);
      context[i] = net_.words.find(lemmas[i]);
    }
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      const Senses senses = lemmas[i].empty() ? Senses() : look_up(tokens, lemmas, i);
      if (senses.empty()) continue;
      const std::size_t first = i - std::min(i, kWindow);
      synsets[i] = likeliest(
          senses, std::span(context).subspan(first, std::min(i + kWindow + 1, tokens.size()) - first), context[i]);
    }
  }

 private:
  /// A compound such as "ice cream" comes first, and a tag that may be wrong gives way last.
  Senses look_up(std::span<const Token> tokens, const std::vector<std::string>& lemmas, std::size_t i) const {
    using enum SenseClass;
    const SenseClass own = *word_class_of(annotation_, tokens[i]);
    const std::string form = fold_case(annotation_.symbols[tokens[i].form]);
    Senses senses;
    const auto finds = [&](std::string_view word, SenseClass word_class) {
      return !(senses = net_.senses_of(word, word_class)).empty();
    };
    if (own == kNoun && i > 0 && word_class_of(annotation_, tokens[i - 1]) == kNoun &&
        finds(lemmas[i - 1] + ' ' + lemmas[i], kNoun))
      return senses;
    if (annotation_.tags[tokens[i].relation] == "amod" && finds(form, kAdjective)) return senses;
    for (const SenseClass word_class : {own, kNoun, kAdjective, kVerb}) {
      if (finds(lemmas[i], word_class) || finds(form, word_class)) break;
    }
    return senses;
  }

  double support(std::uint32_t synset, std::span<const Symbol> context, Symbol own) const {
    const auto has = [&](std::uint32_t each, Symbol word) {
      return each != WordNet::kNone && std::ranges::count(net_.clues_of(each), word) > 0;
    };
    double factor = 1;
    for (const Symbol word : context) {
      if (word == 0 || word == own || !(has(synset, word) || has(net_.synsets[synset].parent, word))) continue;
      factor *= std::max(1.0, std::log(static_cast<double>(net_.synsets.size() + 10) / frequencies_[word]));
    }
    return factor;
  }

  std::uint32_t likeliest(Senses senses, std::span<const Symbol> context, Symbol own) const {
    if (senses.size() == 1) return senses[0].synset;
    std::vector<double> weights;
    for (const WordNet::Sense& sense : senses)
      weights.push_back((sense.uses + 2 / std::pow(weights.size() + 1, 1.5)) * support(sense.synset, context, own));
    return senses[std::ranges::max_element(weights) - weights.begin()].synset;
  }

  const WordNet& net_;
  const Annotation& annotation_;
  std::vector<std::uint32_t> frequencies_;  ///< of each word among all clues
};

}  // namespace

std::optional<SenseClass> word_class_of(const Annotation& annotation, const Token& token) {
  const std::string_view tag = annotation.tags[token.upos != 0 ? token.upos : token.xpos];
  if (tag == "NOUN" || tag == "NN" || tag == "NNS") return SenseClass::kNoun;
  if (tag == "VERB" || tag.starts_with("VV") || tag.starts_with("VB")) return SenseClass::kVerb;
  if (tag.starts_with("ADJ") || tag.starts_with("JJ")) return SenseClass::kAdjective;
  return std::nullopt;
}

std::vector<std::uint32_t> choose_senses(const WordNet& net, const Annotation& annotation) {
  std::vector synsets(annotation.tokens.size(), WordNet::kNone);
  const Chooser chooser(net, annotation);
  parallel_ranges(annotation.sentences.size(), 64, [&](std::size_t begin, std::size_t end) {
    for (const Sentence& sentence : std::span(annotation.sentences).subspan(begin, end - begin))
      chooser.choose(annotation.tokens_of(sentence), synsets.data() + sentence.tokens.begin);
  });
  return synsets;
}

void add_senses(const WordNet& net, Annotation& annotation) {
  const std::vector<std::uint32_t> synsets = choose_senses(net, annotation);
  for (std::size_t i = 0; i < synsets.size(); ++i) {
    Symbol& misc = annotation.tokens[i].misc;
    const std::string_view field = synsets[i] == WordNet::kNone ? "" : net.words[net.synsets[synsets[i]].field];
    if (field != misc_value(annotation.symbols[misc], kSenseKey))
      misc = annotation.symbols.intern(with_misc_value(annotation.symbols[misc], kSenseKey, field));
  }
}

}  // namespace wortkern
