#include <nlohmann/json.hpp>

#include "cli/program.hpp"

namespace wortkern {
namespace {

using testing::HasSubstr;
using testing::Not;
using AnnotateVerb = Program;

TEST_F(AnnotateVerb, GivesGermanEveryLayer) {
  folder.write(
      "a.txt",
      "Sie schritt zwei Schritte. Er räumt den Keller auf. Danach fuhr Angela Merkel mit dem Zug nach Berlin :)\n");
  ASSERT_EQ(run("annotate a.txt"), 0) << err;
  EXPECT_THAT(err, HasSubstr("guessed: German"));
  EXPECT_THAT(out.substr(out.find("\t:)")), Not(HasSubstr("NE=")));
  for (const char* part :
       {"# newdoc id = a.txt", "\tschritt\tschreiten\tVERB\tVVFIN\t", "\tSchritte\tSchritt\tNOUN\tNN\t",
        "WholeVerb=aufräumen", "\t2\tsvp\t", "NE=B-LOC", "NE=I-PER", "# constituency = "}) {
    EXPECT_THAT(out, HasSubstr(part));
  }
}

TEST_F(AnnotateVerb, KeepsTheRowsOfATable) {
  folder.write("a.csv", "text,label\nNo. Never.,short\nThe dogs didn't bark.,long\n");
  ASSERT_EQ(run("annotate a.csv --lang en -o a.conllu"), 0) << err;
  EXPECT_THAT(folder.read("a.conllu"), HasSubstr("\tdogs\tdog\tNOUN\tNNS\t"));
  ASSERT_EQ(run("kernel a.conllu --rows document --layer phrase-shapes --kernel subtree:1"), 0) << err;
  EXPECT_EQ(std::ranges::count(out, '\n'), 2);
  ASSERT_EQ(run("kernel a.csv --lang en --rows sentence --layer pos --where label=short"), 0) << err;
  EXPECT_EQ(std::ranges::count(out, '\n'), 2);
}

TEST_F(AnnotateVerb, KeepsAnnotationUnlessItsStepIsAskedFor) {
  folder.write("a.conllu", "1\tDogs\tmine\t_\t_\t_\t_\t_\t_\t_\n2\tbark\tmine\t_\t_\t_\t_\t_\t_\t_\n\n");
  ASSERT_EQ(run("annotate a.conllu --lang en"), 0) << err;
  EXPECT_THAT(out, HasSubstr("Dogs\tmine\tNOUN"));
  ASSERT_EQ(run("annotate a.conllu --lang en --chain tag,lemmatize"), 0) << err;
  EXPECT_THAT(out, HasSubstr("Dogs\tdog\tNOUN\tNNS\tNumber=Plur\t_\t_"));
  EXPECT_EQ(run("annotate a.conllu --lang en --chain tag,phrases"), 2);
  EXPECT_THAT(err, HasSubstr("add parse"));
}

TEST_F(AnnotateVerb, NeverUsesTheWrongModel) {
  folder.write("a.txt", "Le train ne circule pas aujourd'hui, parce que la ligne est fermée pour des travaux.\n");
  ASSERT_EQ(run("annotate a.txt"), 0) << err;
  EXPECT_THAT(err, HasSubstr("no model for French"));
  EXPECT_THAT(out, HasSubstr("2\ttrain\t_\t_\t_"));
}

TEST_F(AnnotateVerb, StreamsAsOneDocumentAtAnyThreadCount) {
  std::string text;
  for (int i = 0; i < 12'000; ++i) text += "Das ist der Satz mit der Nummer " + std::to_string(i) + " darin.\r\n";
  folder.write("a.txt", text);
  ASSERT_EQ(run("annotate a.txt --lang de --chain tokenize --threads 1"), 0) << err;
  const std::string alone = out;
  EXPECT_EQ(alone.rfind("# newdoc"), 0);
  EXPECT_THAT(alone.substr(alone.rfind("# sent_id")), testing::StartsWith("# sent_id = 12000\n"));
  ASSERT_EQ(run("annotate a.txt --lang de --chain tokenize"), 0) << err;
  EXPECT_TRUE(out == alone);
}

TEST_F(AnnotateVerb, TrainsScoresAndRefusesBrokenModels) {
  ASSERT_EQ(run("annotate '" WORTKERN_EXAMPLES "/register.csv' --lang de -o gold.conllu"), 0) << err;
  ASSERT_EQ(run("model train gold.conllu --epochs 20 --depth 1 --cells 16 -o m"), 0) << err;
  EXPECT_FALSE(std::filesystem::exists(folder.path() / "m.checkpoint"));
  ASSERT_EQ(run("annotate gold.conllu --model m --chain tag,parse -o system.conllu"), 0) << err;
  ASSERT_EQ(run("model score gold.conllu system.conllu --json"), 0) << err;
  const double upos = nlohmann::json::parse(out)["UPOS"]["f1"];
  EXPECT_GT(upos, 0.8);
  EXPECT_LT(upos, 1);

  folder.write("short", folder.read("m").substr(0, 5000));
  EXPECT_EQ(run("annotate gold.conllu --model short"), 1);
  EXPECT_THAT(err, HasSubstr("short: this model file is cut short"));
  EXPECT_EQ(run("annotate system.conllu --model gold.conllu"), 1);
  EXPECT_THAT(err, HasSubstr("gold.conllu: this is no annotation model"));
}

TEST_F(AnnotateVerb, IsDoneByAStudy) {
  ASSERT_EQ(run("study '" WORTKERN_EXAMPLES "/register.csv' --kernels bag --costs 1 --json -o out"), 0) << err;
  EXPECT_EQ(nlohmann::json::parse(out)["cells"].size(), 16);
  EXPECT_THAT(err, Not(HasSubstr("missing")));
}

TEST_F(AnnotateVerb, SavesSeparableVerbsInEveryFormatWithLemmas) {
  folder.write("a.csv", "id,label,text\na,x,Er räumt den Keller auf.\nb,y,Wir wollen aufräumen!\n");
  ASSERT_EQ(run("kernel a.csv --lang de --layer lemmas --kernel bag"), 0) << err;
  const std::string expected = out;
  for (const std::string name : {"b.conllu", "b.csv", "b.jsonl", "b.xlsx", "b.tcf", "b.vrt"}) {
    ASSERT_EQ(run("annotate a.csv --lang de -o " + name), 0) << err;
    EXPECT_THAT(err, Not(HasSubstr("MISC")));
    ASSERT_EQ(run("kernel " + name + " --layer lemmas --kernel bag"), 0) << err;
    EXPECT_EQ(out, expected) << name;
  }
  ASSERT_EQ(run("annotate b.csv --lang de"), 0) << err;
  EXPECT_THAT(out, Not(HasSubstr("aufauf")));
}

TEST_F(AnnotateVerb, ShowsOffsetsLanguageAndTagsetsInTcf) {
  folder.write("a.csv", "text\n🙂 Danke\nI saw the dog.\n");
  ASSERT_EQ(run("annotate a.csv --lang de --to tcf"), 0) << err;
  for (const char* part : {R"(start="2" end="7">Danke<)", R"(start="11" end="14">saw<)", R"(lang="de")",
                           R"(tagset="tiger")", R"(tagset="tigertb")"}) {
    EXPECT_THAT(out, HasSubstr(part));
  }
  ASSERT_EQ(run("annotate a.csv --lang en --to tcf"), 0) << err;
  EXPECT_THAT(out, HasSubstr(R"(tagset="ud")"));
  EXPECT_THAT(out, testing::ContainsRegex("<parsing [^>]*tagset=\"penntb\""));
}

TEST_F(AnnotateVerb, CountsOffsetsAcrossPieces) {
  std::string text;
  for (int i = 0; i < 30'000; ++i) text += "Schön da. ";
  folder.write("a.txt", text + "Ende");
  ASSERT_EQ(run("annotate a.txt --lang de --chain tokenize --offsets"), 0) << err;
  EXPECT_THAT(out.substr(out.size() - 50), HasSubstr("TokenRange=300000:300004\n"));
  ASSERT_EQ(run("annotate a.txt --lang de --chain tokenize -o a.conllu"), 0) << err;
  ASSERT_EQ(run("annotate a.conllu --lang fr --offsets"), 0) << err;
  EXPECT_THAT(out.substr(out.size() - 50), HasSubstr("TokenRange=300000:300004\n"));
}

TEST_F(AnnotateVerb, GuessesTheLanguageFromAllInputs) {
  std::string german;
  for (int i = 0; i < 6'000; ++i)
    german += "Der Zug " + std::to_string(i) + " fährt heute nicht, weil die Strecke gesperrt ist. ";
  folder.write("de.txt", german);
  folder.write("en.txt", "The train is not running today, because the line is closed.\n");
  folder.write("title.txt", "Kapitel 1\n\n" + german);
  for (const std::string inputs : {"en.txt de.txt", "title.txt"}) {
    ASSERT_EQ(run("annotate --chain tokenize " + inputs), 0) << err;
    EXPECT_THAT(err, HasSubstr("guessed: German")) << inputs;
  }
}

TEST_F(AnnotateVerb, AnalysesThePlainSpellingAndKeepsTheWrittenOne) {
  folder.write("a.txt", "Der Vogel \uFB02og über die Häu\u00ADser und Gär\u200Bt\u200Cen.\n");
  ASSERT_EQ(run("annotate a.txt --lang de"), 0) << err;
  for (const char* part : {"\uFB02og\tfliegen\tVERB", "Häu\u00ADser\tHaus\tNOUN", "Gär\u200Bt\u200Cen\tGarten\tNOUN"}) {
    EXPECT_THAT(out, HasSubstr(part));
  }
}

TEST_F(AnnotateVerb, KeepsARowOfSeveralSentencesInATable) {
  folder.write("a.csv", "id,label,text\na,x,Nein. Wir gehen nie.\nb,y,\n");
  ASSERT_EQ(run("annotate a.csv --lang de"), 0) << err;
  EXPECT_THAT(err, HasSubstr("Left out 1 empty text: line 3"));
  const std::string direct = out;
  for (const std::string name : {"b.csv", "b.tsv", "b.jsonl", "b.xlsx"}) {
    ASSERT_EQ(run("annotate a.csv --lang de -o " + name), 0) << err;
    ASSERT_EQ(run("convert " + name), 0) << err;
    EXPECT_EQ(out, direct) << name;
  }
  ASSERT_EQ(run("convert b.csv --rows sentence --to jsonl"), 0) << err;
  EXPECT_THAT(out, HasSubstr("\"a-2\""));
  folder.write("a.txt", "Nein. Nie.\n");
  ASSERT_EQ(run("annotate a.txt --lang de --to jsonl"), 0) << err;
  EXPECT_EQ(std::ranges::count(out, '\n'), 2);
  ASSERT_EQ(run("annotate a.txt --lang de --to jsonl --rows document"), 0) << err;
  EXPECT_EQ(std::ranges::count(out, '\n'), 1);
}

TEST_F(AnnotateVerb, RefusesPhrasesOnTheDependenciesOfAnotherScheme) {
  folder.write("a.conllu",
               "1\tEr\ter\tPRON\tPPER\t_\t2\tnsubj\t_\t_\n2\tgeht\tgehen\tVERB\tVVFIN\t_\t0\troot\t_\t_\n\n");
  EXPECT_EQ(run("annotate a.conllu --lang de --chain phrases"), 2);
  EXPECT_THAT(err, HasSubstr("add parse"));
  EXPECT_EQ(run("annotate a.conllu --lang de"), 0) << err;
}

}  // namespace
}  // namespace wortkern
