#include <fmt/core.h>
#include <gmock/gmock.h>

#include <map>

#include "annotate/small_treebanks.hpp"
#include "wortkern/annotate/scoring/score.hpp"
#include "wortkern/base/error.hpp"

namespace wortkern {
namespace {

/// "correct gold system" by name.
std::map<std::string, std::string> counts_of(const Corpus& gold, const Corpus& system) {
  std::map<std::string, std::string> counts;
  for (const Score& s : score_annotation(gold, system))
    counts[s.name] = fmt::format("{} {} {}", s.correct, s.gold, s.system);
  return counts;
}

std::string contraction(const std::string& range, const std::string& form) {
  return range + "\t" + form + "\t_\t_\t_\t_\t_\t_\t_\t_\n";
}

TEST(Score, ComparesEachColumn) {
  auto counts = counts_of(
      treebank_of({"The/the/DET/DT/2/det owls/owl/NOUN/NNS/3/nsubj:pass/Number=Plur|Typo=Yes fly/_/VERB/VBP/0/root "
                   "././PUNCT/./3/punct"}),
      treebank_of(
          {"The/the/PRON/DT/2/det owls/owls/NOUN/NNS/3/nsubj/Number=Plur fly/fly/VERB/VB/0/root ././PUNCT/./2/punct"}));
  EXPECT_EQ(counts["UPOS"], "3 4 4");
  EXPECT_EQ(counts["UFeats"], "4 4 4");
  EXPECT_EQ(counts["AllTags"], "2 4 4");
  EXPECT_EQ(counts["Lemmas"], "3 4 4");
  EXPECT_EQ(counts["LAS"], "3 4 4");
  EXPECT_EQ(counts["LAS without punctuation"], "3 3 3");
  EXPECT_EQ(counts["CLAS"], "2 2 2");
  EXPECT_EQ(counts["MLAS"], "1 2 2");
  EXPECT_EQ(counts["BLEX"], "1 2 2");
  EXPECT_FALSE(counts.contains("Entities") || counts.contains("Phrases"));
}

TEST(Score, AlignsOtherTokensSentencesAndContractions) {
  const Corpus gold = read_file_with("a.conllu", contraction("1-2", "Zum") + conllu_of({"Zu dem E-Werk hin"}));
  const Corpus system = read_file_with("b.conllu", contraction("1-2", "Zum") + conllu_of({"zu m E - Werk", "hin"}));
  EXPECT_EQ(counts_of(gold, system),
            (std::map<std::string, std::string>{{"Tokens", "2 3 5"}, {"Sentences", "0 1 2"}, {"Words", "2 4 6"}}));
}

TEST(Score, CountsEntitiesByTheirText) {
  auto counts =
      counts_of(read_file_with("a.bio", "Ida\tB-PER\nRoth\tI-PER\nin\tO\nNeu-Ulm\tB-LOC\nBonn\tB-LOC\n"),
                read_file_with("b.bio", "Ida\tB-PER\nRoth\tB-ORG\nin\tO\nNeu-\tB-LOC\nUlm\tI-LOC\nBonn\tB-LOC\n"));
  EXPECT_EQ(counts["Entities"], "2 3 4");
  EXPECT_EQ(counts["Entities LOC"], "2 2 2");
  EXPECT_EQ(counts["Entities PER"], "0 1 1");
}

TEST(Score, IgnoresPunctuationAndFunctionsInPhrases) {
  const Corpus gold = read_file_with("a.ptb", "(ROOT (S (NP-SBJ (NN a) (, ,)) (VP (VB b) (NP (NN c))) (. .)))");
  EXPECT_EQ(
      counts_of(gold, read_file_with("b.ptb", "(S (NP (NN a)) (, ,) (VP (VB b) (PP (NN c)) (X (. .))))"))["Phrases"],
      "3 4 4");
}

TEST(Score, TakesADiscontinuousPhraseAsItsWords) {
  const Corpus gold = read_file_with("a.ptb", "(S (VP (X 0=a) (X 2=c)) (X 1=b))");
  EXPECT_EQ(counts_of(gold, gold)["Phrases"], "2 2 2");
  EXPECT_EQ(counts_of(gold, read_file_with("b.ptb", "(S (VP (X a) (X b) (X c)))"))["Phrases"], "1 2 2");
}

TEST(Score, NamesThePlaceWhereTextsDiffer) {
  using testing::HasSubstr;
  EXPECT_THAT(
      [] {
        score_annotation(treebank_of({"a", "b cat"}), treebank_of({"a", "b car"}));
      },
      testing::ThrowsMessage<InputError>(
          AllOf(HasSubstr("a.conllu:3"), HasSubstr("car"), HasSubstr("sentence 2, word 2"))));
  EXPECT_THAT([] { score_annotation(treebank_of({"a b"}), treebank_of({"a"})); },
              testing::ThrowsMessage<InputError>(HasSubstr("the end of the text")));
}

}  // namespace
}  // namespace wortkern
