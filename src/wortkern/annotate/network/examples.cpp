#include "wortkern/annotate/network/examples.hpp"

#include <algorithm>
#include <map>
#include <string>
#include <unordered_map>
#include <utility>

#include "wortkern/annotate/network/packed_batch.hpp"
#include "wortkern/annotate/network/word_features.hpp"
#include "wortkern/base/error.hpp"

namespace wortkern {
namespace {

/// Keeps a model under 15 MB.
constexpr std::size_t kMostFeatures = 100'000;
constexpr std::size_t kMostLabels = 10'000;

using TagPair = std::pair<std::string_view, std::string_view>;
using Counts = std::map<std::string_view, std::size_t>;

TagPair tags_of(const Annotation& annotation, const Token& token) {
  return {annotation.tags[token.upos], annotation.tags[token.xpos]};
}

template <class Field>
bool has(const Annotation& annotation, Field field) {
  return std::ranges::any_of(annotation.tokens, [&](const Token& token) { return token.*field != 0; });
}

/// The most frequent first. It stays however rare it is.
std::vector<std::string> frequent(const Counts& counts, std::size_t least) {
  std::vector<std::string> labels;
  for (const auto& entry : counts) labels.emplace_back(entry.first);
  std::ranges::stable_sort(labels, std::greater(), [&](const std::string& label) { return counts.at(label); });
  while (labels.size() > kMostLabels || (labels.size() > 1 && counts.at(labels.back()) < least)) labels.pop_back();
  return labels;
}

std::int16_t number_of(const std::vector<std::string>& labels, std::string_view label) {
  const auto place = std::ranges::find(labels, label);
  return static_cast<std::int16_t>(place == labels.end() ? -1 : place - labels.begin());
}

void choose_labels(std::span<const Corpus> corpora, NetworkDesign& design) {
  std::map<TagPair, Counts> features;
  Counts roots;
  Counts relations;
  Counts entities;
  std::size_t total = 0;
  bool any_upos = false;
  bool any_xpos = false;
  for (const Corpus& corpus : corpora) {
    const Annotation& annotation = corpus.annotation;
    total += annotation.tokens.size();
    any_upos = any_upos || has(annotation, &Token::upos);
    any_xpos = any_xpos || has(annotation, &Token::xpos);
    if (design.tagset.empty()) design.tagset = annotation.tagset;
    for (const Token& token : annotation.tokens) {
      if (token.upos != 0 || token.xpos != 0)
        ++features[tags_of(annotation, token)][annotation.symbols[token.features]];
      if (token.head != kNoHead) ++(token.head == kRoot ? roots : relations)[annotation.tags[token.relation]];
      if (token.entity != 0) ++entities[annotation.tags[token.entity]];
    }
  }
  const std::size_t least = 1 + total / 250'000;  // rarer labels are mostly slips
  for (const auto& [tags, counts] : features) {
    std::size_t count = 0;
    for (const auto& entry : counts) count += entry.second;
    if (count < least || (any_upos && tags.first.empty()) || (any_xpos && tags.second.empty())) continue;
    design.upos.emplace_back(tags.first);
    design.xpos.emplace_back(tags.second);
    design.features.push_back(frequent(counts, least));
  }
  if (features.size() > kMostLabels) throw InputError("there are more than 10,000 tags; are the columns in order?");
  if (!roots.empty() && !relations.empty()) {
    design.relations = frequent(relations, least);
    design.relations.insert(design.relations.begin(), frequent(roots, 1).front());
  }
  entities.erase("O");
  design.entities = frequent(entities, 1);
  if (!entities.empty()) design.entities.insert(design.entities.begin(), "O");
}

/// Affixes that few words share say no more than those words do.
void choose_vocabulary(const SymbolTable& forms, std::vector<Examples::Type>& types, NetworkDesign& design) {
  struct Use {
    std::size_t tokens = 0;
    std::size_t types = 0;
  };
  constexpr std::size_t kLeastTypes = 3;
  std::unordered_map<std::uint32_t, Use> uses;
  for (Symbol type = 0; type < types.size(); ++type) {
    types[type].rows = word_features(forms[type]);
    for (std::size_t i = 0; i < types[type].rows.size(); ++i) {
      Use& use = uses[types[type].rows[i]];
      use.tokens += types[type].count;
      use.types += i < kWholeWordFeatures ? kLeastTypes : 1;
    }
  }
  std::vector<std::pair<std::size_t, std::uint32_t>> ranked;
  for (const auto& [feature, use] : uses) {
    if (feature != 0 && use.types >= kLeastTypes) ranked.emplace_back(use.tokens, feature);
  }
  std::ranges::sort(ranked, std::greater());
  ranked.resize(std::min(ranked.size(), kMostFeatures));
  for (const auto& entry : ranked) design.vocabulary.push_back(entry.second);
  std::ranges::sort(design.vocabulary);
  for (Examples::Type& type : types) {
    const std::vector<std::uint32_t> features = std::exchange(type.rows, {});
    for (std::size_t i = 0; i < features.size(); ++i) {
      if (const std::int32_t row = design.row_of(features[i]); row >= 0) type.rows.push_back(row);
      if (i < kWholeWordFeatures) type.whole_word_rows = type.rows.size();
    }
  }
}

class Collector {
 public:
  Collector(Examples& examples, const NetworkDesign& design) : examples_(examples), design_(design) {}

  void add(const Annotation& annotation) {
    const bool has_entities = has(annotation, &Token::entity);
    const bool has_features = has(annotation, &Token::features);
    const bool entities_alone = !has(annotation, &Token::upos) && !has(annotation, &Token::xpos);
    for (const Sentence& sentence : annotation.sentences) {
      const auto tokens = annotation.tokens_of(sentence);
      const Span words = place(annotation, tokens, entities_alone);
      for (std::size_t i = 0; i < tokens.size(); ++i) {
        Examples::Word& word = examples_.words[words.begin + i];
        if (has_entities) {
          word.entity =
              tokens[i].entity == 0 ? std::int16_t{0} : number_of(design_.entities, annotation.tags[tokens[i].entity]);
          word.sets_convention = entities_alone;
        }
        if (!entities_alone) label_tags(annotation, tokens[i], has_features, word);
      }
    }
  }

  SymbolTable forms;

 private:
  /// A sentence of entities alone joins an earlier one with the same words.
  Span place(const Annotation& annotation, std::span<const Token> tokens, bool entities_alone) {
    std::u32string types;
    for (const Token& token : tokens) types += forms.intern(annotation.symbols[token.form]);
    if (const auto earlier = unmatched_.find(types); entities_alone && earlier != unmatched_.end()) {
      return unmatched_.extract(earlier).mapped();
    }
    const auto first = static_cast<std::uint32_t>(examples_.words.size());
    const Span words{first, static_cast<std::uint32_t>(first + tokens.size())};
    examples_.types.resize(forms.size());
    for (const char32_t type : types) {
      examples_.words.push_back({type});
      ++examples_.types[type].count;
    }
    const std::size_t first_piece = examples_.pieces.size();
    append_pieces(words, examples_.pieces);
    for (const Span piece : std::span(examples_.pieces).subspan(first_piece))
      label_arcs(annotation, tokens, first, piece);
    if (!entities_alone) unmatched_.emplace(std::move(types), words);
    return words;
  }

  void label_arcs(const Annotation& annotation, std::span<const Token> tokens, std::uint32_t first, Span piece) {
    for (std::uint32_t i = piece.begin; i < piece.end && !design_.relations.empty(); ++i) {
      const Token& token = tokens[i - first];
      const std::uint32_t head = token.head == kRoot ? i : first + token.head;
      if (token.head == kNoHead || head < piece.begin || head >= piece.end) continue;
      examples_.words[i].head = static_cast<std::int16_t>(head - piece.begin);
      if (head != i) examples_.words[i].relation = number_of(design_.relations, annotation.tags[token.relation]);
    }
  }

  void label_tags(const Annotation& annotation, const Token& token, bool has_features, Examples::Word& word) {
    const TagPair tags = tags_of(annotation, token);
    const auto [entry, is_new] = tag_set_of_.try_emplace(tags, examples_.tag_sets.size());
    if (is_new) examples_.tag_sets.push_back(matching_tags(tags));
    const std::vector<std::uint32_t>& set = examples_.tag_sets[entry->second];
    if (!set.empty()) word.tags = entry->second;
    if (set.size() == 1 && has_features)
      word.features = number_of(design_.features[set[0]], annotation.symbols[token.features]);
  }

  std::vector<std::uint32_t> matching_tags(TagPair tags) const {
    std::vector<std::uint32_t> set;
    for (std::uint32_t i = 0; i < design_.upos.size(); ++i) {
      if (TagPair(design_.upos[i], design_.xpos[i]) == tags) return {i};
      if (tags.second.empty() ? !tags.first.empty() && design_.upos[i] == tags.first : design_.xpos[i] == tags.second)
        set.push_back(i);
    }
    return set;
  }

  Examples& examples_;
  const NetworkDesign& design_;
  std::unordered_multimap<std::u32string, Span> unmatched_;
  std::map<TagPair, std::int16_t> tag_set_of_;
};

}  // namespace

Examples::Examples(std::span<const Corpus> corpora, NetworkDesign& design) {
  choose_labels(corpora, design);
  if (design.upos.empty() && design.relations.empty() && design.entities.empty()) {
    throw InputError("the files have no tags, dependencies or entities to learn from");
  }
  Collector collector(*this, design);
  for (const Corpus& corpus : corpora) collector.add(corpus.annotation);
  choose_vocabulary(collector.forms, types, design);
}

}  // namespace wortkern
