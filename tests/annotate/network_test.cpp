#include <gtest/gtest.h>

#include <cmath>

#include "support/scratch_folder.hpp"
#include "wortkern/annotate/network/backpropagation.hpp"
#include "wortkern/annotate/network/training.hpp"
#include "wortkern/base/matrix.hpp"
#include "wortkern/base/threads.hpp"
#include "wortkern/corpus/tree.hpp"

namespace wortkern {
namespace {

/// Sentences such as "the fox sees a Anna". Whether a noun is subject or object shows only in its place.
Corpus toy_treebank(std::uint64_t seed, std::size_t sentences) {
  Random random(seed);
  Corpus corpus;
  Annotation& annotation = corpus.annotation;
  const auto add = [&](std::vector<const char*> forms, const char* tag, const char* features, std::int32_t head,
                       const char* relation) {
    const std::string_view form = forms[random.below(forms.size())];
    annotation.tokens.push_back({.form = annotation.symbols.intern(form),
                                 .features = annotation.symbols.intern(features),
                                 .head = head,
                                 .upos = annotation.intern_tag(tag),
                                 .relation = annotation.intern_tag(relation),
                                 .entity = annotation.intern_tag(form == "Anna" ? "B-PER" : "O")});
  };
  while (sentences-- > 0) {
    const auto verb = static_cast<std::int32_t>(1 + random.below(3));
    for (std::int32_t i = 1; i < verb; ++i) add({"the", "a", "old"}, "DET", "", verb - 1, "det");
    add({"fox", "hen", "Anna"}, "NOUN", "Case=Nom", verb, "nsubj");
    add({"sees", "likes"}, "VERB", "", kRoot, "root");
    add({"fox", "hen", "Anna"}, "NOUN", "Case=Acc", verb, "obj");
    annotation.finish_sentence();
  }
  return corpus;
}

std::string bytes_of(const Network& network) {
  BinaryWriter writer;
  network.save(writer);
  return writer.bytes();
}

const TrainingOptions kSmall{.epochs = 25, .dropout = 0.05, .layers = 2, .cells = 16};
const Network::Tasks kEverything{Fill::kAll, Fill::kAll, Fill::kAll};

const Network& toy_network() {
  static const Network network = train_network(std::vector{toy_treebank(1, 600)}, kSmall);
  return network;
}

TEST(Network, HasTheGradientsThatSmallChangesShow) {
  NetworkDesign design{.layers = 2, .cells = 16};
  Examples examples(std::vector{toy_treebank(1, 6)}, design);
  examples.words[1].sets_convention = true;
  Parameters parameters(design, 1);
  std::ranges::sort(examples.pieces, std::greater(), &Span::size);
  Backpropagation pass(design, examples, parameters);
  pass.run(examples.pieces, 0, 1);
  const Buffer<float> gradients = pass.gradients;
  std::vector<Range> parts{{parameters.output.start, parameters.heads_start},
                           {parameters.heads_start, gradients.size()}};
  for (const auto& layer : parameters.layers) {
    for (const Dense& dense : {layer.input, layer.recurrent[0], layer.recurrent[1]})
      parts.push_back({dense.start, dense.start + dense.inputs * dense.outputs});
  }
  for (const Range part : parts) {
    const std::span direction(&gradients[part.begin], part.size());
    const float norm = std::sqrt(squared_norm(direction));
    const auto loss_after = [&](float distance) {
      add_to({&parameters.weights[part.begin], part.size()}, direction.data(), distance / norm);
      return pass.run(examples.pieces, 0, 1);
    };
    const double ahead = loss_after(0.01F);
    const double slope = (ahead - loss_after(-0.02F)) / 0.02;
    loss_after(0.01F);
    EXPECT_NEAR(slope, norm, 0.05 * norm) << part.begin;
  }
}

TEST(Network, LearnsEveryLayerAndSurvivesSaving) {
  const std::string bytes = bytes_of(toy_network());
  BinaryReader reader(bytes, "toy");
  const Annotation gold = toy_treebank(2, 60).annotation;
  Annotation system = gold;
  for (Token& token : system.tokens) token = {.form = token.form};
  Network(reader).annotate(system, kEverything);
  const auto columns = [](const Token& t) { return std::tuple(t.upos, t.features, t.head, t.relation, t.entity); };
  for (std::size_t i = 0; i < gold.tokens.size(); ++i)
    ASSERT_EQ(columns(system.tokens[i]), columns(gold.tokens[i])) << i;
}

TEST(Network, FillsOnlyGapsUnlessAsked) {
  Annotation annotation = toy_treebank(2, 2).annotation;
  const Tag odd = annotation.intern_tag("ODD");
  annotation.tokens[0].upos = annotation.tokens[0].relation = odd;
  for (Token& token : annotation.tokens_of(annotation.sentences[1])) token.head = kNoHead;
  toy_network().annotate(annotation, {Fill::kGaps, Fill::kGaps, Fill::kGaps});
  EXPECT_EQ(annotation.tokens[0].upos, odd);
  EXPECT_EQ(annotation.tokens[0].relation, odd);
  EXPECT_NE(annotation.tokens.back().head, kNoHead);
  toy_network().annotate(annotation, kEverything);
  EXPECT_NE(annotation.tokens[0].upos, odd);
}

TEST(Network, MakesOneTreeOfAVeryLongSentence) {
  Annotation annotation = toy_treebank(3, 300).annotation;
  annotation.sentences.clear();
  annotation.finish_sentence();
  toy_network().annotate(annotation, kEverything);
  EXPECT_EQ(dependency_tree(annotation.tokens).size(), annotation.tokens.size());
  EXPECT_EQ(std::ranges::count(annotation.tokens, kRoot, &Token::head), 1);
}

TEST(Network, TrainsAlikeOnOneThreadAndAcrossAnInterruption) {
  const ScratchFolder folder;
  const std::vector corpora{toy_treebank(1, 300)};
  TrainingOptions options{.epochs = 3, .layers = 1, .cells = 16};
  const std::string whole = bytes_of(train_network(corpora, options));
  set_thread_count(1);
  options.checkpoint = folder.path() / "checkpoint";
  options.on_news = [](const std::string&) { throw std::runtime_error("interrupted"); };
  EXPECT_THROW(train_network(corpora, options), std::runtime_error);
  std::string news;
  options.on_news = [&](const std::string& more) { news += more; };
  EXPECT_TRUE(bytes_of(train_network(corpora, options)) == whole);
  EXPECT_TRUE(news.starts_with("Going on after epoch 1"));
  options.epochs = 1;
  train_network(corpora, options);
  EXPECT_NE(news.find("is from a training with other data or options"), std::string::npos);
  set_thread_count(0);
}

}  // namespace
}  // namespace wortkern
