#include "wortkern/annotate/phrases/phrase_parser.hpp"

#include <algorithm>
#include <unordered_map>
#include <vector>

#include "wortkern/annotate/phrases/spine_model.hpp"
#include "wortkern/annotate/phrases/tiger_rules.hpp"
#include "wortkern/annotate/stable_hash.hpp"
#include "wortkern/corpus/tree.hpp"
#include "wortkern/formats/conllu/fields.hpp"
#include "wortkern/formats/conllu/tree_comment.hpp"
#include "wortkern/formats/text_file.hpp"

namespace wortkern {
namespace {

enum class Method : std::uint8_t { kNone, kLearned, kTigerRules };

bool has_heads(std::span<const Token> tokens) {
  return std::ranges::any_of(tokens, [](const Token& token) { return token.head != kNoHead; });
}

std::uint64_t hash_words(const Annotation& annotation, const Sentence& sentence) {
  std::uint64_t hash = 0;
  for (const Token& token : annotation.tokens_of(sentence)) hash = mix(hash, hash_text(annotation.symbols[token.form]));
  return hash;
}

/// `parse` gives the nodes over some tokens, in any order.
template <class Parse>
void fill_phrases(Annotation& annotation, Fill fill, const Parse& parse) {
  std::vector<Phrase> all;
  all.reserve(2 * annotation.tokens.size());
  for (Sentence& sentence : annotation.sentences) {
    const auto begin = static_cast<std::uint32_t>(all.size());
    const std::span<const Token> tokens = annotation.tokens_of(sentence);
    if (should_fill(fill, sentence.phrases.empty()) && has_heads(tokens)) {
      std::vector<Phrase> nodes = parse(tokens);
      order_phrases(nodes);
      all.insert(all.end(), nodes.begin(), nodes.end());
      drop_tree_comments(annotation, sentence);
    } else {
      const std::span<const Phrase> given = annotation.phrases_of(sentence);
      all.insert(all.end(), given.begin(), given.end());
    }
    sentence.phrases = {begin, static_cast<std::uint32_t>(all.size())};
  }
  annotation.phrases = std::move(all);
}

void fill_learned_phrases(Annotation& annotation, Fill fill, const SpineModel& model) {
  const std::vector<std::uint32_t> tag_hashes = hash_tags(annotation);
  std::vector<Tag> categories;
  for (const std::string& name : model.categories()) categories.push_back(annotation.intern_tag(name));
  const Tag root_category = annotation.intern_tag(model.root());
  SpineBuilder builder;
  fill_phrases(annotation, fill, [&](std::span<const Token> tokens) {
    builder.start(annotation, tokens, tag_hashes);
    model.build(builder);
    const auto root = static_cast<std::int32_t>(builder.nodes().size());
    std::vector<Phrase> nodes(root + 1, {.category = root_category});
    for (std::int32_t i = 0; i < root; ++i) {
      const auto [parent, opened_by] = builder.nodes()[i];
      nodes[i].parent = parent == kRoot ? root : parent;
      if (opened_by >= kOpen) {
        nodes[i].category = categories[opened_by - kOpen];
      } else {
        nodes[i].token = i;
        nodes[i].category = tokens[i].xpos != 0 ? tokens[i].xpos : tokens[i].upos;
      }
    }
    return nodes;
  });
}

}  // namespace

PhraseParser::PhraseParser(BinaryReader& reader) {
  Method method{};
  reader.read(method);
  reader.require(method <= Method::kTigerRules);
  uses_tiger_rules_ = method == Method::kTigerRules;
  if (method == Method::kLearned) model_ = std::make_shared<SpineModel>(reader);
}

void PhraseParser::save(BinaryWriter& writer) const {
  writer.write(model_ ? Method::kLearned : (uses_tiger_rules_ ? Method::kTigerRules : Method::kNone));
  if (model_) model_->save(writer);
}

PhraseParser PhraseParser::train(std::span<const Corpus> treebanks, std::span<const Corpus> phrase_trees) {
  PhraseParser result;
  std::vector<PhraseExample> examples;
  std::unordered_map<std::uint64_t, PhraseExample> by_words;
  for (const Corpus& treebank : treebanks) {
    const Annotation& annotation = treebank.annotation;
    for (const Sentence& sentence : annotation.sentences) {
      const PhraseExample example{&annotation, annotation.tokens_of(sentence), &annotation.tags,
                                  annotation.phrases_of(sentence)};
      if (!has_heads(example.tokens)) {
        result.unmatched_ += example.phrases.empty() ? 0 : 1;
        continue;
      }
      if (!example.phrases.empty()) examples.push_back(example);
      if (!phrase_trees.empty()) by_words.emplace(hash_words(annotation, sentence), example);
    }
  }
  for (const Corpus& trees : phrase_trees) {
    for (const Sentence& sentence : trees.annotation.sentences) {
      if (sentence.phrases.empty()) continue;
      const auto found = by_words.find(hash_words(trees.annotation, sentence));
      if (found == by_words.end() || found->second.tokens.size() != sentence.tokens.size()) {
        ++result.unmatched_;
      } else {
        examples.push_back({found->second.annotation, found->second.tokens, &trees.annotation.tags,
                            trees.annotation.phrases_of(sentence)});
      }
    }
  }
  result.matched_ = examples.size();
  if (!examples.empty()) result.model_ = std::make_shared<SpineModel>(examples);
  return result;
}

PhraseParser PhraseParser::tiger_rules() {
  PhraseParser result;
  result.uses_tiger_rules_ = true;
  return result;
}

void PhraseParser::annotate(Annotation& annotation, Fill fill) const {
  if (empty() || fill == Fill::kNothing) return;
  if (model_) {
    fill_learned_phrases(annotation, fill, *model_);
  } else {
    TigerRules rules(annotation);
    fill_phrases(annotation, fill, [&](std::span<const Token> tokens) { return rules.project(tokens); });
  }
}

}  // namespace wortkern
