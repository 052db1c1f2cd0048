#include <gmock/gmock.h>

#include "support/scratch_folder.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/formats/read_corpus.hpp"
#include "wortkern/kernels/layer_kernels.hpp"
#include "wortkern/kernels/layer_labels.hpp"

namespace wortkern {
namespace {

constexpr const char* kSentence =
    "1\tDie\tder\tDET\tART\tCase=Nom\t2\tdet\t_\t_\n"
    "2\tWeser\tWeser\tPROPN\tNE\t_\t3\tnsubj\t_\tNE=B-LOC\n"
    "3\tstieg\tsteigen\tVERB\tVVFIN\tTense=Past\t0\troot\t_\t_\n"
    "4\t)\t)\tPUNCT\t$(\t_\t3\tpunct\t_\t_\n\n";
constexpr const char* kTree = "(S (NP (DT The) (NN tide)) (VP (VBD rose)) (X (. .)))\n";

Corpus read(const std::string& name, const char* content) { return read_corpus(ScratchFolder().write(name, content)); }

std::string spelled(const Corpus& corpus, const char* layer, const Matching& matching = {}) {
  LayerKernels kernels({&corpus}, parse_layer(layer), matching);
  return kernels.encoder().spell(kernels.sequences()[0]);
}

TEST(AnnotatedLayers, ReadTheirColumns) {
  const Corpus corpus = read("a.conllu", kSentence);
  const std::map<const char*, const char*> expected{{"tokens", "Die Weser stieg )"},
                                                    {"lemmas", "der Weser steigen )"},
                                                    {"pos", "ART NE VVFIN $("},
                                                    {"upos", "DET PROPN VERB PUNCT"},
                                                    {"morph", "Case=Nom _ Tense=Past _"},
                                                    {"relations", "det nsubj root punct"},
                                                    {"entities", "O B-LOC O O"},
                                                    {"function-words", "Die NE VVFIN )"},
                                                    {"tree", "( VVFIN ( NE ( ART ) ) ( $( ) )"},
                                                    {"tree-relations", "( root ( nsubj ( det ) ) ( punct ) )"},
                                                    {"tree-tokens", "( stieg ( Weser ( Die ) ) ( ) ) )"},
                                                    {"tree-lemmas", "( steigen ( Weser ( der ) ) ( ) ) )"}};
  for (const auto& [layer, text] : expected) EXPECT_EQ(spelled(corpus, layer), text);
  EXPECT_EQ(spelled(corpus, "pos", {.no_punctuation = true}), "ART NE VVFIN");
  EXPECT_EQ(spelled(corpus, "tree", {.spell_out = true, .fold_case = true, .no_punctuation = true}),
            "(vvfin (ne (art)))");
  EXPECT_THAT([&] { spelled(corpus, "phrases"); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("tree-lemmas")));
}

TEST(AnnotatedLayers, KeepBracketTokensApartFromBrackets) {
  const Corpus corpus = read("a.conllu", kSentence);
  LayerKernels kernels({&corpus}, Layer::kTreeTokens, {});
  EXPECT_EQ(kernels.gram<double>(parse_kernel("bag"), {{0, 1}, {0, 1}, {}, false}).values[0][0], 4 * 4 + 4 * 4 + 4);
}

TEST(AnnotatedLayers, AreMissingWhereAnnotationStopped) {
  const Corpus corpus = read("a.conllu", (std::string(kSentence) + "1\tSo\t_\t_\t_\t_\t_\t_\t_\t_\n\n").c_str());
  for (const Layer layer : {Layer::kPos, Layer::kMorph, Layer::kTree})
    EXPECT_THAT(documents_without(layer, corpus), testing::ElementsAre(1));
}

TEST(AnnotatedLayers, ReadPhrases) {
  const Corpus corpus = read("a.ptb", kTree);
  EXPECT_EQ(spelled(corpus, "phrases", {.spell_out = true}), "(S (NP (DT The) (NN tide)) (VP (VBD rose)) (X (. .)))");
  EXPECT_EQ(spelled(corpus, "phrase-shapes", {.spell_out = true, .no_punctuation = true}),
            "(S (NP (DT) (NN)) (VP (VBD)))");
  EXPECT_THROW(LayerKernels({&corpus}, Layer::kPos, {}).prepare(parse_kernel("subtree:1")), UsageError);
}

}  // namespace
}  // namespace wortkern
