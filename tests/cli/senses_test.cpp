#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "program.hpp"

namespace wortkern {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string entry(const char* lemma, std::initializer_list<const char*> synsets) {
  std::string xml = fmt::format(R"(<LexicalEntry id="{0}"><Lemma writtenForm="{0}" partOfSpeech="n"/>)", lemma);
  for (const char* synset : synsets) xml += fmt::format(R"(<Sense id="{0}-{1}" synset="{1}"/>)", lemma, synset);
  return xml + "</LexicalEntry>";
}

class Senses : public Program {
 protected:
  Senses() {
    std::string xml = "<LexicalResource><Lexicon>" + entry("Bank", {"seat", "firm"}) + entry("Geld", {"money"}) +
                      entry("Lehrer", {"teacher"}) + entry("Fuchs", {"fox"});
    for (const auto [id, field, gloss] : {std::array{"seat", "artifact", "Sitz aus Holz"},
                                          {"firm", "group", "verleiht Geld"},
                                          {"money", "possession", ""},
                                          {"teacher", "person", ""},
                                          {"fox", "animal", ""}}) {
      xml += fmt::format(R"(<Synset id="{}" lexfile="noun.{}"><Definition>{}</Definition></Synset>)", id, field, gloss);
    }
    for (int i = 0; i < 200; ++i) xml += fmt::format(R"(<Synset id="spare{}"/>)", i);
    folder.write("de.xml", xml + "</Lexicon></LexicalResource>");
  }
};

TEST_F(Senses, AreChosenInContext) {
  folder.write("t.txt", "Die Bank steht im Park.\nDie Bank hat mein Geld.\n");
  ASSERT_EQ(run(R"(search t.txt '[sense="noun.group"]' --lang de --wordnet de.xml)"), 0) << err;
  EXPECT_THAT(out, HasSubstr("hat mein Geld"));
  EXPECT_THAT(out, Not(HasSubstr("Park")));
  EXPECT_EQ(run("kernel t.txt --layer senses --lang de"), 1);
  EXPECT_THAT(err, HasSubstr("--wordnet"));
}

TEST_F(Senses, TravelWithAClassifier) {
  std::string table = "text,label\n";
  for (const char* verb : {"läuft", "schläft", "wartet", "trinkt"})
    table += fmt::format("Der Fuchs {0}.,Tier\nDer Lehrer {0}.,Mensch\n", verb);
  folder.write("t.csv", table);
  ASSERT_EQ(run("train t.csv --layer tree-senses --kernel subset-tree:0.4 --lang de --wordnet de.xml -o m"), 0) << err;
  std::filesystem::remove(folder.path() / "de.xml");
  ASSERT_EQ(run("predict m t.csv"), 0) << err;
  EXPECT_THAT(err, HasSubstr("Accuracy 100"));
}

TEST_F(Senses, RankMetaphorsFirst) {
  folder.write("t.txt", "The man is a teacher.\nThe ballerina was a swan.\nTime is money.\n");
  folder.write("dead.txt", "Time is Money.\r\n");
  ASSERT_EQ(run("search t.txt --metaphors --dead dead.txt --lang en --json"), 0) << err;
  const auto rows = nlohmann::json::parse(out);
  ASSERT_EQ(rows.size(), 2);
  EXPECT_EQ(rows[0]["image_field"], "noun.animal");
  EXPECT_EQ(rows[1]["image"], "teacher");
  folder.write("t.txt", "Der Lehrer ist ein Fuchs.\n");
  ASSERT_EQ(run("search t.txt --metaphors --lang de --wordnet de.xml"), 0) << err;
  EXPECT_THAT(out, HasSubstr("Lehrer\tFuchs\tnoun.person\tnoun.animal"));
}

}  // namespace
}  // namespace wortkern
