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

}  // namespace
}  // namespace wortkern
