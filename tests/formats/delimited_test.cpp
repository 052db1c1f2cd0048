#include "formats/reading.hpp"
#include "wortkern/base/random.hpp"
#include "wortkern/formats/table_writer.hpp"

namespace wortkern {
namespace {

using namespace std::string_literals;

TEST(Delimited, ReadsATableHoweverItWasSaved) {
  for (const char* file : {
           "label,text\na,\"Süß; gut, ja\"\nb,\"x\n\"\"y\"\"\"",
           "\uFEFFLabel;TEXT\r\na;\"Süß; gut, ja\"\r\nb;\"x\r\n\"\"y\"\"\"\r\n",
           "label,text\ra,\"Süß; gut, ja\"\rb,\"x\r\"\"y\"\"\"\r",
           "label,text\ra,\"Süß; gut, ja\"\rb,\"x\n\"\"y\"\"\"\r",
           "label\ttext\na\tSüß; gut, ja\nb\t\"x\n\"\"y\"\"\"\n",
           "sep=:\nlabel:text\na:Süß; gut, ja\nb:\"x\n\"\"y\"\"\"\n",
           "\"My corpus, 2nd try\n;;\n\n label ;text;\n\na;\"Süß; gut, ja\" ;\n;;\nb;\"x\n\"\"y\"\"\";;\n\n",
           "label, text\na, \"Süß; gut, ja\"\nb, \"x\n\"\"y\"\"\"\n",
           "\"No.\n(old)\",label,text\n1,a,\"Süß; gut, ja\"\n2,b,\"x\n\"\"y\"\"\"\n",
           "label,text\na,\"Süß; gut, ja\"\nlabel,text\nb,\"x\n\"\"y\"\"\"\n",
       }) {
    EXPECT_THAT(rows(read_as("a.csv", file)), ElementsAre("a:Süß; gut, ja", "b:x\n\"y\"")) << file;
  }
}

TEST(Delimited, KeepsEveryCharacterOfAText) {
  const std::string huge(3'000'000, 'h');
  EXPECT_EQ(rows(read_as("a.csv", "label,text\na, $[\0] \nb,a 5\" disk\nc,'=1\nd,"s + huge)),
            (Strings{"a: $[\0] "s, "b:a 5\" disk", "c:'=1", "d:" + huge}));
}

TEST(Delimited, TakesQuotesInTsvAsTextUnlessASpreadsheetSetThem) {
  const auto tsv = [](const std::string& body) { return rows(read_as("a.tsv", "label\ttext\n" + body)); };
  EXPECT_THAT(tsv("a\t\"Go,\" she said.\nb\t\"No\n"), ElementsAre("a:\"Go,\" she said.", "b:\"No"));
  EXPECT_THAT(tsv("a\t\"Go on.\nb\tStop.\"\n"), ElementsAre("a:\"Go on.", "b:Stop.\""));
  EXPECT_THAT(tsv("a\t\"Go.\"\n"), ElementsAre("a:\"Go.\""));
  EXPECT_THAT(tsv("a\t\"\"\"Go.\"\"\"\nb\t\"x\ty\"\n"), ElementsAre("a:\"Go.\"", "b:x\ty"));
  EXPECT_THAT(rows(read_as("a.tsv", "\"label\"\t\"text\"\n\"a\"\t\"Go.\"\n")), ElementsAre("a:Go."));
}

TEST(Delimited, NamesTheLineOfABrokenRow) {
  const std::string start = "label,text\na,\"x\ny\"\n";
  EXPECT_THAT(error_of("a.csv", start + "b,one, two\n"), HasSubstr("a.csv:4: this row has 3 cells"));
  EXPECT_THAT(error_of("a.csv", start + "b,one\ntwo\n"), HasSubstr("a.csv:5: this row has 1 cell"));
  EXPECT_THAT(error_of("a.csv", start + "b,\"one\nc,two\n"), AllOf(HasSubstr("a.csv:4:"), HasSubstr("never closed")));
  EXPECT_THAT(error_of("a.csv", start + "b,\"one\nc,\"two\"\n"), AllOf(HasSubstr("a.csv:4:"), HasSubstr("line 5")));
  EXPECT_THAT(error_of("a.csv", start + "b,\"one\" two\n"), HasSubstr("a.csv:4: a quoted cell goes on"));
  EXPECT_THAT(error_of("a.csv", start + "b,x" + std::string(20'000, ',')), HasSubstr("limit"));
}

TEST(Delimited, ReadsOneColumnAsWholeLines) {
  EXPECT_THAT(rows(read_as("a.csv", "text\nyes, no; maybe\n\n\"\"\n\"a,b\"\n", {})),
              ElementsAre(":yes, no; maybe", ":", ":a,b"));
}

TEST(TableWriter, GuardsFormulasButNotNumbers) {
  EXPECT_EQ(table_row({"=1+1", "@a", "-1+2", "-1.5", "+", "a\tb", "it's"}),
            "\"'=1+1\"\t\"'@a\"\t\"'-1+2\"\t-1.5\t+\t\"a\tb\"\tit's\n");
}

TEST(TableWriter, WritesWhatReadsBackUnchanged) {
  Random random(1);
  const std::string_view alphabet = "a1=+-@'\"\t\n,; ";
  for (int trial = 0; trial < 2000; ++trial) {
    const char separator = trial % 2 == 0 ? ',' : '\t';
    std::string file = table_row({"label", "text"}, separator);
    Strings expected;
    for (std::size_t count = 1 + random.below(3); count > 0; --count) {
      std::string text(random.below(6), ' ');
      for (char& symbol : text) symbol = alphabet[random.below(alphabet.size())];
      if (separator == '\t' && text.find('\n') != std::string::npos) std::erase(text, '\t');  // may spell whole rows
      file += table_row({"a", text}, separator);
      expected.push_back("a:" + text);
    }
    ASSERT_EQ(rows(read_as("a.csv", file, {})), expected) << file;
  }
}

}  // namespace
}  // namespace wortkern
