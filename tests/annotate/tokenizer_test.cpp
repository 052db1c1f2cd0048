#include "wortkern/annotate/tokenizer/tokenizer.hpp"

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "wortkern/base/error.hpp"
#include "wortkern/base/random.hpp"
#include "wortkern/base/threads.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/corpus/surface.hpp"
#include "wortkern/formats/conllu/conllu.hpp"

namespace wortkern {
namespace {

using testing::HasSubstr;

Tokenizer rules(const std::string& language, const TokenizerOptions& options = {}) {
  Tokenizer tokenizer = Tokenizer::train({}, language);
  tokenizer.configure(options);
  return tokenizer;
}

Corpus tokenized(const Tokenizer& tokenizer, const std::string& text) {
  Corpus corpus;
  corpus.documents.push_back({.text = text});
  tokenizer.tokenize(corpus);
  return corpus;
}

/// Words with spaces between them, "+" within a contraction and " | " between sentences.
std::string show(const Corpus& corpus) {
  const Annotation& annotation = corpus.annotation;
  std::string shown;
  for (const Sentence& sentence : annotation.sentences) {
    if (!shown.empty()) shown += " |";
    for_each_surface(annotation, sentence, [&](const Surface& surface) {
      for (std::uint32_t i = surface.tokens.begin; i < surface.tokens.end; ++i) {
        if (!shown.empty()) shown += i == surface.tokens.begin ? ' ' : '+';
        shown += annotation.symbols[annotation.tokens[i].form];
      }
    });
  }
  return shown;
}

using Cases = std::vector<std::pair<std::string, std::string>>;

void expect_cuts(const Tokenizer& tokenizer, const Cases& cases) {
  for (const auto& [text, expected] : cases) EXPECT_EQ(show(tokenized(tokenizer, text)), expected);
}

std::string repeated(const std::string& part, std::size_t times) {
  std::string text;
  while (times-- > 0) text += part;
  return text;
}

std::string conllu_of(const Corpus& corpus) {
  std::string text;
  append_conllu(corpus, text);
  return text;
}

Corpus parse(const std::string& conllu) { return ConlluPiece{"test.conllu", 0, conllu}.parse(); }

void expect_nothing_lost(const Corpus& corpus) {
  const std::string_view text = corpus.documents[0].text;
  std::size_t end = 0;
  bool is_whole = true;
  for (const Sentence& sentence : corpus.sentences_of(corpus.documents[0])) {
    for_each_surface(corpus.annotation, sentence, [&](const Surface& surface) {
      const std::size_t offset = corpus.annotation.tokens[surface.tokens.begin].offset;
      is_whole = is_whole && offset >= end && trim(text.substr(end, offset - end)).empty() && !surface.form.empty() &&
                 text.substr(offset).starts_with(surface.form);
      end = offset + surface.form.size();
    });
  }
  EXPECT_TRUE(is_whole && trim(text.substr(end)).empty()) << text.substr(0, 200);
}

TEST(Tokenizer, TellsGermanOrdinalsAndAbbreviationsFromSentenceEnds) {
  expect_cuts(
      rules("de"),
      {{"Sie kommt am 9. Mai in die 4. Klasse.", "Sie kommt am 9. Mai in die 4. Klasse ."},
       {"Das Haus fiel 1987. Keiner half.", "Das Haus fiel 1987 . | Keiner half ."},
       {"Lies Seite 3. Maria wartet.", "Lies Seite 3 . | Maria wartet ."},
       {"Abgabe ist der 01.02.2031.", "Abgabe ist der 01.02.2031 ."},
       {"Kauf Brot, z. B. Zopf oder u.a. Brezeln.", "Kauf Brot , z. B. Zopf oder u.a. Brezeln ."},
       {"Dr. Ott mag Tee usw. Das reicht.", "Dr. Ott mag Tee usw. | Das reicht ."},
       {"Eine neue Art. Siehe Art. 5 zum Ein- und Ausbau.", "Eine neue Art . | Siehe Art. 5 zum Ein- und Ausbau ."},
       {"„Gehst du?“, fragte Ole. »Ja.« Er ging.", "„ Gehst du ? “ , fragte Ole . | » Ja . « | Er ging ."},
       {"Das Tor (70.) schoss Seidl. Auch Ott traf.", "Das Tor ( 70. ) schoss Seidl . | Auch Ott traf ."},
       {"Mit 90 km/h nach Frankfurt(M) und estn. Orten", "Mit 90 km/h nach Frankfurt ( M ) und estn. Orten"},
       {"Das ist Finn. Er sitzt rum. Oma misst mg/l.", "Das ist Finn . | Er sitzt rum . | Oma misst mg/l ."},
       {"Übers.: für CD-R und -RW", "Übers. : für CD-R und -RW"},
       {"» Ja . « Er ging .", "» Ja . « | Er ging ."},
       {"Ein:e Ärzt:in hilft Maler*innen.", "Ein:e Ärzt:in hilft Maler*innen ."},
       {"Sie ist 18. Franz. Er nimmt Vitamin C. Das hilft.",
        "Sie ist 18 . | Franz . | Er nimmt Vitamin C . | Das hilft ."},
       {"So geht’s in Uwe's Bar.", "So geht ’s in Uwe's Bar ."},
       {"Doch. Gern.", "Doch . | Gern ."}});
}

TEST(Tokenizer, KeepsAddressesEmoticonsAndEmojiWhole) {
  expect_cuts(rules("de"), {{"Die [Karte](https://example.org/k).", "Die [ Karte ] ( https://example.org/k ) ."},
                            {"www.example.org/a_(b), a.b@example.org!", "www.example.org/a_(b) , a.b@example.org !"},
                            {"#Glück @ute <a href=\"x\">da</a>", "#Glück @ute <a href=\"x\"> da </a>"},
                            {"hihi^^ so :))) tja :DDD ;-) :** -.- <3", "hihi ^^ so :))) tja :DDD ;-) :** -.- <3"},
                            {"es steht 2:3 (leider :-))", "es steht 2:3 ( leider :-) )"},
                            {"Toll!👨🏿‍🍳❄️🇩🇪🇫🇷1️⃣",
                             "Toll ! 👨🏿‍🍳 ❄️ 🇩🇪 🇫🇷 1️⃣"}});
}

TEST(Tokenizer, FollowsEnglishTreebanks) {
  expect_cuts(rules("en"), {{"I don’t know, Ann's cat cannot.", "I do+n’t know , Ann+'s cat can+not ."},
                            {"A well-known e-mail costs $1,200.50.", "A well - known e-mail costs $ 1,200.50 ."},
                            {"Mr. Lee left the U.S. at 5pm.", "Mr. Lee left the U.S. at 5 pm ."},
                            {"The girls' 'new toys' broke", "The girls+' ' new toys ' broke"},
                            {"Pens etc. They sell.", "Pens etc . | They sell ."}});
}

TEST(Tokenizer, FollowsEmpirist) {
  expect_cuts(rules("de", {.empirist = true}),
              {{"am 24.12.2020 d.h. 3-4 Tage", "am 24. 12. 2020 d. h. 3 - 4 Tage"},
               {"*kicher* meinAuto bei YouTube -> 5kg", "* kicher * mein Auto bei YouTube -> 5 kg"},
               {"„Faust“-Abend 2018/19 bei +3 Grad", "„ Faust “ -Abend 2018/19 bei +3 Grad"},
               {"SchülerInnen seit 2020-01-31", "SchülerInnen seit 2020 -01 -31"}});
}

TEST(Tokenizer, EndsSentencesAtBlankLinesAndDeclaredLineEnds) {
  expect_cuts(rules("de"), {{"Titel\r\n \r\nEin\r\nSatz", "Titel | Ein Satz"},
                            {"Halt.\u2028Geh los.", "Halt . | Geh los ."},
                            {"\uFEFF \n", ""}});
  expect_cuts(rules("de", {.line_ends_sentence = true}), {{"bis Seite 3.\nund\rdann", "bis Seite 3 . | und | dann"}});
}

TEST(Tokenizer, TakesTheUsersLists) {
  expect_cuts(rules("de"), {{"Der Oberstud. Kern (o: ok", "Der Oberstud . | Kern ( o : ok"}});
  expect_cuts(rules("de", {.abbreviations = {"Oberstud."}, .emoticons = {"(o:", ""}}),
              {{"Der Oberstud. Kern (o: ok", "Der Oberstud. Kern (o: ok"}});
}

TEST(Tokenizer, LeavesAnnotatedDocumentsAlone) {
  Corpus corpus = parse("1\ta.b\t_\t_\t_\t_\t_\t_\t_\t_\n\n");
  corpus.documents.push_back({.text = "🙂 Gut. Ja."});
  rules("de").tokenize(corpus);
  EXPECT_EQ(show(corpus), "a.b | 🙂 Gut . | Ja .");
  EXPECT_EQ(corpus.documents[1].sentences.begin, 1U);
  EXPECT_EQ(corpus.documents[1].sentences.end, 3U);
  EXPECT_EQ(corpus.annotation.tokens[2].offset, 5U);
}

TEST(Tokenizer, LosesNoText) {
  const std::vector<std::string> parts{
      "a",      "z",      "Ä",    "s",  "n't", "in",      "D",  "1",      "12", "2020", ".",
      ".",      ",",      ":",    "-",  "'",   "’",       "(",  ")",      "<",  ">",    "/",
      "*",      "@",      "#",    "&",  "_",   "^",       "=",  " ",      " ",  "\n",   "\u00A0",
      "\u200D", "\u0301", "🙂", "中", "。",  "http://", "de", "cannot", "\"", "?",    std::string(1, '\0')};
  Random random(7);
  for (const Tokenizer& tokenizer : {rules("de"), rules("en"), rules("fi"), rules("de", {.empirist = true})}) {
    for (int round = 0; round < 3000; ++round) {
      std::string text;
      for (std::size_t i = random.below(12); i > 0; --i) text += parts[random.below(parts.size())];
      expect_nothing_lost(tokenized(tokenizer, text));
    }
  }
}

TEST(Tokenizer, CopesWithEndlessRepeats) {
  EXPECT_EQ(tokenized(rules("de"), repeated("ha", 50'000)).annotation.tokens.size(), 1U);
  for (const std::string part : {"a'", "a.", "a-", "1.", ":)", "<a b=", "("}) {
    expect_nothing_lost(tokenized(rules("en"), repeated(part, 50'000)));
  }
}

TEST(Tokenizer, GivesTheSameOnAnyNumberOfThreads) {
  const std::string text = repeated("We don't know Dr. Fox. He is leaving tomorrow. So be it! ", 30'000);
  set_thread_count(1);
  const Corpus alone = tokenized(rules("en"), text);
  set_thread_count(2);
  const Corpus shared = tokenized(rules("en"), text);
  set_thread_count(0);
  EXPECT_EQ(alone.documents[0].sentences.size(), 90'000U);
  EXPECT_TRUE(conllu_of(alone) == conllu_of(shared));
  expect_nothing_lost(shared);
}

TEST(Tokenizer, CutsAtTheSurestPlace) {
  const auto rest = [](std::string_view text) { return text.substr(Tokenizer::last_safe_cut(text)); };
  EXPECT_EQ(rest("Eins\n\nZwei\r\n\r\nDrei. Vier"), "Drei. Vier");
  EXPECT_EQ(rest("Wir warteten. Über Dr. Ott am 3. Mai"), "Über Dr. Ott am 3. Mai");
  EXPECT_EQ(rest("ohne jedes Ende"), "Ende");
  EXPECT_EQ(rest("hahaha"), "hahaha");
}

/// "Sur l'eau du lac, env. trois" and "Merci", with nothing between them.
Corpus small_treebank() {
  std::string conllu;
  for (const std::string row : {"1\tSur", "2\tl'", "3\teau", "4-5\tdu", "4\tde", "5\tle", "6\tlac", "7\tenv.",
                                "8\ttrois", "", "1\tMerci", ""}) {
    if (!row.empty()) conllu += row + repeated("\t_", 7) + (row == "2\tl'" ? "\tSpaceAfter=No" : "\t_");
    conllu += '\n';
  }
  return parse(repeated(conllu, 30));
}

TEST(Tokenizer, LearnsFromATreebankAndSurvivesSaving) {
  const Corpus treebank = small_treebank();
  BinaryWriter writer;
  Tokenizer::train({&treebank, 1}, "fr").save(writer);
  BinaryReader reader(writer.bytes(), "model");
  const std::string text = "Du pain à l’ail env. trois Merci";
  EXPECT_EQ(show(tokenized(Tokenizer(reader), text)), "De+le pain à l’ ail env. trois | Merci");
  EXPECT_EQ(show(tokenized(rules("fr"), text)), "Du pain à l’ail env . trois Merci");

  BinaryReader truncated(std::string_view(writer.bytes()).substr(0, 100), "model");
  EXPECT_THROW(Tokenizer{truncated}, InputError);
}

std::string repaired_words(const std::vector<std::string>& words) {
  std::string conllu;
  for (std::size_t i = 0; i < words.size(); ++i)
    conllu += std::to_string(i + 1) + '\t' + words[i] + repeated("\t_", 8) + '\n';
  Corpus corpus = parse(conllu + '\n');
  rules("de").repair_tokens(corpus);
  return show(corpus);
}

TEST(Sentences, GoOnAfterCompanyFormsAndWeekdays) {
  expect_cuts(rules("de"), {{"Die Meier GmbH & Co. KG wächst. Er spielt am Sa. Abend.",
                             "Die Meier GmbH & Co. KG wächst . | Er spielt am Sa. Abend ."},
                            {"Wir öffnen am So. Nachmittag. So. Das ist so. Gut.",
                             "Wir öffnen am So. Nachmittag . | So . | Das ist so . | Gut ."},
                            {"Er kommt am Di. Dann geht er.", "Er kommt am Di. | Dann geht er ."}});
}

TEST(RepairTokens, RejoinsAndSplitsOffEmoticonsOnly) {
  EXPECT_EQ(repaired_words({"gut", ":", "-", ")", ")", "haha^^", "z.B.", "ja🙂🙂"}),
            "gut :-)) haha ^^ z.B. ja 🙂 🙂");
  EXPECT_EQ(repaired_words({"Stand", ":", "3", ";", "(", "so", ":", ")"}), "Stand : 3 ; ( so : )");
}

TEST(RepairTokens, ClosesEmoticonsInSpacedText) {
  Corpus corpus;
  corpus.documents.push_back({.text = "haha^^ : - ) gut\nStand : 3 ( so : )\n"});
  rules("de").repair_tokens(corpus);
  EXPECT_EQ(corpus.documents[0].text, "haha^^ :-) gut\nStand : 3 ( so : )\n");
}

TEST(RepairTokens, KeepsTheOtherAnnotationSound) {
  Corpus corpus = parse(
      "# text = ; ) zum Fest:D hin\n"
      "# constituency = (S (P ;) (P -RRB-) (A zu) (A dem) (N Fest:D) (A hin))\n"
      "1\t;\t;\tPUNCT\t_\t_\t2\tpunct\t2:punct\t_\n"
      "2\t)\t)\tPUNCT\t_\t_\t5\tpunct\t5:punct\t_\n"
      "3-4\tzum\t_\t_\t_\t_\t_\t_\t_\t_\n"
      "3\tzu\tzu\tADP\t_\t_\t5\tcase\t5:case\t_\n"
      "4\tdem\tder\tDET\t_\t_\t5\tdet\t5:det\t_\n"
      "5\tFest:D\tFest:D\tNOUN\t_\t_\t0\troot\t0:root\tGloss=feast\n"
      "5.1\tgeht\t_\t_\t_\t_\t_\t_\t5:dep\t_\n"
      "6\thin\thin\tADV\t_\t_\t5\tadvmod\t5.1:advmod\t_\n\n");
  rules("de").repair_tokens(corpus);
  const std::string written = conllu_of(corpus);
  EXPECT_THAT(written, HasSubstr("# text = ;) zum Fest:D hin\n"));
  EXPECT_THAT(written, HasSubstr("(N Fest) (SYM :D) (A hin)"));
  EXPECT_THAT(written, HasSubstr("1\t;)\t;)\tSYM\t_\t_\t4\tpunct\t4:punct\t_\n"
                                 "2-3\tzum\t_\t_\t_\t_\t_\t_\t_\t_\n"
                                 "2\tzu\tzu\tADP\t_\t_\t4\tcase\t4:case\t_\n"
                                 "3\tdem\tder\tDET\t_\t_\t4\tdet\t4:det\t_\n"
                                 "4\tFest\tFest\tNOUN\t_\t_\t0\troot\t0:root\tGloss=feast|SpaceAfter=No\n"
                                 "4.1\tgeht\t_\t_\t_\t_\t_\t_\t4:dep\t_\n"
                                 "5\t:D\t:D\tSYM\t_\t_\t4\tdep\t4:dep\t_\n"
                                 "6\thin\thin\tADV\t_\t_\t4\tadvmod\t4.1:advmod\t_\n"));
}

}  // namespace
}  // namespace wortkern
