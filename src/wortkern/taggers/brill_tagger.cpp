#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "wortkern/annotate/stable_hash.hpp"
#include "wortkern/base/threads.hpp"
#include "wortkern/taggers/brill_rules.hpp"
#include "wortkern/taggers/tagger.hpp"

namespace wortkern {
namespace {

bool holds_a_tag(Field field) { return field == Field::kTag || field == Field::kOtherCase || field == Field::kStem; }

std::string spelling_of(Field field, std::string_view word) {
  const auto after = [&](Field first) { return static_cast<std::size_t>(field) - static_cast<std::size_t>(first) + 1; };
  if (field == Field::kShape) return word_shape(word);
  if (field >= Field::kPrefix1) return std::string(first_letters(word, after(Field::kPrefix1)));
  return std::string(field == Field::kWord ? word : last_letters(word, after(Field::kSuffix1)));
}

std::string probe_text(const Probe& probe) {
  constexpr std::array kNames{"the tag",    "the word",   "the shape",  "the tag in another case",
                              "the ending", "the ending", "the ending", "the ending",
                              "the start",  "the start",  "the start",  "the tag without up to three last letters"};
  const std::string name = kNames[static_cast<std::size_t>(probe.field)];
  if (probe.first == 0) return name;
  const char* side = probe.first < 0 ? "before" : "after";
  return probe.first == probe.last ? fmt::format("{} {} {}", name, std::abs(probe.first), side)
                                   : fmt::format("{} up to {} {}", name, probe.last - probe.first + 1, side);
}

class BrillTagger final : public Tagger {
 public:
  explicit BrillTagger(const TaggerSource& source) : lexicon_(source.lexicon) {
    std::vector<std::size_t> words_with_tag(source.tags);
    for (const std::string& word : lexicon_->words()) ++words_with_tag[(*lexicon_)[word][0].tag];
    first_guess_ = std::ranges::max_element(words_with_tag) - words_with_tag.begin();
    source.stored != nullptr ? load(*source.stored, source.tags) : train(*source.text);
  }

  Tagging tag(const TagText& text) const override {
    Tagging tagging{std::vector<Tag>(text.words.size())};
    parallel_ranges(text.sentence_count(), 256, [&](std::size_t begin, std::size_t end) {
      Slate slate = lay_out(text, {begin, end}, 0);
      apply_rules(spelling_rules_, open_words(slate, true), slate);
      apply_rules(context_rules_, open_words(slate, false), slate);
      std::ranges::copy(slate.tags(), tagging.tags.data() + text.starts[begin]);
    });
    return tagging;
  }

  void save(BinaryWriter& writer) const override { writer.write(spelling_rules_, context_rules_, spellings_); }

  std::string rules(const SymbolTable& tags) const override {
    std::map<std::uint64_t, std::string_view> spelled;
    for (const std::string& spelling : spellings_)
      spelled[hash_folded(spelling)] = spelled[hash_text(spelling)] = spelling;
    std::string text =
        fmt::format("# A known word starts with its most frequent tag, an unknown one with {}.\n", tags[first_guess_]);
    for (const auto* rules : {&spelling_rules_, &context_rules_}) {
      text += rules == &spelling_rules_ ? "# Unknown words\n"
                                        : "# Context; a known word gets only tags that it was seen with\n";
      for (const Rule& rule : *rules) {
        text += fmt::format("{} -> {}", tags[rule.from], tags[rule.to]);
        for (std::size_t i = 0; const Probe& probe : rule_templates()[rule.shape]) {
          const std::uint64_t value = rule.values[i];
          const std::string_view name = holds_a_tag(probe.field) && value < tags.size() ? tags[value] : spelled[value];
          text += fmt::format(" {} {} is {}", i++ == 0 ? "if" : "and", probe_text(probe),
                              value == 0 ? "none" : fmt::format("\"{}\"", name));
        }
        text += '\n';
      }
    }
    return text;
  }

 private:
  static std::uint64_t value_of(Field field, std::string_view word) {
    const std::string spelling = spelling_of(field, word);
    return field == Field::kShape ? hash_text(spelling) : hash_folded(spelling);
  }

  std::uint64_t stem_tag(std::string_view word) const {
    for (std::size_t size = 1; size <= 3; ++size) {
      const std::string_view stem = word.substr(0, word.size() - last_letters(word, size).size());
      if (const Lexicon::Readings readings = (*lexicon_)[stem]; stem.size() > 2 && !readings.empty())
        return readings[0].tag;
    }
    return 0;
  }

  /// A word counts as unknown if the lexicon has it at most `unseen` times.
  Slate lay_out(const TagText& text, Range sentences, std::size_t unseen) const {
    Slate slate;
    const std::size_t first = text.starts[sentences.begin];
    for (auto& field : slate.fields) field.resize(text.starts[sentences.end] - first);
    for (std::size_t s = sentences.begin; s < sentences.end; ++s) {
      const Range sentence{text.starts[s] - first, text.starts[s + 1] - first};
      for (std::size_t at = sentence.begin; at < sentence.end; ++at) {
        const std::string_view word = text.words[first + at];
        const Lexicon::Readings readings = (*lexicon_)[word];
        const bool is_known = frequency(readings) > unseen;
        slate.words.push_back({sentence, is_known ? readings : Lexicon::Readings()});
        const auto set = [&](Field field, std::uint64_t value) {
          slate.fields[static_cast<std::size_t>(field)][at] = value;
        };
        set(Field::kTag, is_known ? readings[0].tag : first_guess_);
        for (const Field field : {Field::kWord, Field::kShape, Field::kSuffix2}) set(field, value_of(field, word));
        if (is_known) continue;
        using enum Field;
        for (const Field field : {kSuffix1, kSuffix3, kSuffix4, kPrefix1, kPrefix2, kPrefix3})
          set(field, value_of(field, word));
        const Lexicon::Readings other = lexicon_->in_other_case(word);
        set(kOtherCase, other.empty() ? 0 : other[0].tag);
        set(kStem, stem_tag(word));
      }
    }
    return slate;
  }

  /// Those whose tag can change.
  static std::vector<std::size_t> open_words(const Slate& slate, bool unknown_only) {
    std::vector<std::size_t> open;
    for (std::size_t at = 0; at < slate.words.size(); ++at) {
      const std::size_t readings = slate.words[at].readings.size();
      if (readings == 0 || (readings > 1 && !unknown_only)) open.push_back(at);
    }
    return open;
  }

  // Words that occur once stand in for unknown ones.
  void train(const TagText& text) {
    Slate slate = lay_out(text, {0, text.sentence_count()}, 1);
    spelling_rules_ = learn_rules(text.tags, open_words(slate, true), spelling_templates(), slate);
    context_rules_ = learn_rules(text.tags, open_words(slate, false), context_templates(), slate);
    std::map<std::uint64_t, std::string> spellings;
    for (const auto* rules : {&spelling_rules_, &context_rules_}) {
      for (const Rule& rule : *rules) spellings[rule.values[0]] = spellings[rule.values[1]] = "";
    }
    for (const std::string& word : lexicon_->words()) {
      for (std::size_t i = 0; i < kFields; ++i) {
        const auto used = holds_a_tag(Field(i)) ? spellings.end() : spellings.find(value_of(Field(i), word));
        if (used != spellings.end()) used->second = std::max(used->second, spelling_of(Field(i), word));
      }
    }
    for (const auto& [value, spelling] : spellings) spellings_.push_back(spelling);
  }

  void load(BinaryReader& reader, std::size_t tags) {
    reader.read(spelling_rules_, context_rules_, spellings_);
    const auto is_sound = [&](const Rule& rule) {
      return rule.shape < rule_templates().size() && rule.from < tags && rule.to < tags && rule.from != rule.to;
    };
    reader.require(std::ranges::all_of(spelling_rules_, is_sound) && std::ranges::all_of(context_rules_, is_sound));
  }

  std::shared_ptr<const Lexicon> lexicon_;
  Tag first_guess_;
  std::vector<Rule> spelling_rules_;
  std::vector<Rule> context_rules_;
  std::vector<std::string> spellings_;  ///< of the rules' values, which are hashes
};

}  // namespace

std::unique_ptr<Tagger> make_brill_tagger(const TaggerSource& source) { return std::make_unique<BrillTagger>(source); }

}  // namespace wortkern
