#include "wortkern/taggers/tagger_model.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/model_file.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/corpus/stored_symbols.hpp"

namespace wortkern {
namespace {

constexpr ModelKind kKind{"tagger", 1};

/// An annotation as a TagText, with the strings that this refers to.
struct OwnedText {
  OwnedText(const Annotation& annotation, const OutsideMembers& outside) : forms(annotation.symbols.size()) {
    for (const Token& token : annotation.tokens) {
      if (forms[token.form].empty()) forms[token.form] = to_nfc(annotation.symbols[token.form]);
      text.words.emplace_back(forms[token.form]);
    }
    text.tags.resize(text.words.size());
    for (const Sentence& sentence : annotation.sentences) {
      if (sentence.tokens.end > text.starts.back()) text.starts.push_back(sentence.tokens.end);
    }
    for (const auto& member : outside) hints.push_back(member->hints(annotation));
    for (const std::vector<std::string>& own : hints) text.hints.emplace_back(own.begin(), own.end());
  }

  std::vector<std::string> forms;
  std::vector<std::vector<std::string>> hints;
  TagText text;
};

}  // namespace

TaggerModel::TaggerModel(const Corpus& corpus, TagColumn column, TaggerOptions options, OutsideMembers outside,
                         const std::function<bool(std::size_t)>& is_wanted)
    : column_(column), options_(std::move(options)), outside_(std::move(outside)) {
  const Annotation& annotation = corpus.annotation;
  OwnedText all(annotation, outside_);
  std::ranges::transform(annotation.tokens, all.text.tags.begin(), column);
  std::vector<bool> is_used(annotation.tokens.size());
  for (std::size_t s = 0; s < annotation.sentences.size(); ++s) {
    const auto tokens = annotation.tokens_of(annotation.sentences[s]);
    if (!tokens.empty())
      is_used[annotation.sentences[s].tokens.begin] = is_wanted(s) && std::ranges::count(tokens, 0, column) == 0;
  }
  TagText text = all.text.some([&](std::size_t s) { return is_used[all.text.starts[s]]; });
  if (text.words.empty())
    throw InputError(corpus.source, 0, "no sentence has a tag on each word; --column names xpos or upos");
  for (Tag& tag : text.tags) tag = tags_.intern(annotation.tags[tag]);
  if (tags_.size() > kMostTags) {
    throw InputError(
        corpus.source, 0,
        fmt::format("there are over {} tags; check that the word comes first, and then its tag", kMostTags));
  }
  lexicon_ = std::make_shared<Lexicon>(text);
  tagger_ = make_tagger(options_.method, {options_, lexicon_, tags_.size(), &text});
}

TaggerModel TaggerModel::load(const std::filesystem::path& path) {
  const ModelFile file(path, kKind);
  BinaryReader reader = file.content();
  return load(reader);
}

void TaggerModel::save(const std::filesystem::path& path) const {
  BinaryWriter writer;
  save(writer);
  write_model_file(path, kKind, writer);
}

TaggerModel TaggerModel::load(BinaryReader& reader) {
  TaggerModel model;
  TaggerOptions& options = model.options_;
  std::uint8_t is_universal = 0;
  std::size_t outside = 0;
  reader.read(is_universal, options.method, options.members, options.meta, options.known_pattern,
              options.unknown_pattern, options.threshold);
  model.tags_ = read_symbols(reader);
  reader.read(outside);
  reader.require(options.method <= TagMethod::kArbiter && std::ranges::none_of(options.members, is_ensemble) &&
                 model.tags_.size() <= kMostTags && options.members.size() + outside > 0);
  model.column_ = is_universal != 0 ? &Token::upos : &Token::xpos;
  for (; outside > 0; --outside) model.outside_.push_back(load_outside_member(reader));
  model.lexicon_ = std::make_shared<Lexicon>(reader, model.tags_.size());
  model.tagger_ = make_tagger(options.method, {options, model.lexicon_, model.tags_.size(), nullptr, &reader});
  return model;
}

void TaggerModel::save(BinaryWriter& writer) const {
  writer.write(std::uint8_t{column_ == &Token::upos}, options_.method, options_.members, options_.meta,
               options_.known_pattern, options_.unknown_pattern, options_.threshold);
  write_symbols(tags_, writer);
  writer.write(outside_.size());
  for (const auto& member : outside_) member->save(writer);
  lexicon_->save(writer);
  tagger_->save(writer);
}

bool TaggerModel::knows(std::string_view word) const { return lexicon_->find(word) || lexicon_->find(to_nfc(word)); }

Tagging TaggerModel::tag(const Annotation& annotation) const {
  return tagger_->tag(OwnedText(annotation, outside_).text);
}

void TaggerModel::write_tags(const Tagging& tagging, Annotation& annotation) const {
  std::vector<Tag> numbers(tags_.size());
  for (Symbol tag = 0; tag < tags_.size(); ++tag) numbers[tag] = annotation.intern_tag(tags_[tag]);
  for (std::size_t i = 0; i < tagging.tags.size(); ++i) annotation.tokens[i].*column_ = numbers[tagging.tags[i]];
  if (column_ == &Token::xpos) annotation.tagset.clear();
}

}  // namespace wortkern
