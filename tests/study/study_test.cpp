#include "wortkern/study/study.hpp"

#include <gmock/gmock.h>

#include <map>
#include <set>

#include "support/corpora.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/base/threads.hpp"
#include "wortkern/study/class_weights.hpp"
#include "wortkern/study/design.hpp"
#include "wortkern/study/report.hpp"

namespace wortkern {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::ThrowsMessage;

const std::vector<std::string> kWords{"am ", "Bach ", "da ", "Eis ", "fort ", "gut ", "hin ", "ja ", "kalt ", "los "};

/// Two classes of random words; `marker` is added to the second.
Corpus two_classes(std::uint64_t seed, std::size_t size, const std::string& marker) {
  Random random(seed);
  Corpus corpus{.source = "texts.csv"};
  for (std::size_t i = 0; i < size; ++i) {
    add_document(corpus, random_text(random, kWords, 7) + (i % 2 == 1 ? marker : ""), i % 2 == 1 ? "marked" : "plain");
  }
  return corpus;
}

const StudyOptions kQuick{.layers = {Layer::kTokens}, .kernels = {"bag", "spectrum", "tf-idf"}, .annotate = false};

TEST(Study, FindsAPlantedDifferenceInEveryCell) {
  const StudyResult result = run_study(two_classes(1, 60, "wohlan"), two_classes(2, 40, "wohlan"),
                                       {.matching = {.language = "de"}, .annotate = false});
  EXPECT_EQ(result.cells.size(), 3 * 7);
  EXPECT_EQ(result.fold_count, 10);
  EXPECT_GT(result.best.accuracy, 0.95);
  EXPECT_GT(result.test.value().estimate.accuracy, 0.95);
  EXPECT_EQ(result.predictions[5].id, "6");
}

TEST(Study, IsNotFlatteredOnMeaninglessLabels) {
  constexpr int kRuns = 20;
  int covered = 0;
  double headline = 0;
  double picked = 0;
  for (int seed = 0; seed < kRuns; ++seed) {
    const StudyResult result = run_study(two_classes(seed, 100, ""), std::nullopt, kQuick);
    covered += result.best.low <= 0.5 && 0.5 <= result.best.high ? 1 : 0;
    headline += result.best.accuracy / kRuns;
    picked += static_cast<double>(result.confusion.count(0, 0) + result.confusion.count(1, 1)) / 100 / kRuns;
  }
  EXPECT_GE(covered, kRuns - 2);
  EXPECT_NEAR(headline, 0.5, 0.03);
  EXPECT_GT(picked, headline + 0.02);
}

TEST(Study, DoesNotDependOnTestDataOrThreads) {
  const Corpus corpus = two_classes(1, 80, "gut");
  set_thread_count(1);
  const StudyResult alone = run_study(corpus, std::nullopt, kQuick);
  set_thread_count(0);
  StudyResult tested = run_study(corpus, two_classes(2, 50, "da da"), kQuick);
  tested.test.reset();
  tested.notes = alone.notes;
  EXPECT_EQ(results_json(tested), results_json(alone));
}

TEST(Study, MatchesTestLabelsAndNamesOverlap) {
  const Corpus corpus = two_classes(1, 40, "wohlan");
  Corpus test;
  add_document(test, corpus.documents[1].text, "MARKED");
  add_document(test, "ganz neu", "other");
  const StudyResult result = run_study(corpus, test, kQuick);
  EXPECT_EQ(result.test.value().estimate.accuracy, 0.5);
  EXPECT_THAT(result.notes, Contains(HasSubstr("Only the test data has the labels other")));
  EXPECT_THAT(result.notes, Contains(HasSubstr("also has 1 test text")));
  EXPECT_THAT(result.notes, Contains(HasSubstr("'MARKED' as 'marked'")));
  EXPECT_THAT(finding(result), HasSubstr("1 of them also among the training texts"));
}

TEST(Study, SeesARareClassThatAccuracyHides) {
  Corpus corpus = two_classes(1, 300, "wohlan wohlan wohlan");
  std::erase_if(corpus.documents,
                [](const Document& document) { return document.label == "marked" && document.line > 10; });
  corpus.documents[0].text += "wohlan wohlan wohlan";
  EXPECT_THAT(finding(run_study(corpus, std::nullopt, kQuick)), HasSubstr("% of a class is recognized"));
}

TEST(Study, RefusesWhatCannotFitInMemory) {
  EXPECT_THAT([] { run_study(two_classes(1, 100, ""), std::nullopt, {.memory = 10'000}); },
              ThrowsMessage<InputError>(HasSubstr("--sample")));
  EXPECT_EQ(design_study(two_classes(1, 100, ""), 10, 30, 1).labels.size(), 30);
}

TEST(StudyDesign, KeepsGroupsAndEqualTextsInOneFold) {
  Corpus corpus = two_classes(1, 400, "");
  for (std::size_t i = 0; i < 200; ++i) corpus.documents[i].group = std::to_string(i % 50);
  for (std::size_t i = 0; i < 20; ++i) corpus.documents[300 + i].text = " " + corpus.documents[190 + i].text;
  corpus.documents[0].text = "Ja.";
  corpus.documents[2].text = "JA.";
  const StudyDesign design = design_study(corpus, 10, 0, 1);
  ASSERT_EQ(design.labels.size(), 400);
  std::map<std::string, std::set<std::size_t>> folds_of;
  for (const Range fold : design.folds) {
    for (std::size_t i = fold.begin; i < fold.end; ++i) {
      const Document& document = design.corpus.documents[i];
      folds_of[document.text == "JA." ? "Ja." : document.text.substr(document.text[0] == ' ' ? 1 : 0)].insert(
          fold.begin);
      if (!document.group.empty()) folds_of[document.group].insert(fold.begin);
    }
  }
  for (const auto& [name, folds] : folds_of) EXPECT_EQ(folds.size(), 1) << name;
}

TEST(StudyDesign, SurvivesOneSentenceInEveryGroup) {
  Corpus corpus = two_classes(1, 60, "");
  for (std::size_t i = 0; i < 60; ++i) corpus.documents[i].group = std::to_string(i % 6);
  for (std::size_t i = 0; i < 6; ++i) corpus.documents[i].text = "Ja.";
  const StudyDesign design = design_study(corpus, 10, 0, 1);
  EXPECT_EQ(design.folds.size(), 3);
  EXPECT_THAT(design.corpus.notes, Contains(HasSubstr("lines 3, 4, 5, 6 and 7")));
}

TEST(StudyDesign, ExplainsClassesThatCannotBeStudied) {
  Corpus corpus;
  add_document(corpus, "eins", "a");
  add_document(corpus, "zwei", "a");
  const auto design = [&] { design_study(corpus, 10, 0, 1); };
  EXPECT_THAT(design, ThrowsMessage<InputError>(HasSubstr("only one class, 'a'")));
  add_document(corpus, "drei", "b");
  EXPECT_THAT(design, ThrowsMessage<InputError>(HasSubstr("'b' (1 text)")));
  add_document(corpus, "drei", "b");
  EXPECT_THAT(design, ThrowsMessage<InputError>(HasSubstr("all equal or of one group")));
}

TEST(ClassWeights, AreBalancedOrListed) {
  const std::vector<std::uint32_t> labels{0, 0, 0, 1};
  EXPECT_THAT(parse_class_weights("balanced", {"a", "b"}, labels), testing::ElementsAre(4.0 / 6, 2));
  EXPECT_THAT(parse_class_weights("B, c=3, a=0.5", {"a", "b, c"}, labels), testing::ElementsAre(0.5, 3));
  EXPECT_THROW(parse_class_weights("c=2", {"a", "b"}, labels), UsageError);
}

}  // namespace
}  // namespace wortkern
