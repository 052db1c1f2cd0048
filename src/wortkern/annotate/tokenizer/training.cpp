// What treebanks teach the tokenizer: first words and habits, by counting; then the judge, on the scanner's own pieces.
#include <algorithm>
#include <map>
#include <unordered_map>
#include <utility>

#include "wortkern/annotate/tokenizer/scanner.hpp"
#include "wortkern/annotate/tokenizer/sentences.hpp"
#include "wortkern/corpus/surface.hpp"

namespace wortkern {
namespace tokens {
namespace {

constexpr std::size_t kMostEntries = 6000;
constexpr std::size_t kMostContractions = 1000;
constexpr std::size_t kMostPrecedents = 1'000'000;

/// How often a word was seen in each role.
struct Uses {
  std::uint32_t all = 0;
  std::uint32_t small = 0;
  std::uint32_t capitalized = 0;  ///< after another word
  std::uint32_t abbreviated = 0;
  std::uint32_t glued_left = 0;   ///< as a hyphen with a word
  std::uint32_t glued_right = 0;  ///< as a word with an apostrophe
  std::uint32_t prefix = 0;
  std::uint32_t before_hyphen = 0;
  std::uint32_t contracted = 0;
};

class Census {
 public:
  void add(const Annotation& annotation, const Sentence& sentence) {
    std::string_view last;
    std::size_t last_end = 0;
    for_each_surface(annotation, sentence, [&](const Surface& surface) {
      const std::uint32_t offset = annotation.tokens[surface.tokens.begin].offset;
      if (surface.form.empty()) return;
      add_form(surface.form, last, !last.empty() && offset == last_end, surface.tokens.end == sentence.tokens.end);
      if (surface.contraction != nullptr) add_contraction(annotation, surface);
      last = surface.form;
      last_end = offset + surface.form.size();
    });
  }

  Lessons lessons(const std::string& language) const {
    const bool is_english = language == "en";
    Lessons lessons{language};
    lessons.habits = {is_english || (language != "de" && split_hyphens_ > inner_hyphens_),
                      language == "de" || (!is_english && ordinals_ >= 3 && 100 * ordinals_ > numbers_),
                      spaced_numbers_ >= 3 && 200 * spaced_numbers_ > numbers_};
    std::vector<std::pair<std::uint32_t, std::uint64_t>> by_count;
    for (const auto& [key, uses] : uses_) by_count.emplace_back(uses.all + uses.abbreviated, key);
    std::ranges::sort(by_count, std::greater());
    std::size_t common = 0;
    for (const auto& [count, key] : by_count) {
      const Uses& uses = uses_.at(key);
      Entry entry{key, traits_of(uses, language)};
      if (uses.small >= 2 && uses.small > 4 * uses.capitalized && ++common <= kMostEntries * 3 / 4)
        entry.traits |= kCommon;
      // English has its rules and list; the rest of what its treebanks split are misspelt genitives.
      const bool is_contraction = !is_english && uses.contracted > 0 && 10 * uses.contracted >= uses.all;
      if (is_contraction && lessons.contractions.size() < kMostContractions) {
        const auto& readings = readings_.at(key);
        lessons.contractions.push_back(
            std::ranges::max_element(readings, {}, [](const auto& reading) { return reading.second; })->first);
        entry.contraction = static_cast<std::uint32_t>(lessons.contractions.size());
        if (2 * uses.contracted < uses.all) entry.traits |= kMostlyWhole;
      }
      if (entry.traits != 0 || entry.contraction != 0) lessons.entries.push_back(entry);
      if (lessons.entries.size() == kMostEntries) break;
    }
    return lessons;
  }

 private:
  static std::uint32_t traits_of(const Uses& uses, const std::string& language) {
    std::uint32_t traits = 0;
    if (uses.abbreviated >= 2) traits |= uses.abbreviated > 2 * uses.all ? kAbbreviation : 0U;
    if (uses.abbreviated >= 3 && 10 * uses.abbreviated > uses.all) traits |= kWeakAbbreviation;
    if (uses.prefix >= 3 && uses.prefix > 2 * uses.before_hyphen) traits |= kPrefix;
    if (language == "de" || language == "en") return traits;
    if (uses.glued_right > 0 && 2 * uses.glued_right > uses.all) traits |= kElision;
    if (uses.glued_left >= 2) traits |= kEnclitic;
    return traits;
  }

  void add_form(std::string_view form, std::string_view last, bool is_glued, bool is_final) {
    const Text text(form);
    const Char first = text.char_at(0);
    const Char before = Text(last).char_before(last.size());
    Uses& uses = uses_[word_key(form)];
    ++uses.all;
    if (first.is_lower()) ++uses.small;
    if (first.is_upper() && (before.is_letter() || last == ",")) ++uses.capitalized;
    if (is_glued && before.is_letter() && first.is_hyphen()) {
      if (text.char_at(first.size).is_letter()) ++uses.glued_left;
      if (form.size() == first.size) {
        ++uses_[word_key(last)].before_hyphen;
        ++split_hyphens_;
      }
    }
    if (is_glued && before.is_apostrophe() && first.is_letter() && last.size() > before.size) {
      ++uses_[word_key(last)].glued_right;
    }
    if (is_digit(form[0])) {
      ++numbers_;
      if (form.ends_with('.') && text.skip_digits(0) + 1 == form.size() && !last.empty()) ++ordinals_;
      if (form.find(' ') != std::string_view::npos) ++spaced_numbers_;
    }
    if (!first.is_letter()) return;
    // Single letters have rules of their own.
    if (form.ends_with('.') && form.size() > first.size + 1U && !is_final) {
      ++uses_[word_key(form.substr(0, form.size() - 1))].abbreviated;
    }
    if (const std::size_t end = text.skip_word(0); text[end] == '-' && end + 1 < form.size()) {
      ++uses_[word_key(form.substr(0, end))].prefix;
      ++inner_hyphens_;
    }
  }

  void add_contraction(const Annotation& annotation, const Surface& surface) {
    std::vector<std::string> words;
    for (std::uint32_t i = surface.tokens.begin; i < surface.tokens.end; ++i) {
      words.emplace_back(annotation.symbols[annotation.tokens[i].form]);
    }
    const std::uint64_t key = word_key(surface.form);
    ++uses_[key].contracted;
    // A spelling in small letters serves all others.
    readings_[key][words] += Text(surface.form).char_at(0).is_upper() ? 1 : 1000;
  }

  std::unordered_map<std::uint64_t, Uses> uses_;
  std::unordered_map<std::uint64_t, std::map<std::vector<std::string>, std::size_t>> readings_;
  std::size_t split_hyphens_ = 0;
  std::size_t inner_hyphens_ = 0;
  std::size_t numbers_ = 0;
  std::size_t ordinals_ = 0;
  std::size_t spaced_numbers_ = 0;
};

/// A treebank as running text, with the answers.
struct Passage {
  explicit Passage(const Corpus& treebank) {
    const Annotation& annotation = treebank.annotation;
    for (const Document& document : treebank.documents) {
      bool starts_document = document.sentences.size() > 1;
      for (const Sentence& sentence : treebank.sentences_of(document)) {
        const Span extent = extent_of(annotation, sentence, document.text);
        const std::string_view comments = annotation.verbatim_of(sentence);
        const bool is_new =
            comments.find("# newpar") != std::string_view::npos || comments.find("# newdoc") != std::string_view::npos;
        text += std::exchange(starts_document, false) || is_new || extent.empty() ? "\n\n" : " ";
        if (extent.empty()) continue;
        sentences.push_back(text.size());
        std::size_t last_end = kNoOffset;
        for_each_surface(annotation, sentence, [&](const Surface& surface) {
          const std::size_t offset = annotation.tokens[surface.tokens.begin].offset;
          if (surface.contraction != nullptr) contractions.push_back(text.size() + offset - extent.begin);
          is_natural = is_natural || offset == last_end;
          last_end = offset + surface.form.size();
        });
        text.append(document.text, extent.begin, extent.size());
      }
    }
  }

  std::string text;
  std::vector<std::size_t> sentences;  ///< where they start
  std::vector<std::size_t> contractions;
  bool is_natural = false;  ///< not just tokens with spaces between them
};

void collect_precedents(const TokenizerModel& model, const Corpus& treebank, std::vector<Precedent>& precedents) {
  const Passage passage(treebank);
  if (!passage.is_natural) return;
  const auto look_up_in = [&](const std::vector<std::size_t>& offsets) {
    return [&](const Piece& piece, const Doubt& doubt) {
      const bool answer = std::ranges::binary_search(offsets, std::size_t{piece.begin});
      if (precedents.size() < kMostPrecedents) precedents.push_back({doubt, answer});
      return answer;
    };
  };
  std::vector<Piece> pieces;
  Scanner::scan(model, passage.text, pieces);
  find_sentences(passage.text, pieces, true, look_up_in(passage.sentences));
  confirm_contractions(passage.text, pieces, look_up_in(passage.contractions));
}

}  // namespace
}  // namespace tokens

Tokenizer Tokenizer::train(std::span<const Corpus> treebanks, const std::string& language) {
  tokens::Census census;
  for (const Corpus& treebank : treebanks) {
    for (const Sentence& sentence : treebank.annotation.sentences) census.add(treebank.annotation, sentence);
  }
  auto model = std::make_shared<TokenizerModel>(census.lessons(language));
  // German's rules know its sentence ends better than treebanks of shuffled sentences can teach them.
  if (!model->is_german) {
    std::vector<tokens::Precedent> precedents;
    for (const Corpus& treebank : treebanks) tokens::collect_precedents(*model, treebank, precedents);
    model->lessons.judge = tokens::Judge::train(std::move(precedents));
  }
  return Tokenizer(std::move(model));
}

}  // namespace wortkern
