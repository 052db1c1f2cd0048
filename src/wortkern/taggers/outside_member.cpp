#include "wortkern/taggers/outside_member.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "wortkern/annotate/lemmas/edit_script.hpp"
#include "wortkern/annotate/model.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/corpus/language.hpp"
#include "wortkern/formats/text_file.hpp"
#include "wortkern/taggers/tagger_model.hpp"

namespace wortkern {
namespace {

using Strings = std::vector<std::string>;

class BuiltInMember final : public OutsideMember {
 public:
  explicit BuiltInMember(const std::string& language) : model_(AnnotationModel::built_in(language)) {
    if (!model_.network) throw UsageError("there are builtin:de and builtin:en");
  }

  Strings hints(const Annotation& annotation) const override {
    Annotation copy = annotation;
    model_.network->annotate(copy, {Fill::kAll, Fill::kNothing, Fill::kNothing});
    Strings tags;
    for (const Token& token : copy.tokens)
      tags.push_back(fmt::format("{} {}", copy.tags[token.xpos], copy.tags[token.upos]));
    return tags;
  }
  void save(BinaryWriter& writer) const override { writer.write(std::string("builtin"), model_.language); }

 private:
  AnnotationModel model_;
};

class ColumnMember final : public OutsideMember {
 public:
  explicit ColumnMember(std::string name) : name_(std::move(name)) {}

  Strings hints(const Annotation& annotation) const override {
    Strings values;
    for (const Token& token : annotation.tokens) values.emplace_back(value_of(annotation, token));
    if (!values.empty() && std::ranges::all_of(values, &std::string::empty)) {
      throw InputError(
          fmt::format("the tagger's member column:{} is empty in these texts; add that column as in training", name_));
    }
    return values;
  }
  void save(BinaryWriter& writer) const override { writer.write(std::string("column"), name_); }

 private:
  std::string_view value_of(const Annotation& annotation, const Token& token) const {
    if (name_ == "upos" || name_ == "xpos") return annotation.tags[name_ == "upos" ? token.upos : token.xpos];
    if (name_ == "lemma" || name_ == "feats")
      return annotation.symbols[name_ == "lemma" ? token.lemma : token.features];
    for (std::string_view rest = annotation.symbols[token.misc]; !rest.empty();) {
      if (std::string_view item = take_until(rest, '|'); take_until(item, '=') == name_) return item;
    }
    return {};
  }

  std::string name_;
};

class LexiconMember final : public OutsideMember {
 public:
  /// The words are sorted.
  LexiconMember(Strings words, Strings classes) : words_(std::move(words)), classes_(std::move(classes)) {}

  Strings hints(const Annotation& annotation) const override {
    Strings values;
    for (const Token& token : annotation.tokens) {
      const std::string word = to_nfc(annotation.symbols[token.form]);
      const std::string_view own = class_of(word);
      values.emplace_back(own.empty() ? class_of(recase(word, Casing::kLower)) : own);
    }
    return values;
  }
  void save(BinaryWriter& writer) const override { writer.write(std::string("lexicon"), words_, classes_); }

 private:
  std::string_view class_of(const std::string& word) const {
    const auto found = std::ranges::lower_bound(words_, word);
    return found != words_.end() && *found == word ? classes_[found - words_.begin()] : std::string_view();
  }

  Strings words_;
  Strings classes_;
};

class TaggerMember final : public OutsideMember {
 public:
  explicit TaggerMember(TaggerModel model) : model_(std::move(model)) {}

  Strings hints(const Annotation& annotation) const override {
    Strings names;
    for (const Tag tag : model_.tag(annotation).tags) names.emplace_back(model_.tags()[tag]);
    return names;
  }
  void save(BinaryWriter& writer) const override {
    writer.write(std::string("tagger"));
    model_.save(writer);
  }

 private:
  TaggerModel model_;
};

/// Of taggers within taggers; a file with no such limit could overflow the stack.
constexpr std::size_t kDeepestNesting = 100;

struct Nesting {
  Nesting() { ++depth; }
  ~Nesting() { --depth; }

  static inline thread_local std::size_t depth = 0;
};

std::shared_ptr<const OutsideMember> read_lexicon(const std::string& path, const std::string& encoding) {
  const std::string text = to_nfc(read_text(path, encoding));
  const char separator = text.find('\t') != std::string::npos ? '\t' : ' ';
  std::map<std::string_view, std::set<std::string_view>> entries;
  std::size_t number = 0;
  for (std::string_view rest = text; !rest.empty();) {
    std::string_view line = trim(take_until(rest, '\n'));
    ++number;
    if (line.empty()) continue;
    const std::string_view word = trim(take_until(line, separator));
    if (trim(line).empty())
      throw InputError(path, number, "this word has no tag; put its tags after it, with tabs between");
    while (!line.empty()) entries[word].insert(trim(take_until(line, separator)));
  }
  Strings words;
  Strings classes;
  for (const auto& [word, tags] : entries) {
    words.emplace_back(word);
    classes.emplace_back();
    for (const std::string_view tag : tags) (classes.back() += tag) += ' ';
  }
  return std::make_shared<LexiconMember>(std::move(words), std::move(classes));
}

}  // namespace

std::shared_ptr<const OutsideMember> open_outside_member(const std::string& name, const std::string& encoding) {
  const std::string detail = name.substr(name.find(':') + 1);
  if (name.starts_with("builtin:")) return std::make_shared<BuiltInMember>(parse_language(detail));
  if (name.starts_with("column:")) return std::make_shared<ColumnMember>(detail);
  if (name.starts_with("lexicon:")) return read_lexicon(detail, encoding);
  if (std::error_code ignored; !std::filesystem::exists(name, ignored)) {
    throw UsageError(
        fmt::format("the member '{}' is none of hmm, brill, maxent, memory, builtin:LANG, column:NAME and "
                    "lexicon:FILE, and no tagger's file",
                    name));
  }
  return std::make_shared<TaggerMember>(TaggerModel::load(name));
}

std::shared_ptr<const OutsideMember> load_outside_member(BinaryReader& reader) {
  std::string kind;
  reader.read(kind);
  if (kind == "tagger") {
    const Nesting nesting;
    reader.require(Nesting::depth <= kDeepestNesting);
    return std::make_shared<TaggerMember>(TaggerModel::load(reader));
  }
  if (kind == "lexicon") {
    Strings words;
    Strings classes;
    reader.read(words, classes);
    reader.require(words.size() == classes.size());
    return std::make_shared<LexiconMember>(std::move(words), std::move(classes));
  }
  std::string detail;
  reader.read(detail);
  reader.require(kind == "builtin" || kind == "column");
  return open_outside_member(kind + ':' + detail, "");
}

}  // namespace wortkern
