#include <fmt/core.h>
#include <gmock/gmock.h>
#include <hwy/targets.h>

#include <numeric>

#include "support/corpora.hpp"
#include "support/scratch_folder.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/base/threads.hpp"
#include "wortkern/classify/explanation.hpp"
#include "wortkern/classify/learner.hpp"
#include "wortkern/classify/training.hpp"
#include "wortkern/formats/read_corpus.hpp"

namespace wortkern {
namespace {

using testing::FloatNear;
using testing::Pointwise;

constexpr std::size_t kRoomy = std::size_t{1} << 30U;

/// Each class likes one piece. Some texts are empty, repeated or all alike.
Corpus labelled_texts(std::uint64_t seed, std::size_t size, std::size_t classes,
                      std::vector<std::string> pieces = {"a", "b", "ä ", "ab "}) {
  Random random(seed);
  Corpus corpus{.source = "texts.csv"};
  pieces.emplace_back();
  for (std::size_t i = 0; i < size; ++i) {
    pieces.back() = pieces[i % classes];
    add_document(corpus, random_text(random, pieces, random.below(25)), std::to_string(i % classes));
  }
  corpus.documents[1].text = corpus.documents[0].text;
  corpus.documents[2].text = std::string(30, 'a');
  corpus.documents[3].text = "";
  return corpus;
}

Task task_of(std::size_t size, std::size_t classes) {
  Task task{.classes = classes, .weights = std::vector<double>(size, 1), .fold_count = 3};
  for (std::size_t i = 0; i < size; ++i) {
    task.labels.push_back(i % classes);
    task.folds.push_back(i / classes % 3);
  }
  return task;
}

TEST(Features, GiveTheKernelOfNewTextsLikeTheMatrix) {
  const ScratchFolder folder;
  const std::string dictionary = "dictionary:" + folder.write("words.txt", "ab\t2\nbä\nxa\naaa\t0.5\n").string();
  std::uint64_t seed = 0;
  for (const std::string& name : std::vector<std::string>{"bag", "spectrum:3", "bounded:5", "bounded:14", "spectrum:70",
                                                          "constant", "length", "exponential:1.7", dictionary}) {
    for (const char* options : {"", " --counts log --idf", " --counts presence"}) {
      const Kernel kernel = parse_kernel(name + options);
      Corpus training = labelled_texts(++seed, 20, 2);
      Corpus fresh = labelled_texts(seed + 1000, 11, 2, {"a", "b", "x", "ä "});
      training.documents[5].text = fresh.documents[5].text = std::string(80, 'b');
      fresh.documents[4].text = training.documents[4].text + training.documents[6].text;
      const Matrix<float> expected =
          LayerKernels({&training, &fresh}, Layer::kChars, {}).gram<float>(kernel, {{20, 31}, {0, 20}, {0, 20}}).values;

      CorpusLayers layers(training, {});
      const Setting setting = kernel_setting({{Layer::kChars}}, kernel);
      const auto scorer = Learner(layers, {setting, Route::kFeatures, kRoomy}).train(task_of(20, 2), 1);
      EncodedTexts texts;
      texts.add(Layer::kChars, layers[Layer::kChars].encoder(), fresh);
      std::vector<std::vector<float>> rows(11);
      scorer->compare(texts, layers.texts(setting),
                      [&](std::size_t i, std::span<const float> row) { rows[i].assign(row.begin(), row.end()); });
      for (std::size_t i = 0; i < 11; ++i) {
        ASSERT_THAT(rows[i], Pointwise(FloatNear(1e-5), std::vector(expected[i], expected[i] + 20)))
            << name << options << ", text " << i;
      }
    }
  }
}

TEST(Routes, GiveTheSameScoresOnEveryInstructionSet) {
  std::uint64_t seed = 0;
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (const auto& [name, classes] : {std::pair{"bounded:4 --idf", 2}, {"constant", 3}}) {
      const Corpus corpus = labelled_texts(++seed, 90, classes);
      const Task task = task_of(90, classes);
      CorpusLayers layers(corpus, {});
      const Setting setting = kernel_setting({{Layer::kChars}}, parse_kernel(name));
      Learner matrix(layers, {setting, Route::kMatrix, kRoomy});
      Learner features(layers, {setting, Route::kFeatures, kRoomy});
      EncodedTexts fresh;
      fresh.add(Layer::kChars, layers[Layer::kChars].encoder(), labelled_texts(seed + 1000, 30, classes));
      EXPECT_THAT(features.train(task, 1)->score(fresh).values,
                  Pointwise(FloatNear(0.03), matrix.train(task, 1)->score(fresh).values));
      const std::vector costs{1.0};
      EXPECT_THAT(features.cross_validate(task, costs)[0].values,
                  Pointwise(FloatNear(0.2), matrix.cross_validate(task, costs)[0].values));
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Routes, AgreeWhereEveryTextEndsAtABound) {
  for (const double cost : {0.003, 0.1}) {
    const Corpus corpus = labelled_texts(3, 300, 2);
    Task task = task_of(300, 2);
    for (std::size_t i = 0; i < 300; i += 9) task.labels[i] = 0;
    CorpusLayers layers(corpus, {});
    const Setting setting = kernel_setting({{Layer::kChars}}, parse_kernel("spectrum:9"));
    const auto scores = [&](Route route) {
      return Learner(layers, {setting, route, kRoomy}).train(task, cost)->score(layers.texts(setting)).values;
    };
    EXPECT_THAT(scores(Route::kFeatures), Pointwise(FloatNear(0.03), scores(Route::kMatrix)));
  }
}

TEST(Routes, AreChosenByMemory) {
  const Corpus corpus = labelled_texts(1, 60, 2);
  CorpusLayers layers(corpus, {});
  const auto plan = [&](const char* kernel, std::size_t memory) {
    return plan_learning(layers, kernel_setting({{Layer::kChars}}, parse_kernel(kernel)), memory);
  };
  EXPECT_EQ(plan("bounded:3", kRoomy).route, Route::kMatrix);
  EXPECT_EQ(plan("bounded:3", 1'000'000).route, Route::kFeatures);
  EXPECT_THROW(plan("bounded:3", 1000), InputError);
  const Plan cached = plan("subsequence:2,0.5", 8000);
  EXPECT_EQ(cached.route, Route::kCachedRows);
  const EncodedTexts texts = layers.texts(cached.setting);
  EXPECT_THAT(
      Learner(layers, cached).train(task_of(60, 2), 1)->score(texts).values,
      Pointwise(FloatNear(0.01),
                Learner(layers, plan("subsequence:2,0.5", kRoomy)).train(task_of(60, 2), 1)->score(texts).values));
}

TEST(Contrast, LearnsNothingFromTheLabelsOfHeldOutTexts) {
  const Corpus corpus = labelled_texts(1, 60, 3);
  CorpusLayers layers(corpus, {});
  Learner learner(layers, plan_learning(layers, contrast_setting({{Layer::kChars}}, {}), kRoomy));
  Task task = task_of(60, 3);
  task.fold_count = 1;
  const std::vector costs{1.0};
  const Scores before = learner.cross_validate(task, costs)[0];
  for (std::size_t i = 0; i < 60; ++i) task.labels[i] = task.folds[i] == 0 ? 0 : task.labels[i];
  EXPECT_EQ(learner.cross_validate(task, costs)[0].values, before.values);
  EXPECT_NE(before[0][0], 0);
}

Corpus small_trees(const ScratchFolder& folder, std::uint64_t seed) {
  Random random(seed);
  std::string trees;
  for (int i = 0; i < 30; ++i) {
    trees += fmt::format("(S (V {}) {})\n", random_text(random, {"a", "Bä", "c"}, 2),
                         random_text(random, {"(NP (N x) (A y))", "(N z)", i % 3 == 0 ? "(P ,)" : "(N a)"}, 3));
  }
  Corpus corpus = read_corpus(folder.write("trees.ptb", trees));
  for (std::size_t i = 0; i < 30; ++i) corpus.documents[i].label = std::to_string(i % 3);
  return corpus;
}

TEST(Classifier, SurvivesItsFileAndExplainsItsWholeScore) {
  const ScratchFolder folder;
  const auto with = [](std::vector<WeightedLayer> layers, const std::string& kernel, Matching matching = {}) {
    return TrainOptions{.layers = std::move(layers),
                        .kernel = kernel.empty() ? std::nullopt : std::optional(parse_kernel(kernel)),
                        .learning = {.matching = std::move(matching), .annotate = false}};
  };
  for (const TrainOptions& options :
       {with({}, ""), with({{Layer::kChars}, {Layer::kPos, 2}}, "length --counts log"),
        with({}, "bounded:3", {.fold_case = true, .no_punctuation = true}),
        with({{Layer::kTokens}}, "subsequence:2,0.5"), with({{Layer::kPhrases}}, "", {.spell_out = true}),
        with({{Layer::kPhrases}}, "subset-tree:0.4"), with({{Layer::kPhraseShapes}}, "partial-tree:0.4,0.4")}) {
    Training training = train_classifier(small_trees(folder, 1), options);
    SCOPED_TRACE(training.setting);
    training.classifier.save(folder.path() / "model");
    Classifier loaded = Classifier::load(folder.path() / "model");
    Corpus corpus = small_trees(folder, 2);
    const EncodedTexts texts = loaded.encode(corpus);
    const Scores scores = loaded.scorer->score(texts);
    EXPECT_EQ(scores.values, training.classifier.scorer->score(training.classifier.encode(corpus)).values);
    const std::vector<Explanation> explanations = explain(loaded, corpus, texts, scores, {.by_character = true});
    for (std::size_t i = 0; i < 30; ++i) {
      double sum = explanations[i].bias;
      for (const Explanation::Piece& piece : explanations[i].pieces) sum += piece.share;
      ASSERT_NEAR(sum, scores.of(i, scores.winner(i)), 1e-3);
    }
    corpus = small_trees(folder, 1);
    const EncodedTexts seen = loaded.encode(corpus);
    EXPECT_NEAR(explain(loaded, corpus, seen, loaded.scorer->score(seen), {})[4].nearest.at(0).similarity, 1, 1e-4);
  }
}

TEST(Classifier, GivesTheShareToTheTellingWord) {
  Corpus corpus = labelled_texts(1, 60, 2, {"ja ", "ja ", "so ", "da "});
  for (std::size_t i = 1; i < 60; i += 2) corpus.documents[i].text += " Größe";
  Training training = train_classifier(corpus, {.learning = {.annotate = false}});
  Corpus fresh = corpus_of({"so Gro\u0308ße da ja"});
  const EncodedTexts texts = training.classifier.encode(fresh);
  const Scores scores = training.classifier.scorer->score(texts);
  ASSERT_EQ(scores.winner(0), 1);
  const auto pieces = explain(training.classifier, fresh, texts, scores, {})[0].pieces;
  ASSERT_EQ(pieces.size(), 4);
  EXPECT_GT(pieces[1].share, 5 * std::max({pieces[0].share, pieces[2].share, pieces[3].share}));
}

TEST(Classifier, IsTheSameAtAnyNumberOfThreads) {
  const ScratchFolder folder;
  for (const std::size_t threads : {1, 0}) {
    set_thread_count(threads);
    train_classifier(labelled_texts(1, 1500, 4), {.learning = {.annotate = false}})
        .classifier.save(folder.path() / std::to_string(threads));
  }
  EXPECT_TRUE(folder.read("0") == folder.read("1"));
}

TEST(Classifier, LearnsFromOneTextOrOneGroupAClass) {
  Corpus corpus;
  add_document(corpus, "sehr gut", "ja");
  add_document(corpus, "ganz schlecht", "nein");
  Training training = train_classifier(corpus, {.learning = {.annotate = false}});
  EXPECT_EQ(training.classifier.scorer->score(training.classifier.encode(corpus)).winner(1), 1);
  corpus = labelled_texts(1, 40, 2);
  for (Document& document : corpus.documents) document.group = document.label;
  EXPECT_THAT(train_classifier(corpus, {.learning = {.annotate = false}}).notes,
              testing::Contains(testing::HasSubstr("only one group")));
}

}  // namespace
}  // namespace wortkern
