#include <gmock/gmock.h>

#include "annotate/small_treebanks.hpp"
#include "support/corpora.hpp"
#include "wortkern/annotate/lemmas/edit_script.hpp"
#include "wortkern/annotate/lemmas/hashed_table.hpp"
#include "wortkern/annotate/lemmas/lemmatizer.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/corpus/lemma.hpp"

namespace wortkern {
namespace {

std::string by_analogy(std::string_view word, std::string_view target, std::string_view other) {
  std::string result;
  return EditScript::between(word, target).apply(other, result) ? result : "no fit";
}

TEST(EditScript, CarriesOverToSimilarWords) {
  EXPECT_EQ(by_analogy("Bäume", "Baum", "Lärmschutzzäune"), "Lärmschutzzaun");
  EXPECT_EQ(by_analogy("geglaubt", "glauben", "aufgesteigert"), "aufsteigeren");
  EXPECT_EQ(by_analogy("abzubauen", "abbauen", "einzulesen"), "einlesen");
  EXPECT_EQ(by_analogy("Kleine", "klein", "Üble"), "übl");
  EXPECT_EQ(by_analogy("Bäume", "Baum", "Tische"), "no fit");
  EXPECT_EQ(by_analogy("cats", "cat", "s"), "no fit");
}

TEST(EditScript, TurnsAnyWordIntoItsTarget) {
  Random random(1);
  const std::vector<std::string> pieces{"a", "ä", "Ä", "ö", "ge", "G", "ß", "İ", "я", "-"};
  for (int i = 0; i < 2'000; ++i) {
    const std::string word = random_text(random, pieces, 1 + random.below(6));
    const std::string target = random_text(random, pieces, 1 + random.below(6));
    ASSERT_EQ(by_analogy(word, target, word), target) << word;
  }
}

TEST(HashedTable, AgreesWithAMap) {
  Random random(2);
  HashedTable::Entries entries;
  for (std::uint16_t i = 0; i < 1'000; ++i) entries[random.next()] = i;
  const HashedTable table(entries);
  for (const auto& [key, value] : entries) {
    ASSERT_EQ(table.find(key), value);
    ASSERT_EQ(table.find(random.next()), std::nullopt);
  }
}

/// As a model might have labelled it: "schritt" and "Kästen" are wrong.
Lemmatizer german(const std::string& language = "de") {
  const std::vector treebanks{
      treebank_of({"Tische/Tisch/NOUN/NN Hunde/Hund/NOUN/NN Wege/Weg/NOUN/NN Berge/Berg/NOUN/NN Kästen/Käst/NOUN/NN",
                   "Sie/sie/PRON/PPER schritt/schritt/VERB/VVFIN räumt/räumen/VERB/VVFIN sagt/sagen/VERB/VVFIN "
                   "auf/auf/ADP/PTKVZ"})};
  const ScratchFolder folder;
  const std::vector lists{
      folder.write("a.tsv",
                   "word\tclass\tpos\nschritt\tschreiten\tV\nKästen\tKasten\tN\nSchritt\tSchritt\tN\n"
                   "Tische\tTisch\tN\nHunde\tHund\tN\nsagt\tsagen\tV\nräumt\träumen\tV\n")};
  return load_from<Lemmatizer>(bytes_of(Lemmatizer::train(treebanks, lists, language)));
}

std::string whole_lemmas(const Annotation& annotation) {
  std::string text;
  for (const Token& token : annotation.tokens) (text += text.empty() ? "" : " ") += whole_lemma(annotation, token);
  return text;
}

std::string lemmas_of(const std::string& sentence, Fill fill = Fill::kGaps, const Lemmatizer& lemmatizer = german()) {
  Corpus corpus = treebank_of({sentence});
  lemmatizer.annotate(corpus.annotation, fill);
  return whole_lemmas(corpus.annotation);
}

TEST(Lemmatizer, LetsTheWordListOutvoteTheTreebank) {
  EXPECT_EQ(lemmas_of("Sie/_/PRON/PPER schritt/_/VERB/VVFIN zwei/_/NUM/CARD Schritte/_/NOUN/NN"),
            "sie schreiten zwei Schritt");
}

TEST(Lemmatizer, FollowsTheLastPartOfACompound) {
  EXPECT_EQ(lemmas_of("Sandkästen/_/NOUN/NN voranschritt/_/VERB/VVFIN"), "Sandkasten voranschreiten");
}

TEST(Lemmatizer, TrustsATreebankThatNoListChecks) {
  const std::vector treebanks{treebank_of({"saw/see/VERB saw/saw/NOUN cats/cat/NOUN dogs/dog/NOUN"})};
  EXPECT_EQ(lemmas_of("saw/_/NOUN saw/_/VERB owls/_/NOUN", Fill::kAll, Lemmatizer::train(treebanks, {}, "en")),
            "saw see owl");
}

TEST(Lemmatizer, KeepsGivenLemmasUnlessAsked) {
  EXPECT_EQ(lemmas_of("Tische/Möbel/NOUN/NN Hunde/_/NOUN/NN"), "Möbel Hund");
  EXPECT_EQ(lemmas_of("Tische/Möbel/NOUN/NN", Fill::kAll), "Tisch");
  EXPECT_EQ(lemmas_of("Tische/Möbel/NOUN/NN", Fill::kNothing), "Möbel");
}

TEST(Lemmatizer, NamesSeparableVerbsInMisc) {
  const std::string sentence = "räumt/_/VERB/VVFIN/0/root auf/_/ADP/PTKVZ/1/svp";
  Annotation annotation = treebank_of({sentence}).annotation;
  Token& verb = annotation.tokens[0];
  verb.misc = annotation.symbols.intern("WholeVerb=abräumen|SpaceAfter=No");
  german().annotate(annotation, Fill::kAll);
  EXPECT_EQ(annotation.symbols[verb.lemma], "räumen");
  EXPECT_EQ(annotation.symbols[verb.misc], "SpaceAfter=No|WholeVerb=aufräumen");
  EXPECT_EQ(whole_lemmas(annotation), "aufräumen auf");
  EXPECT_EQ(lemmas_of(sentence, Fill::kAll, german("en")), "räumen auf");
  EXPECT_EQ(lemmas_of("räumt/aufräumen/VERB/VVFIN/0/root auf/_/ADP/PTKVZ/1/compound:prt"), "aufräumen auf");
}

TEST(Lemmatizer, IsEmptyWithoutLemmas) {
  const std::vector treebanks{treebank_of({"a/_/X"})};
  EXPECT_TRUE(load_from<Lemmatizer>(bytes_of(Lemmatizer::train(treebanks, {}, "en"))).empty());
}

TEST(Lemmatizer, RefusesACutModelAndABadList) {
  const std::string bytes = bytes_of(german());
  for (std::size_t size = 0; size < bytes.size(); size += 7)
    EXPECT_THROW(load_from<Lemmatizer>(bytes.substr(0, size)), InputError);
  const ScratchFolder folder;
  const std::vector lists{folder.write("a.tsv", "word\tclass\tpos\nging\tgehen\tV\nlief\t\tV\n")};
  EXPECT_THAT([&] { Lemmatizer::train({}, lists, "de"); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("a.tsv:3")));
}

}  // namespace
}  // namespace wortkern
