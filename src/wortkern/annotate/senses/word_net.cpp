#include "wortkern/annotate/senses/word_net.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>

#include "wortkern/base/error.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/corpus/language.hpp"
#include "wortkern/corpus/stored_symbols.hpp"

namespace wortkern {
namespace {

constexpr std::uint32_t kNone = WordNet::kNone;
/// Hypernyms may form a circle.
constexpr std::size_t kDeepest = 32;

std::uint32_t entry_of(Symbol lemma, SenseClass word_class) {
  return 3 * lemma + static_cast<std::uint32_t>(word_class);
}

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

std::string folded(std::string_view text) {
  if (!is_ascii(text)) return fold_case(text);
  std::string lower(text);
  for (char& byte : lower) byte = byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte + 'a' - 'A') : byte;
  return lower;
}

std::string english_folder(const std::string& language) {
  if (language != "en") {
    throw InputError(
        fmt::format("semantic fields for {} need a wordnet; name its WN-LMF file with --wordnet, or say --lang en",
                    language.empty() ? "this language" : language_name(language)));
  }
  const char* named = std::getenv("WNSEARCHDIR");
  std::string folder = named != nullptr ? named : "/usr/share/wordnet";
  if (std::error_code ignored; std::filesystem::is_directory(folder, ignored)) return folder;
  throw InputError(
      folder, 0,
      "WordNet is not there; install the package wordnet-base, or name its folder or a WN-LMF file with --wordnet");
}

}  // namespace

WordNet WordNet::read(const std::string& path, const std::string& language) {
  const std::string source = path.empty() ? english_folder(language) : path;
  WordNetBuilder builder;
  std::error_code ignored;
  (std::filesystem::is_directory(source, ignored) ? read_princeton_folder : read_lmf)(source, builder);
  return builder.finish(source);
}

void WordNet::save(BinaryWriter& writer) const {
  write_symbols(words, writer);
  writer.write(synsets, clues, senses);
}

WordNet WordNet::load(BinaryReader& reader) {
  WordNet net{read_symbols(reader)};
  reader.read(net.synsets, net.clues, net.senses);
  const auto is_sound = [&](const Synset& synset) {
    return synset.field < net.words.size() && synset.first_clue <= net.clues.size() &&
           (synset.parent == kNone || synset.parent < net.synsets.size());
  };
  reader.require(
      std::ranges::all_of(net.synsets, is_sound) && std::ranges::is_sorted(net.synsets, {}, &Synset::first_clue) &&
      std::ranges::is_sorted(net.senses, {}, &Sense::entry) &&
      std::ranges::all_of(net.clues, [&](Symbol clue) { return clue < net.words.size(); }) &&
      std::ranges::all_of(net.senses, [&](const Sense& sense) { return sense.synset < net.synsets.size(); }));
  return net;
}

std::span<const WordNet::Sense> WordNet::senses_of(std::string_view lemma, SenseClass word_class) const {
  const std::uint32_t entry = entry_of(words.find(lemma), word_class);
  return {std::ranges::lower_bound(senses, entry, {}, &Sense::entry),
          std::ranges::upper_bound(senses, entry, {}, &Sense::entry)};
}

std::span<const Symbol> WordNet::clues_of(std::uint32_t synset) const {
  const std::size_t end = synset + 1 < synsets.size() ? synsets[synset + 1].first_clue : clues.size();
  return {clues.data() + synsets[synset].first_clue, clues.data() + end};
}

std::vector<std::uint32_t> WordNet::ancestry(std::uint32_t synset) const {
  std::vector<std::uint32_t> line;
  for (; synset != kNone && line.size() < kDeepest; synset = synsets[synset].parent) line.push_back(synset);
  return line;
}

std::uint32_t WordNetBuilder::number(std::string_view key) {
  const Symbol symbol = keys_.intern(key);
  drafts_.resize(keys_.size());
  return symbol;
}

void WordNetBuilder::add_clues(std::uint32_t synset, std::string_view text) {
  const std::string lower = folded(text);
  const auto is_letter = [](unsigned char byte) { return byte >= 0x80 || (byte >= 'a' && byte <= 'z'); };
  for (auto end = lower.begin(); end != lower.end();) {
    const auto begin = std::find_if(end, lower.end(), is_letter);
    end = std::find_if_not(begin, lower.end(), is_letter);
    if (end - begin > 2) drafts_[synset].clues.push_back(intern({begin, end}));
  }
}

void WordNetBuilder::add_sense(std::string_view lemma, SenseClass word_class, std::uint32_t synset,
                               std::uint32_t uses) {
  std::string spelling = folded(lemma);
  std::ranges::replace(spelling, '_', ' ');
  const Symbol symbol = intern(spelling);
  if (symbol == 0) return;
  net_.senses.push_back({entry_of(symbol, word_class), synset, uses});
  drafts_[synset].word_class = word_class;
  if (drafts_[synset].name == 0) drafts_[synset].name = symbol;
}

// Wordnets put nearly all adjectives into one field, so these take that of their noun. Most such nouns are attributes,
// which are told apart by the highest attribute above them: property, trait, quality. A wordnet without fields lends
// the name of a synset near the top.
Symbol WordNetBuilder::field_of(std::uint32_t synset) {
  const Draft& own = drafts_[synset];
  const bool is_adjective = own.word_class == SenseClass::kAdjective;
  if (net_.words[own.field] == "noun.Tops") {  // "animal" and "person" head fields that they are not filed under
    if (const Symbol headed = net_.words.find("noun." + std::string(net_.words[own.name])); headed != 0) return headed;
  }
  if (!is_adjective && own.field != 0) return own.field;
  std::vector<std::uint32_t> line = net_.ancestry(synset);
  if (is_adjective) line.erase(line.begin());
  std::string name = "all";
  if (!line.empty() && drafts_[line.front()].field != 0) {
    const Symbol field = drafts_[line.front()].field;
    const auto above = std::ranges::find_if(line, [&](std::uint32_t each) { return drafts_[each].field != field; });
    name = net_.words[field];
    name = name == "noun.attribute" && above - line.begin() > 1 ? net_.words[drafts_[above[-1]].name]
                                                                : name.substr(name.find('.') + 1);
  } else if (line.size() > 1) {
    name = net_.words[drafts_[line[line.size() - std::min<std::size_t>(line.size() - 1, 4)]].name];
  }
  std::ranges::replace_if(
      name, [](unsigned char byte) { return byte <= ' ' || byte == '|'; }, '_');
  return intern(std::array{"noun.", "verb.", "adj."}.at(static_cast<std::size_t>(own.word_class)) + name);
}

WordNet WordNetBuilder::finish(const std::string& source) {
  if (net_.senses.empty())
    throw InputError(source, 0, "holds no nouns, verbs or adjectives; is it a wordnet in the format WN-LMF?");
  for (Draft& draft : drafts_) {
    const std::uint32_t noun = draft.noun == kNone && draft.like != kNone ? drafts_[draft.like].noun : draft.noun;
    net_.synsets.push_back({0, draft.word_class == SenseClass::kAdjective ? noun : draft.hypernym,
                            static_cast<std::uint32_t>(net_.clues.size())});
    net_.clues.insert(net_.clues.end(), draft.clues.begin(), draft.clues.end());
  }
  for (std::uint32_t synset = 0; synset < drafts_.size(); ++synset) net_.synsets[synset].field = field_of(synset);
  std::ranges::stable_sort(net_.senses, {}, &WordNet::Sense::entry);
  return std::move(net_);
}

}  // namespace wortkern
