#include "wortkern/annotate/lemmas/lemmatizer.hpp"

#include <algorithm>
#include <bit>
#include <vector>

#include "wortkern/annotate/lemmas/lemma_training.hpp"
#include "wortkern/corpus/lemma.hpp"
#include "wortkern/formats/conllu/fields.hpp"

namespace wortkern {
namespace {

/// Remembers one value for each of some slots; a newer key takes an older one's place.
template <class Value>
class RecentValues {
 public:
  explicit RecentValues(std::size_t slots) : slots_(std::bit_ceil(slots + 1)) {}

  template <class Compute>
  const Value& get(std::uint64_t key, const Compute& compute) {
    Slot& slot = slots_[(mix(0, key) >> 32U) & (slots_.size() - 1)];
    if (slot.key != key) slot = {key, compute()};
    return slot.value;
  }

 private:
  struct Slot {
    std::uint64_t key = ~std::uint64_t{0};
    Value value{};
  };

  std::vector<Slot> slots_;
};

/// An empty `verb` only removes the item.
void set_whole_verb(Annotation& annotation, Token& token, std::string_view verb) {
  token.misc = annotation.symbols.intern(with_misc_value(annotation.symbols[token.misc], kWholeVerbKey, verb));
}

void join_particles(Annotation& annotation, std::span<Token> tokens, const std::vector<bool>& is_particle) {
  for (const Token& particle : tokens) {
    if (!is_particle[particle.relation] || particle.head < 0 || tokens[particle.head].lemma == 0) continue;
    Token& verb = tokens[particle.head];
    const std::string_view xpos = annotation.tags[verb.xpos];
    if (family_of(annotation.tags[verb.upos]) != Family::kVerb && !xpos.starts_with('V')) continue;
    const std::string prefix = recase(annotation.symbols[particle.form], Casing::kLower);
    const std::string whole = prefix + std::string(annotation.symbols[verb.lemma]);
    const bool is_stated = annotation.symbols[verb.misc].find(kWholeVerbKey) != std::string_view::npos;
    // Some treebanks, and all formats without MISC, have the particle in the lemma already.
    const bool is_echoed = recase(annotation.symbols[verb.form], Casing::kLower).starts_with(prefix);  // "zuckt zu"
    const bool is_joined = annotation.symbols[verb.lemma].starts_with(is_echoed ? prefix + prefix : prefix);
    if (!is_stated && !is_joined && whole.find_first_of("| \t") == std::string::npos)
      set_whole_verb(annotation, verb, whole);
  }
}

}  // namespace

Lemmatizer::Lemmatizer(BinaryReader& reader) {
  std::uint8_t has_model = 0;
  std::uint8_t joins_particles = 0;
  reader.read(has_model, joins_particles);
  joins_particles_ = joins_particles != 0;
  if (has_model != 0) model_ = std::make_shared<LemmaModel>(reader);
}

std::uint8_t Lemmatizer::standing(std::string_view word) const { return empty() ? 0 : model_->standing(word); }

void Lemmatizer::save(BinaryWriter& writer) const {
  writer.write(static_cast<std::uint8_t>(!empty()), static_cast<std::uint8_t>(joins_particles_));
  if (!empty()) model_->save(writer);
}

Lemmatizer Lemmatizer::train(std::span<const Corpus> treebanks, std::span<const std::filesystem::path> word_lists,
                             const std::string& language) {
  const ListedLemmas listed = read_word_lists(word_lists);
  const std::vector<LemmaSample> samples = count_lemmas(treebanks);
  Lemmatizer result;
  if (samples.empty() && listed.empty()) return result;
  result.model_ = std::make_shared<LemmaModel>(train_lemma_model(samples, listed));
  result.joins_particles_ = language == "de";
  return result;
}

void Lemmatizer::annotate(Annotation& annotation, Fill fill) const {
  if (empty() || fill == Fill::kNothing) return;
  RecentValues<WordClass> classes(std::min<std::size_t>(annotation.tokens.size(), 4'000));
  RecentValues<Symbol> lemmas(std::min<std::size_t>(annotation.tokens.size(), 60'000));
  std::vector<bool> is_particle(annotation.tags.size());
  for (Symbol tag = 0; tag < is_particle.size(); ++tag) {
    const std::string_view name = annotation.tags[tag];
    is_particle[tag] = name == "svp" || name == "SVP" || name == "compound:prt";
  }
  for (const Sentence& sentence : annotation.sentences) {
    const std::span<Token> tokens = annotation.tokens_of(sentence);
    for (Token& token : tokens) {
      if (!should_fill(fill, token.lemma == 0)) continue;
      const std::uint64_t tags = std::uint64_t{token.xpos} << 16U | token.upos;
      const WordClass& word_class = classes.get(tags << 32U | token.features, [&] {
        return model_->classify(annotation.tags[token.upos], annotation.tags[token.xpos],
                                annotation.symbols[token.features]);
      });
      token.lemma = lemmas.get(tags << 32U | token.form << 1U | (word_class.is_base ? 1U : 0U), [&] {
        const std::string lemma = model_->lemma_of(annotation.symbols[token.form], word_class);
        return lemma == annotation.symbols[token.form] ? token.form : annotation.symbols.intern(lemma);
      });
      if (token.misc != 0 && annotation.symbols[token.misc].find(kWholeVerbKey) != std::string_view::npos) {
        set_whole_verb(annotation, token, "");
      }
    }
    if (joins_particles_) join_particles(annotation, tokens, is_particle);
  }
}

}  // namespace wortkern
