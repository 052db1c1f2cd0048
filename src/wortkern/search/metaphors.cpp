#include "wortkern/search/metaphors.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "wortkern/annotate/senses/sense_choice.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/corpus/excerpt.hpp"
#include "wortkern/corpus/language.hpp"
#include "wortkern/corpus/sentence.hpp"
#include "wortkern/formats/text_file.hpp"
#include "wortkern/kernels/layer_annotation.hpp"
#include "wortkern/kernels/layer_labels.hpp"
#include "wortkern/search/field_distance.hpp"

namespace wortkern {
namespace {

constexpr std::uint32_t kNone = WordNet::kNone;

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, word) > 0;
}

/// Tokens of a sentence.
struct Pair {
  std::size_t topic;
  std::size_t image;
  bool is_statement;
};

/// In Universal Dependencies the predicate heads the subject and the copula; in TIGER the copula heads both.
std::vector<Pair> find_pairs(const Annotation& annotation, std::span<const Token> tokens) {
  const auto relation = [&](std::size_t i) { return annotation.tags[tokens[i].relation]; };
  const auto is_a = [&](std::size_t i, SenseClass word_class) {
    return word_class_of(annotation, tokens[i]) == word_class;
  };
  std::vector<std::size_t> predicates(tokens.size(), kNone);  // by the head of the clause
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].head >= 0 && is_one_of(relation(i), {"cop", "pd"}))
      predicates[tokens[i].head] = relation(i) == "cop" ? tokens[i].head : i;
  }
  for (std::size_t i = 0; i < tokens.size(); ++i) {  // "he is in the garden"
    if (tokens[i].head >= 0 && relation(i) == "case") predicates[tokens[i].head] = kNone;
  }
  std::vector<Pair> pairs;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].head < 0) continue;
    const std::size_t head = tokens[i].head;
    if (is_one_of(relation(i), {"nsubj", "sb"}) && predicates[head] != kNone &&
        is_a(predicates[head], SenseClass::kNoun)) {
      pairs.push_back({i, predicates[head], true});
    } else if (is_a(head, SenseClass::kNoun) &&
               (relation(i) == "amod" || (relation(i) == "nk" && is_a(i, SenseClass::kAdjective)))) {
      pairs.push_back({head, i, false});
    }
  }
  return pairs;
}

bool stands_for_a_person(const Annotation& annotation, const Token& token) {
  return annotation.tags[token.entity].ends_with("PER") ||
         is_one_of(fold_case(annotation.symbols[token.form]), {"i", "you", "he", "she", "we", "ich", "du", "wir"});
}

/// Any word for a person will do, so that no language's needs to be known.
std::uint32_t some_person(const WordNet& net) {
  const Symbol field = net.words.find("noun.person");
  const auto found = std::ranges::find(net.synsets, field, &WordNet::Synset::field);
  return found == net.synsets.end() ? kNone : found - net.synsets.begin();
}

bool is_dead(const DeadMetaphors& dead, const Annotation& annotation, const Token& topic, const Token& image) {
  for (const Symbol own : {image.form, image.lemma}) {
    const std::string word = fold_case(annotation.symbols[own]);
    for (const Symbol other : {topic.form, topic.lemma}) {
      const std::string noun = fold_case(annotation.symbols[other]);
      if (dead.contains(word) || dead.contains(word + ' ' + noun) || dead.contains(noun + ' ' + word)) return true;
    }
  }
  return false;
}

}  // namespace

DeadMetaphors read_dead_metaphors(const std::string& path, const std::string& encoding) {
  DeadMetaphors dead;
  const std::string text = fold_case(read_text(path, encoding));
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = trim(take_until(rest, '\n'));
    std::vector<std::string_view> words;
    for (std::string_view left = line; !left.empty();) {
      const std::size_t end = std::min(left.find_first_of(" \t,;.\""), left.size());
      const std::string_view word = trim(left.substr(0, end));
      if (!is_one_of(word, {"", "a", "an", "the", "der", "die", "das", "ein", "eine"})) words.push_back(word);
      left.remove_prefix(std::min(end + 1, left.size()));
    }
    if (words.empty() || line.starts_with('#')) continue;
    dead.insert(words.size() == 1 ? std::string(words[0]) : fmt::format("{} {}", words.front(), words.back()));
  }
  return dead;
}

ResultTable find_metaphors(Corpus& corpus, const Matching& matching, const DeadMetaphors& dead,
                           std::vector<std::string>& notes) {
  const std::string language = annotate_for_layers({&corpus}, {Layer::kTreeLemmas, Layer::kEntities}, matching, notes);
  const WordNet net = WordNet::read(matching.wordnet, language.empty() ? guess_language(corpus) : language);
  require_layer(Layer::kTreeRelations, corpus);
  const Annotation& annotation = corpus.annotation;
  const std::vector<std::uint32_t> synsets = choose_senses(net, annotation);
  const std::uint32_t person = some_person(net);
  const auto field = [&](std::uint32_t synset) { return std::string(net.words[net.synsets[synset].field]); };
  ResultTable table{{{"id"},
                     {"label"},
                     {"distance", true},
                     {"kind"},
                     {"topic"},
                     {"image"},
                     {"topic_field"},
                     {"image_field"},
                     {"sentence"}}};
  for (const Document& document : corpus.documents) {
    for (const Sentence& sentence : corpus.sentences_of(document)) {
      const auto tokens = annotation.tokens_of(sentence);
      for (const auto [topic, image, is_statement] : find_pairs(annotation, tokens)) {
        const std::uint32_t first =
            stands_for_a_person(annotation, tokens[topic]) ? person : synsets[sentence.tokens.begin + topic];
        const std::uint32_t second = synsets[sentence.tokens.begin + image];
        if (first == kNone || second == kNone || is_dead(dead, annotation, tokens[topic], tokens[image])) continue;
        if (!is_statement && !field(second).starts_with("adj.")) continue;
        table.rows.push_back({document.id, document.label, fmt::format("{:.3f}", field_distance(net, first, second)),
                              is_statement ? "X is a Y" : "adjective",
                              std::string(annotation.symbols[tokens[topic].form]),
                              std::string(annotation.symbols[tokens[image].form]), field(first), field(second),
                              excerpt(sentence_text(annotation, sentence, document.text), 1000)});
      }
    }
  }
  std::ranges::stable_sort(table.rows, std::greater(), [](const auto& row) -> const std::string& { return row[2]; });
  return table;
}

}  // namespace wortkern
