#include "wortkern/study/study.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <map>
#include <set>

#include "support/corpora.hpp"
#include "support/scratch_folder.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/base/threads.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/classify/class_weights.hpp"
#include "wortkern/formats/read_corpus.hpp"
#include "wortkern/study/design.hpp"
#include "wortkern/study/layer_comparison.hpp"
#include "wortkern/study/patterns/patterns.hpp"
#include "wortkern/study/report/report.hpp"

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

const StudyOptions kQuick{.layers = {Layer::kTokens},
                          .kernels = {"bag", "spectrum", "tf-idf"},
                          .brief = true,
                          .learning = {.annotate = false}};
const StudyOptions kWhole{.layers = {Layer::kChars, Layer::kTokens},
                          .kernels = {"tf-idf"},
                          .sum = Sum::kUsual,
                          .learning = {.annotate = false}};

TEST(Study, FindsAPlantedDifferenceInEveryCell) {
  const StudyResult result =
      run_study(two_classes(1, 60, "wohlan"), two_classes(2, 40, "wohlan"),
                {.sum = Sum::kUsual, .learning = {.matching = {.language = "de"}, .annotate = false}});
  EXPECT_EQ(result.cells.size(), 3 * 8 + 1);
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
  const StudyResult alone = run_study(corpus, std::nullopt, kWhole);
  set_thread_count(0);
  StudyResult tested = run_study(corpus, two_classes(2, 50, "da da"), kWhole);
  tested.test.reset();
  tested.checks.value().in_test.reset();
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
  EXPECT_THAT([] { run_study(two_classes(1, 100, ""), std::nullopt, {.learning = {.memory = 10'000}}); },
              ThrowsMessage<InputError>(HasSubstr("--sample")));
  EXPECT_EQ(design_study(two_classes(1, 100, ""), 10, 30, 1).task.labels.size(), 30);
}

std::vector<Pattern> patterns_for(const StudyResult& result, const std::string& layer, const std::string& label) {
  std::vector<Pattern> patterns = result.patterns;
  std::erase_if(patterns, [&](const Pattern& pattern) {
    return pattern.layer != layer || result.labels[pattern.label] != label;
  });
  return patterns;
}

TEST(Patterns, APlantedPhraseComesFirstAndWhole) {
  Corpus corpus = two_classes(1, 400, "");
  for (std::size_t i = 1; i < 400; i += 6)
    corpus.documents[i].text.insert(corpus.documents[i].text.find(' '), " über Stock und Stein");
  const StudyResult result = run_study(corpus, std::nullopt, kWhole);
  for (const std::string layer : {"chars", "tokens"}) {
    const std::vector<Pattern> patterns = patterns_for(result, layer, "marked");
    const Pattern& top = patterns.at(0);
    EXPECT_EQ(trim(top.text), "über Stock und Stein");
    EXPECT_THAT(top.counts, testing::ElementsAre(67, 0));
    EXPECT_LT(top.q, 1e-6);
    const Example& example = top.examples.at(0);
    EXPECT_EQ(example.text.substr(example.marks.at(0).begin, example.marks[0].size()), top.text);
    for (const Pattern& other : std::span(patterns).subspan(1))
      EXPECT_THAT(other.text, testing::Not(HasSubstr("Stock")));
  }
  EXPECT_THAT(result.keywords, Contains(testing::Field(&Keyword::word, "Stein")));
}

TEST(Patterns, NextToNoneAreSignificantOnMeaninglessLabels) {
  std::size_t listed = 0;
  std::size_t significant = 0;
  for (int seed = 0; seed < 5; ++seed) {
    Corpus corpus = two_classes(seed, 300, "");
    for (std::size_t i = 0; i < 300; ++i) corpus.documents[i].label = i % (2 + seed) == 0 ? "few" : "many";
    for (const Pattern& pattern : find_patterns(design_study(corpus, 10, 0, 1), Layer::kChars, {}, 1U << 30U)) {
      ++listed;
      significant += pattern.q <= kSignificant ? 1 : 0;
    }
  }
  EXPECT_GT(listed, 50);
  EXPECT_LE(significant, 1);
}

TEST(Patterns, OneGroupsQuirkIsNoFinding) {
  Corpus corpus = two_classes(1, 1600, "");
  for (std::size_t i = 0; i < 1600; ++i) {
    corpus.documents[i].group = std::to_string(i % 40);
    corpus.documents[i].text += fmt::format("{} {}", i, i % 40 == 1 ? "Effi Effi Effi" : (i % 14 == 3 ? "wohlan" : ""));
  }
  const std::vector<Pattern> patterns = find_patterns(design_study(corpus, 10, 0, 1), Layer::kTokens, {}, 1U << 30U);
  const auto habit = std::ranges::find(patterns, "wohlan", &Pattern::text);
  ASSERT_NE(habit, patterns.end());
  EXPECT_LT(habit->q, kSignificant);
  EXPECT_EQ(habit->groups, 19);
  for (const Pattern& pattern : patterns) {
    if (pattern.text.find("Effi") == std::string::npos) continue;
    EXPECT_TRUE(pattern.one_group && pattern.q > kSignificant && &pattern > &*habit);
  }
  corpus.documents.resize(400);
  for (Document& document : corpus.documents) document.group.clear();
  EXPECT_THAT(find_patterns(design_study(corpus, 10, 0, 1), Layer::kTokens, {}, 1U << 30U),
              Contains(testing::Field(&Pattern::text, HasSubstr("Effi"))));
}

TEST(Patterns, ATreeFragmentIsFoundAndMarked) {
  ScratchFolder folder;
  Random random(1);
  std::string trees;
  for (int i = 0; i < 120; ++i) {
    const std::string noun = fmt::format("(N {})", i);
    const std::string phrase = i % 2 == 0 ? fmt::format("(NP {} (A rot))", noun) : fmt::format("(NP (A rot) {})", noun);
    trees += fmt::format("(S (V {}) {})\n", random_text(random, kWords, 1), phrase);
  }
  Corpus corpus = read_corpus(folder.write("trees.ptb", trees));
  for (std::size_t i = 0; i < 120; ++i) corpus.documents[i].label = i % 2 == 0 ? "after" : "before";
  const Pattern top = find_patterns(design_study(corpus, 10, 0, 1), Layer::kPhraseShapes, {}, 1U << 30U).at(0);
  EXPECT_THAT(top.text, HasSubstr("(NP N A)"));
  EXPECT_THAT(top.counts, testing::ElementsAre(60, 0));
  EXPECT_FALSE(top.fragment.tree.empty());
  EXPECT_EQ(top.examples.at(0).marks.at(0).end, top.examples[0].text.size());
}

TEST(Checks, SeeLengthNearDuplicatesAndWrongLabels) {
  Corpus corpus = two_classes(1, 200, "und so geht es noch eine ganze Weile weiter ");
  corpus.documents[7].label = "plain";
  corpus.metadata_names = {"year"};
  for (std::size_t i = 0; i < 200; ++i) corpus.documents[i].metadata = {std::to_string(1800 + i)};
  Corpus test = two_classes(2, 2, "");
  test.documents[0].text = corpus.documents[0].text + "!";
  const StudyResult result = run_study(corpus, test, kWhole);
  EXPECT_GT(result.checks.value().length_alone.accuracy, 0.9);
  EXPECT_THAT(finding(result), HasSubstr("length alone"));
  EXPECT_THAT(result.checks->in_test.value().ids, testing::ElementsAre("1"));
  EXPECT_EQ(result.checks->learning_curve.size(), 4);
  EXPECT_EQ(result.doubts.at(0).text.id, "8");
  EXPECT_EQ(result.breakdowns.at(0).rows.at(0).value, "1800 to 1839");
  EXPECT_EQ(result.breakdowns[0].rows[0].hits, 39);
}

TEST(Checks, SeeAFindingThatIsOnlyNames) {
  ScratchFolder folder;
  Random random(1);
  std::string file;
  for (int i = 0; i < 80; ++i) {
    file += fmt::format("# label = {}\n1\t{}\t_\tPROPN\t_\t_\t_\t_\t_\t_\n", i % 2, i % 2 == 0 ? "Effi" : "Lene");
    for (int k = 2; k < 8; ++k)
      file += fmt::format("{}\t{}\t_\tX\t_\t_\t_\t_\t_\t_\n", k, trim(random_text(random, kWords, 1)));
    file += '\n';
  }
  const StudyResult result =
      run_study(read_corpus(folder.write("names.conllu", file), {.labelled = true}), std::nullopt, kWhole);
  EXPECT_EQ(result.confusion.accuracy(), 1);
  EXPECT_EQ(result.checks.value().masked_names, 80);
  EXPECT_LT(result.checks->without_names.value().accuracy, 0.7);
  EXPECT_THAT(finding(result), HasSubstr("much of the finding is names"));
}

TEST(LayerComparison, SeesWhatASecondLayerAdds) {
  // Each layer knows the class of another half of the texts.
  Random random(1);
  Task task{.classes = 2, .fold_count = 2};
  std::vector<Trial> trials{{.cell = 0, .scores = Scores(400, 2)},
                            {.cell = 1, .scores = Scores(400, 2)},
                            {.cell = 2, .scores = Scores(400, 2)}};
  for (std::uint32_t i = 0; i < 400; ++i) {
    task.labels.push_back(random.below(2));
    task.weights.push_back(1);
    task.groups.push_back(i);
    task.folds.push_back(i % 2);
    for (Trial& trial : trials) trial.scores[i][0] = static_cast<float>(random.fraction() - 0.5);
    trials[i < 220 ? 0 : 1].scores[i][0] = task.labels[i] == 0 ? 2 : -2;
  }
  for (Trial& trial : trials)
    trial.best_hits = std::ranges::count(trial.hits.emplace_back(hits_of(trial.scores, task.labels)), 1);
  StudyResult result{.cells = {{"lemmas"}, {"tree"}, {"morph"}}};
  compare_layers(task, trials, result);
  EXPECT_GT(result.layers.at(1).added.difference, 0.15);
  EXPECT_LT(result.layers[1].added.p, 1e-6);
  EXPECT_LT(result.layers.at(2).against.at(0).p, 1e-6);
  EXPECT_GT(result.layers[2].added.p, kSignificant);
}

TEST(StudyDesign, KeepsGroupsAndEqualTextsInOneFold) {
  Corpus corpus = two_classes(1, 400, "");
  for (std::size_t i = 0; i < 200; ++i) corpus.documents[i].group = std::to_string(i % 50);
  for (std::size_t i = 0; i < 20; ++i) corpus.documents[300 + i].text = " " + corpus.documents[190 + i].text;
  corpus.documents[0].text = "Ja.";
  corpus.documents[2].text = "JA.";
  const StudyDesign design = design_study(corpus, 10, 0, 1);
  ASSERT_EQ(design.task.labels.size(), 400);
  std::map<std::string, std::set<std::size_t>> folds_of;
  for (std::size_t i = 0; i < 400; ++i) {
    const Document& document = design.corpus.documents[i];
    const std::size_t fold = design.task.folds[i];
    folds_of[document.text == "JA." ? "Ja." : document.text.substr(document.text[0] == ' ' ? 1 : 0)].insert(fold);
    if (!document.group.empty()) folds_of[document.group].insert(fold);
  }
  for (const auto& [name, folds] : folds_of) EXPECT_EQ(folds.size(), 1) << name;
}

TEST(StudyDesign, SurvivesOneSentenceInEveryGroup) {
  Corpus corpus = two_classes(1, 60, "");
  for (std::size_t i = 0; i < 60; ++i) corpus.documents[i].group = std::to_string(i % 6);
  for (std::size_t i = 0; i < 6; ++i) corpus.documents[i].text = "Ja.";
  const StudyDesign design = design_study(corpus, 10, 0, 1);
  EXPECT_EQ(design.task.fold_count, 3);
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
