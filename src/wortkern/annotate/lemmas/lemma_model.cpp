#include "wortkern/annotate/lemmas/lemma_model.hpp"

#include <unicode/uchar.h>

#include <algorithm>
#include <optional>

#include "wortkern/base/unicode.hpp"

namespace wortkern {
namespace {

// The parts of a compound, in bytes.
constexpr std::size_t kShortestFirstPart = 2;
constexpr std::size_t kShortestLastPart = 4;
constexpr std::size_t kLongestLastPart = 20;

constexpr std::uint16_t kWellKnown = 3;
constexpr float kUnchangedCost = 7;
/// A candidate that is further behind is not looked up.
constexpr float kWidestLead = 6;
constexpr float kChangedBaseCost = 1;
constexpr float kLastPartCost = 2.5F;

/// The hashes of a word's folded endings, by their size.
class Endings {
 public:
  explicit Endings(std::string_view word) {
    std::uint64_t state = 0;
    for (std::size_t size = 1; size <= word.size(); ++size) {
      state = mix(state, folded_byte(word, word.size() - size));
      if (size <= kLongestLastPart) hashes_[size] = state;
    }
    whole_ = state;
    longest_part_ = std::min(kLongestLastPart, word.size() - std::min(word.size(), kShortestFirstPart));
  }

  std::uint64_t operator[](std::size_t size) const { return hashes_[size]; }
  std::uint64_t whole() const { return whole_; }
  std::size_t longest_part() const { return longest_part_; }

 private:
  std::array<std::uint64_t, kLongestLastPart + 1> hashes_{};
  std::uint64_t whole_;
  std::size_t longest_part_;
};

}  // namespace

Family family_of(std::string_view upos) {
  if (upos == "NOUN" || upos == "N") return Family::kNoun;
  if (upos == "PROPN") return Family::kName;
  if (upos == "VERB" || upos == "AUX" || upos == "V") return Family::kVerb;
  return upos == "ADJ" || upos == "ADV" || upos == "A" ? Family::kAdjective : Family::kOther;
}

LemmaModel::LemmaModel(BinaryReader& reader) {
  std::uint16_t scripts = 0;
  reader.read(scripts, list_starts_, choices_);
  scripts_.resize(scripts);
  for (EditScript& script : scripts_) script.load(reader);
  reader.require(!list_starts_.empty() && std::ranges::is_sorted(list_starts_) &&
                 list_starts_.back() == choices_.size());
  reader.require(std::ranges::all_of(choices_, [&](Choice choice) { return choice.script < scripts; }));
  families_.load(reader, kFamilies);
  bases_.load(reader, 1);
  casings_.load(reader, kCasings);
  lexicon_.load(reader, scripts);
  last_parts_.load(reader, scripts);
  known_.load(reader, kLevels);
  endings_.load(reader, list_starts_.size() - 1);
}

void LemmaModel::save(BinaryWriter& writer) const {
  writer.write(static_cast<std::uint16_t>(scripts_.size()), list_starts_, choices_);
  for (const EditScript& script : scripts_) script.save(writer);
  for (const HashedTable* table : {&families_, &bases_, &casings_, &lexicon_, &last_parts_, &known_, &endings_}) {
    table->save(writer);
  }
}

WordClass LemmaModel::classify(std::string_view upos, std::string_view xpos, std::string_view features) const {
  WordClass result{.tag = hash_text(xpos.empty() ? upos : xpos), .upos = hash_text(upos), .family = family_of(upos)};
  if (const auto family = families_.find(result.tag)) result.family = static_cast<Family>(*family);
  result.is_base = bases_.find(mix(result.tag, hash_text(features))).has_value();
  return result;
}

std::array<std::uint64_t, 2> LemmaModel::casing_keys(std::string_view form, const WordClass& word_class) {
  unsigned shape = 0;
  bool is_first = true;
  for (const char32_t letter : to_code_points(form)) {
    if (u_isupper(static_cast<UChar32>(letter)) != 0) shape |= is_first ? 1U : 2U;
    if (u_islower(static_cast<UChar32>(letter)) != 0) shape |= 4U;
    is_first = false;
  }
  const std::uint64_t general = mix(word_class.tag, shape);
  return {mix(general, hash_folded(form.substr(form.size() - std::min<std::size_t>(form.size(), 3)))), general};
}

std::string LemmaModel::recased(std::string_view form, const WordClass& word_class) const {
  for (const std::uint64_t shape : casing_keys(form, word_class)) {
    if (const auto casing = casings_.find(shape)) return recase(form, static_cast<Casing>(*casing));
  }
  return std::string(form);
}

bool LemmaModel::look_up(std::string_view form, const WordClass& word_class, std::string& lemma) const {
  const std::uint64_t text = hash_text(form);
  std::optional<std::uint16_t> script = lexicon_.find(mix(text, word_class.fine()));
  if (!script) script = lexicon_.find(mix(text, word_class.tag));
  return script && scripts_[*script].apply(form, lemma);
}

std::vector<LemmaModel::Candidate> LemmaModel::candidates(std::string_view word, const WordClass& word_class) const {
  std::vector<Candidate> found;
  found.reserve(8);
  std::string lemma;
  const auto propose = [&](float cost) {
    if (word_class.is_base && lemma != word) cost += kChangedBaseCost;
    const auto same = std::ranges::find(found, lemma, &Candidate::lemma);
    if (same == found.end()) {
      found.push_back({lemma, cost});
    } else {
      same->cost = std::min(same->cost, cost);
    }
  };
  const Endings endings(word);
  for (std::size_t size = std::min(word.size(), kLongestEnding) + 1; size-- > 0;) {
    const auto list = endings_.find(mix(endings[size], word_class.coarse()));
    if (!list) continue;
    for (std::uint32_t i = list_starts_[*list]; i < list_starts_[*list + 1]; ++i) {
      if (scripts_[choices_[i].script].apply(word, lemma)) propose(static_cast<float>(choices_[i].cost) / kCostScale);
    }
    break;
  }
  lemma = word;
  propose(kUnchangedCost);
  if (word_class.family == Family::kOther) return found;

  if (const auto script = last_parts_.find(key(endings.whole(), word_class.family))) {
    if (scripts_[*script].apply(word, lemma)) propose(word_class.is_base ? kChangedBaseCost : 0);
    return found;
  }
  for (std::size_t size = endings.longest_part(); size >= kShortestLastPart && !word_class.is_base; --size) {
    const std::uint64_t part = key(endings[size], word_class.family);
    const auto script = last_parts_.find(part);
    if (!script && known_.find(part) > kWellKnown) break;
    if (!script || !scripts_[*script].apply(word.substr(word.size() - size), lemma)) continue;
    lemma.insert(0, word.substr(0, word.size() - size));
    propose(kLastPartCost);
    break;
  }
  return found;
}

std::uint8_t LemmaModel::standing(std::string_view word) const {
  const std::uint64_t hash = hash_folded(word);
  int best = 0;
  for (const Family family : {Family::kNoun, Family::kName, Family::kVerb, Family::kAdjective}) {
    const auto level = known_.find(key(hash, family));
    if (level) best = std::max(best, family == Family::kName ? 2 : std::min(2 + *level / 2, 5));
    if (best == 0 && last_parts_.find(key(hash, family))) best = 1;
  }
  return best;
}

float LemmaModel::support(std::string_view lemma, Family family) const {
  const Endings endings(lemma);
  if (const auto level = known_.find(key(endings.whole(), family))) return 2.6F + 0.5F * static_cast<float>(*level);
  for (std::size_t size = endings.longest_part(); size >= kShortestLastPart; --size) {
    // A word that was seen once may be a slip, and a short one may end the lemma by chance.
    if (const auto level = known_.find(key(endings[size], family)); level > 1) {
      return std::min(0.5F * static_cast<float>(size - 2), 2.5F) + 0.1F * static_cast<float>(*level);
    }
  }
  return 0;
}

std::string LemmaModel::lemma_of(std::string_view form, const WordClass& word_class) const {
  std::string lemma;
  if (look_up(form, word_class, lemma)) return lemma;
  const std::string word = recased(form, word_class);
  if (word != form && look_up(word, word_class, lemma)) return lemma;
  std::vector<Candidate> found = candidates(word, word_class);
  const float limit = std::ranges::min_element(found, {}, &Candidate::cost)->cost + kWidestLead;
  std::erase_if(found, [&](const Candidate& candidate) { return candidate.cost > limit; });
  if (found.size() > 1) {
    for (Candidate& candidate : found) candidate.cost -= support(candidate.lemma, word_class.family);
  }
  return std::move(std::ranges::min_element(found, {}, &Candidate::cost)->lemma);
}

}  // namespace wortkern
