#include "wortkern/ingest/word_use.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "wortkern/base/word_set.hpp"
#include "wortkern/ingest/name_words.hpp"
#include "wortkern/ingest/spelling.hpp"

namespace wortkern {
namespace {

constexpr int kReach = 12;
constexpr std::string_view kSubjects = " ich du er sie es wir ihr man i you he she it we they ";
constexpr std::string_view kCopulas =
    " bin bist ist sind seid war warst waren wart sei waere sein gewesen wird werde wirst werden wurde wurden geworden "
    "bleibt bleiben blieb blieben wirkt wirkte am is are was were be been m s re become becomes became seem seems "
    "seemed ";
constexpr std::string_view kDegrees =
    " sehr ganz ziemlich recht extrem total relativ aeusserst very too quite rather fairly pretty ";
constexpr std::string_view kNaming =
    " name namen namens vorname nachname spitzname heisse heisst heissen hiess nennt nennen genannt surname nickname "
    "named called ";
/// After these, "ist ernst" may say who someone is.
constexpr std::string_view kIntroducing =
    " ich du er sie das dies es hier wer freund freundin bruder schwester vater mutter sohn tochter onkel tante opa "
    "oma "
    "cousin cousine lehrer lehrerin nachbar partner i you he she it this that here who friend brother sister father "
    "mother son daughter uncle aunt teacher neighbour neighbor ";
constexpr std::string_view kTakingAs =
    " meine meinst meint meinen meinte gemeint nehme nimmst nimmt nehmen nahm nahmen genommen ";

struct Word {
  std::string key;
  std::string_view tag;
  std::string_view fine_tag;

  bool is(std::string_view tags) const { return is_among(tag, tags); }
  bool is_in(std::string_view keys) const { return is_among(key, keys); }
  bool is_finite() const { return fine_tag.ends_with("FIN") || is_among(fine_tag, " VBZ VBD VBP MD "); }
  bool ends_clause() const { return key.empty() || is(" CCONJ SCONJ ") || is_in(" und oder aber and or but "); }
};

/// The words near one word in its sentence, by their distance from it.
class Surroundings {
 public:
  Surroundings(const Annotation& annotation, std::size_t index) : words_(2 * kReach + 1) {
    const auto sentence =
        std::ranges::partition_point(annotation.sentences, [&](const Sentence& s) { return s.tokens.end <= index; });
    const std::size_t begin =
        std::max<std::size_t>(sentence->tokens.begin, index - std::min<std::size_t>(index, kReach));
    for (std::size_t i = begin; i < sentence->tokens.end && i <= index + kReach; ++i) {
      const Token& token = annotation.tokens[i];
      words_[i + kReach - index] = {spelling_key(annotation.symbols[token.form]), annotation.tags[token.upos],
                                    annotation.tags[token.xpos]};
    }
    while (first_ > -kReach && !at(first_ - 1).ends_clause()) --first_;
    while (last_ < kReach && !at(last_ + 1).ends_clause()) ++last_;
  }

  bool shows_word(std::string_view language) const {
    if (clause_has([&](int i) { return i < 0 && i >= -3 && at(i).is_in(kNaming); })) return false;
    if (is_function_word(at(0).key, language)) return last_ > 0 || !at(-1).is(" ADP DET ");
    return at(-1).is_in(kDegrees) || is_attribute(language) || is_predicate() || is_manner() || is_verb(language);
  }

 private:
  const Word& at(int distance) const { return words_[distance + kReach]; }

  /// Asks about each other word of the clause.
  template <class Test>
  bool clause_has(Test test) const {
    for (int i = first_; i <= last_; ++i) {
      if (i != 0 && test(i)) return true;
    }
    return false;
  }

  /// "ein kleiner Hund", "a brown dog"
  bool is_attribute(std::string_view language) const {
    if (!at(0).is(" ADJ ") || !at(1).is(" NOUN ADJ ")) return false;
    const std::string& key = at(0).key;
    if (language == "de") return key.ends_with('e') || key.ends_with("er") || key.ends_with("es");
    return !is_given_name(key) || at(-1).is(" DET ");
  }

  bool is_subject(int i) const {
    if (!at(i).is(" NOUN PROPN PRON DET ")) return false;
    while (i > first_ && at(i - 1).is(" DET ADJ ")) --i;
    return i == first_ || !at(i - 1).is(" ADP ");
  }

  /// "das Haus ist klein", "weil es klein ist", "alt und klein"
  bool is_predicate() const {
    if (!at(0).is(" ADJ ADV ")) return false;
    const bool is_given = is_given_name(at(0).key);
    if (first_ == 0) return last_ == 0 && !is_given && at(-1).is(" CCONJ ") && at(-2).is(" ADJ ");
    const bool is_last = last_ == 0 || at(1).is_in(" genug enough ") || (last_ == 1 && at(1).is_in(kCopulas));
    const bool is_graded = at(-1).is_in(" zu so ");
    if (!is_last || (at(-1).is(" ADP DET ") && !is_graded) || at(-1).is_in(" dein deine euer eure your ")) return false;
    if (clause_has([&](int i) { return at(i).is(" VERB ") && !at(i).is_in(kCopulas); })) return false;
    if (is_given && !is_graded &&
        (at(-1).is(" NOUN PROPN ") ? last_ == 0 : clause_has([&](int i) { return at(i).is_in(kIntroducing); })))
      return false;
    return clause_has([&](int i) { return at(i).is_in(kCopulas); }) && clause_has([&](int i) { return is_subject(i); });
  }

  /// "er meint es ernst", "nicht ernst nehmen"
  bool is_manner() const {
    if (!at(-1).is_in(" es das nicht mich dich ihn uns euch alles ")) return false;
    return last_ == 0 ? clause_has([&](int i) { return at(i).is_in(kTakingAs) && at(i).is(" VERB "); })
                      : at(1).is_in(kTakingAs);
  }

  /// "ich koch gern", "dann will er", "it will rain"
  bool is_verb(std::string_view language) const {
    const bool is_only_finite = !clause_has([&](int i) { return at(i).is_finite(); });
    const bool opens_clause = first_ == -1 && at(-1).is_in(" ich er wir man i he she we they ");
    if (opens_clause && is_only_finite && !at(-2).is(" SCONJ ")) return true;
    if (!at(0).is(" VERB AUX ") || at(-1).is(" ADP ")) return false;
    const bool after_subject = first_ < 0 && is_subject(-1) && !at(-1).is(" DET ");
    if (language == "de") {
      return is_only_finite &&
             ((after_subject && (last_ > 0 || at(-1).is_in(kSubjects))) || (last_ > 0 && is_subject(1)));
    }
    if (at(0).fine_tag == "MD") {
      const int next = at(1).is(" ADV PART ") || at(1).is_in(kSubjects) ? 2 : 1;
      return at(next).fine_tag == "VB" && (after_subject || at(1).is_in(kSubjects));
    }
    const bool after_auxiliary = at(-1).is(" AUX PART ") && !at(-1).is_in(kCopulas);
    return last_ > 0 && ((after_subject && is_only_finite) || (after_auxiliary && at(1).is(" DET PRON ")));
  }

  std::vector<Word> words_;
  int first_ = 0;  ///< of its clause
  int last_ = 0;
};

}  // namespace

bool is_used_as_word(const Annotation& annotation, std::size_t index, std::string_view language) {
  return Surroundings(annotation, index).shows_word(language);
}

}  // namespace wortkern
