#include <string>

#include "cli/program.hpp"

namespace wortkern {
namespace {

using testing::HasSubstr;
using testing::Not;

class TaggerVerbs : public Program {
 protected:
  /// Only its context tells what "can" is.
  TaggerVerbs() {
    std::string text;
    for (int i = 0; i < 40; ++i) {
      text += "the\tD\ncan\tN\nfell\tV\n.\tP\n\nwe\tR\ncan\tM\ngo\tV\n.\tP\n\nthey\tR\ncan\tM\nrun\tV\n.\tP\n\n";
    }
    folder.write("train.vrt", text);
    folder.write("test.vrt", "we\tR\ncan\tM\nrun\tV\n.\tP\n\nthe\tD\ncan\tN\nfell\tV\n.\tP\n\n");
    folder.write("a.txt", "the_D can_N fell_V\nwe_R can_M go_V\n");
    folder.write("b.txt", "the_D can_M fell_V\nwe_R can_M go_V\n");
  }

  void fill(const std::string& name, const std::string& tag) {
    std::string sheet = folder.read("sheet.tsv");
    const std::size_t gap = sheet.find("\tcan\t\t");
    ASSERT_NE(gap, std::string::npos) << sheet;
    folder.write(name, sheet.insert(gap + 5, tag));
  }
};

TEST_F(TaggerVerbs, EachMethodUsesContextAfterSaving) {
  for (const std::string method : {"hmm", "brill", "maxent", "memory", "vote", "weighted-vote", "stack", "arbiter"}) {
    ASSERT_EQ(run("tagger train train.vrt --test test.vrt -o t --method " + method), 0) << err;
    ASSERT_EQ(run("tagger tag t test.vrt --to mbt"), 0) << err;
    EXPECT_EQ(out, "we/R can/M run/V ./P <utt>\nthe/D can/N fell/V ./P <utt>\n") << method;
  }
}

TEST_F(TaggerVerbs, TellsTaggedWordsFromProseAndTables) {
  ASSERT_EQ(run("tagger train train.vrt -o t --method hmm"), 0) << err;
  const std::string tagged = "we/R can/M run/V ./P <utt>\n";
  for (const char* content :
       {"we\tR\ncan\tM\nrun\tV\n.\tP\n", "we R\ncan M\nrun V\n. P\n", "we\ncan\nrun\n.\n",
        "we\tR\twe\ncan\tM\tcan\nrun\tV\trun\n.\tP\t.\n<utt>\n", "we can run . <utt>\n", "we_R can_M run_V ._P\n",
        "label\ttext\na\twe can run.\n", "text\tgenre\nwe can run.\tchat\n", "\twe can run.\n"}) {
    folder.write("in.txt", content);
    ASSERT_EQ(run("tagger tag t in.txt --lang en --to mbt"), 0) << content << err;
    EXPECT_EQ(out, tagged) << content;
  }
  for (const char* content :
       {"we can run.\nwe can go.\nthey can go.\nwe can go.\n", "\tthey can go and we can go and we can run.\n",
        "0:01\tA\twe can run.\n0:05\tB\twe can go.\n", "id\tgenre\ttext\n1\tchat\twe can run.\n2\tchat\twe can go.\n",
        "Texts\tN\ttext\nwe\tR\twe\ncan\tM\tcan\nrun\tV\trun\n.\tP\t.\n", "A:\twe can run.\nB:\twe can go.\n"}) {
    folder.write("in.txt", content);
    ASSERT_EQ(run("tagger tag t in.txt --lang en --to mbt"), 0) << content << err;
    EXPECT_THAT(out, HasSubstr("run/V ./P")) << content;
  }
}

TEST_F(TaggerVerbs, ReadsATableUnderItsTitle) {
  ASSERT_EQ(run("tagger train train.vrt -o t --method hmm"), 0) << err;
  folder.write("in.tsv", "My texts\nlabel\ttext\na\twe can run.\nb\twe can go.\n");
  ASSERT_EQ(run("tagger tag t in.tsv --lang en --to mbt"), 0) << err;
  EXPECT_EQ(out, "we/R can/M run/V ./P <utt>\nwe/R can/M go/V ./P <utt>\n");
}

TEST_F(TaggerVerbs, ReadsColumnsAlikeWithEitherEndOfSentences) {
  folder.write("in.txt", "New York\tNE\tNew York\nis\tV\tbe\n<utt>\nbig\tA\tbig\n<utt>\n");
  ASSERT_EQ(run("tagger train in.txt -o t --method hmm"), 0) << err;
  ASSERT_EQ(run("tagger tag t in.txt --to mbt"), 0) << err;
  EXPECT_EQ(out, "New York/NE is/V <utt>\nbig/A <utt>\n");
}

TEST_F(TaggerVerbs, RefusesWhatItCannotUse) {
  for (const std::string option : {"-P dFs", "--threshold 50", "--meta ib1"}) {
    EXPECT_EQ(run("tagger train train.vrt -o t --method hmm " + option), 2) << option;
  }
  folder.write("words.csv", "word;tag\nwe;R\n");
  EXPECT_EQ(run("tagger train words.csv -o t"), 1);
  EXPECT_THAT(err, HasSubstr("a word, a tab and its tag"));
  EXPECT_EQ(run("annotate words.csv --chain tokenize,words.csv"), 1);
  EXPECT_THAT(err, HasSubstr("no tagger"));
}

TEST_F(TaggerVerbs, StandsInAChain) {
  ASSERT_EQ(run("tagger train train.vrt -o my.tagger --method hmm"), 0) << err;
  folder.write("text.txt", "the can fell.\n");
  ASSERT_EQ(run("annotate text.txt --lang en --chain tokenize,my.tagger"), 0) << err;
  EXPECT_THAT(out, HasSubstr("2\tcan\t_\t_\tN\t"));
}

TEST_F(TaggerVerbs, AFilledSheetBecomesGold) {
  ASSERT_EQ(run("tagger agree a.txt b.txt -o sheet.tsv"), 0) << err;
  EXPECT_THAT(out, HasSubstr("Filled in 5 of 6 tokens"));
  EXPECT_EQ(run("tagger agree a.txt b.txt -o sheet.tsv"), 1);
  EXPECT_EQ(run("tagger agree sheet.tsv -o gold.conllu"), 1);
  EXPECT_THAT(err, HasSubstr("row 3 (can) has no tag"));
  fill("wrong.tsv", "Q");
  EXPECT_EQ(run("tagger agree wrong.tsv -o gold.conllu"), 1);
  EXPECT_THAT(err, HasSubstr("row 3 (can) has the unknown tag"));
  fill("right.tsv", "n");
  ASSERT_EQ(run("tagger agree right.tsv -o gold.conllu"), 0) << err;
  EXPECT_THAT(folder.read("gold.conllu"), HasSubstr("2\tcan\t_\t_\tN\t"));
}

TEST_F(TaggerVerbs, ASheetKeepsItsColumnAndIsNotWrittenOver) {
  folder.write("c.txt", "-LRB-_P 1\\/2_N\n");
  folder.write("d.txt", "(_P 1/2_N\nmore_A text_N\n");
  ASSERT_EQ(run("tagger agree c.txt d.txt --column upos -o sheet.tsv"), 0) << err;
  EXPECT_THAT(err, HasSubstr("c.txt has ended"));
  EXPECT_EQ(run("tagger agree a.txt b.txt --pairs sheet.tsv"), 2);
  ASSERT_EQ(run("tagger agree sheet.tsv -o gold.conllu"), 0) << err;
  EXPECT_THAT(folder.read("gold.conllu"), testing::AllOf(HasSubstr("1\t(\t_\tP\t"), HasSubstr("2\t1/2\t_\tN\t")));
}

TEST_F(TaggerVerbs, TwoSheetsLeaveOnlyTheirDifferences) {
  ASSERT_EQ(run("tagger agree a.txt b.txt -o sheet.tsv"), 0) << err;
  fill("one.tsv", "N");
  fill("two.tsv", "M");
  ASSERT_EQ(run("tagger agree one.tsv two.tsv -o open.tsv"), 0) << err;
  // Observed 30/36, by chance 8/36.
  EXPECT_THAT(out, HasSubstr("kappa 0.786"));
  EXPECT_THAT(folder.read("open.tsv"), testing::AllOf(HasSubstr("s1w2"), Not(HasSubstr("s2w2"))));
}

}  // namespace
}  // namespace wortkern
