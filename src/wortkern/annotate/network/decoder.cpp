#include "wortkern/annotate/network/decoder.hpp"

#include <algorithm>

#include "wortkern/annotate/network/spanning_tree.hpp"

namespace wortkern {

InternedLabels::InternedLabels(const NetworkDesign& design, Annotation& annotation) {
  const auto intern_tags = [&](const std::vector<std::string>& names, std::vector<Tag>& tags) {
    for (const std::string& name : names) tags.push_back(annotation.intern_tag(name));
  };
  intern_tags(design.upos, upos);
  intern_tags(design.xpos, xpos);
  intern_tags(design.relations, relations);
  intern_tags(design.entities, entities);
  for (const auto& choices : design.features) {
    std::vector<Symbol>& symbols = features.emplace_back();
    for (const std::string& choice : choices) symbols.push_back(annotation.symbols.intern(choice));
  }
}

NetworkDecoder::NetworkDecoder(const NetworkDesign& design, const float* head_weights) : scores_(design, head_weights) {
  for (const std::string& name : design.entities) {
    const auto beginning =
        name.starts_with("I-") ? std::ranges::find(design.entities, "B" + name.substr(1)) : design.entities.end();
    beginning_of_.push_back(
        beginning == design.entities.end() ? -1 : static_cast<std::int32_t>(beginning - design.entities.begin()));
  }
}

void NetworkDecoder::tag(View<const float> words, const InternedLabels& labels, bool keep, std::span<Token> tokens) {
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    Token& token = tokens[i];
    const float* scores = words[i] + scores_.layout.tags;
    std::size_t tag = arg_max(scores, labels.upos.size());
    if (!keep) token.upos = token.xpos = token.features = 0;
    // What is filled in should agree with what is there.
    const auto fits = [&](std::size_t t) {
      return (token.upos == 0 || token.upos == labels.upos[t]) && (token.xpos == 0 || token.xpos == labels.xpos[t]);
    };
    for (std::size_t other = 0; (token.upos != 0 || token.xpos != 0) && other < labels.upos.size(); ++other) {
      if (fits(other) && (!fits(tag) || scores[other] > scores[tag])) tag = other;
    }
    if (token.upos == 0) token.upos = labels.upos[tag];
    if (token.xpos == 0) token.xpos = labels.xpos[tag];
    const std::vector<Symbol>& choices = labels.features[tag];
    if (token.features == 0)
      token.features = choices[choices.size() == 1 ? 0 : arg_max(scores_.morph(words[i], tag), choices.size())];
  }
}

void NetworkDecoder::parse(View<const float> words, const InternedLabels& labels, std::span<Token> tokens) {
  const std::vector<std::int32_t> heads = best_tree(tokens.size(), scores_.arcs(tokens.size(), words));
  const View<float> relations = scores_.relations(heads, words);
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const bool is_root = heads[i] == static_cast<std::int32_t>(i);
    relations[i][0] = is_root ? 1e30F : -1e30F;
    tokens[i].head = is_root ? kRoot : heads[i];
    tokens[i].relation = labels.relations[arg_max(relations[i], labels.relations.size())];
  }
}

void NetworkDecoder::find_entities(View<const float> words, const InternedLabels& labels, std::span<Token> tokens) {
  const std::size_t count = labels.entities.size();
  const std::size_t width = padded_width(count);
  best_.assign((tokens.size() + 1) * width, -1e30F);
  best_[0] = 0;
  came_from_.resize(tokens.size() * count);
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const float* before = &best_[i * width];
    const std::size_t free_choice = arg_max(before, count);
    for (std::size_t label = 0; label < count; ++label) {
      const std::int32_t beginning = beginning_of_[label];
      const std::size_t from = beginning < 0 ? free_choice : (before[beginning] > before[label] ? beginning : label);
      came_from_[i * count + label] = from;
      best_[(i + 1) * width + label] = before[from] + words[i][scores_.layout.entities + label];
    }
  }
  std::size_t label = arg_max(&best_[tokens.size() * width], count);
  for (std::size_t i = tokens.size(); i-- > 0; label = came_from_[i * count + label])
    tokens[i].entity = labels.entities[label];
}

}  // namespace wortkern
