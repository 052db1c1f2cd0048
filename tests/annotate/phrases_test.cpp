#include <gmock/gmock.h>

#include "annotate/small_treebanks.hpp"
#include "wortkern/annotate/phrases/phrase_parser.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/base/random.hpp"
#include "wortkern/formats/conllu/conllu.hpp"

namespace wortkern {
namespace {

using testing::HasSubstr;
using testing::Not;

/// The first sentence's tree, with words in place of preterminals.
std::string tree_of(const PhraseParser& parser, const std::string& sentence) {
  Annotation annotation = treebank_of({sentence}).annotation;
  parser.annotate(annotation, Fill::kGaps);
  std::vector<std::string> texts(annotation.phrases.size() + 1);
  for (std::size_t i = annotation.phrases.size(); i-- > 0;) {
    const Phrase& node = annotation.phrases[i];
    const std::string text = node.token >= 0 ? std::string(annotation.symbols[annotation.tokens[node.token].form])
                                             : "(" + std::string(annotation.tags[node.category]) + texts[i + 1] + ")";
    texts[node.parent + 1].insert(0, " " + text);
  }
  return texts[0].empty() ? "" : texts[0].substr(1);
}

std::string tiger(const std::string& sentence) {
  return tree_of(load_from<PhraseParser>(bytes_of(PhraseParser::tiger_rules())), sentence);
}

TEST(TigerRules, MakeFlatPhrasesWhoseBranchesMayCross) {
  EXPECT_EQ(tiger("Im/_/_/APPRART/5/mo Hof/_/_/NN/1/nk hat/_/_/VAFIN/0/root sie/_/_/PPER/3/sb gelacht/_/_/VVPP/3/oc "
                  "./_/_/$./3/punct"),
            "(VROOT (S (VP (PP Im Hof) gelacht) hat sie) .)");
  EXPECT_EQ(tiger("mit/_/_/APPR/0/root der/_/_/ART/4/nk Ida/_/_/NE/4/pnc Roth/_/_/NE/1/nk"),
            "(VROOT (PP mit der (PN Ida Roth)))");
  EXPECT_EQ(tiger("laut/_/_/ADJD/3/mo zu/_/_/PTKZU/3/pm singen/_/_/VVINF/0/root"), "(VROOT (VP laut (VZ zu singen)))");
}

TEST(TigerRules, GatherConjuncts) {
  EXPECT_EQ(tiger("die/_/_/ART/2/nk Äpfel/_/_/NN/0/root ,/_/_/$,/2/punct Birnen/_/_/NN/2/cj und/_/_/KON/4/cd "
                  "Nüsse/_/_/NN/5/cj"),
            "(VROOT (NP die (CNP Äpfel , Birnen und Nüsse)))");
  EXPECT_EQ(tiger("der/_/_/ART/2/nk Hund/_/_/NN/0/root und/_/_/KON/2/cd die/_/_/ART/5/nk Katze/_/_/NN/3/cj"),
            "(VROOT (CNP (NP der Hund) und (NP die Katze)))");
  EXPECT_EQ(tiger("er/_/_/PPER/2/sb kam/_/_/VVFIN/0/root und/_/_/KON/2/cd sah/_/_/VVFIN/3/cj"),
            "(VROOT (CS (S er kam) und (S sah)))");
}

PhraseParser english() {
  const std::vector treebanks{
      treebank_of({"Owls/_/_/NNS/2/nsubj sit/_/_/VBP/0/root in/_/_/IN/4/case trees/_/_/NNS/2/obl",
                   "cats/_/_/NNS/0/root and/_/_/CC/3/cc dogs/_/_/NNS/1/conj"})};
  const std::vector trees(
      10, read_file_with("a.ptb",
                         "(ROOT (NP (NP (NNS cats)) (CC and) (NP (NNS dogs))))\n(ROOT (NP (NN other)))\n"
                         "(ROOT (S (NP-SBJ (NNS Owls)) (VP (VBP sit) (PP (IN in) (NP (NNS trees))))))\n"));
  return PhraseParser::train(treebanks, trees);
}

TEST(PhraseParser, LearnsFromTreesOverTheSameWords) {
  EXPECT_EQ(english().matched(), 20);
  EXPECT_EQ(english().unmatched(), 10);
  const auto parser = load_from<PhraseParser>(bytes_of(english()));
  EXPECT_EQ(tree_of(parser, "Bats/_/_/NNS/2/nsubj hang/_/_/VBP/0/root on/_/_/IN/4/case walls/_/_/NNS/2/obl"),
            "(ROOT (S (NP Bats) (VP hang (PP on (NP walls)))))");
  EXPECT_EQ(tree_of(parser, "pens/_/_/NNS/0/root or/_/_/CC/3/cc inks/_/_/NNS/1/conj"),
            "(ROOT (NP (NP pens) or (NP inks)))");
  EXPECT_EQ(tree_of(parser, "no/_/_/DT heads/_/_/NNS"), "");
}

TEST(PhraseParser, LearnsFromATreebankWithBoth) {
  const std::string sentence = "a/_/DET/_/2/det b/_/NOUN/_/0/root";
  const std::vector with{
      read_file_with("a.conllu", "# constituency = (TOP (X (DET a) (NOUN b)))\n" + conllu_of({sentence}))};
  EXPECT_EQ(tree_of(PhraseParser::train(with, {}), sentence), "(TOP (X a b))");
  const std::vector without{treebank_of({sentence})};
  EXPECT_TRUE(PhraseParser::train(without, {}).empty());
}

TEST(PhraseParser, WritesNoStaleComment) {
  const auto written = [](Fill fill) {
    Corpus corpus = read_file_with(
        "a.conllu", "# constituency = (OLD (VVFIN geht))\n# note = kept\n" + conllu_of({"geht/_/_/VVFIN/0/root"}));
    PhraseParser::tiger_rules().annotate(corpus.annotation, fill);
    std::string out;
    append_conllu(corpus, out, 0);
    return out;
  };
  EXPECT_THAT(written(Fill::kGaps), AllOf(HasSubstr("OLD"), Not(HasSubstr("VROOT"))));
  EXPECT_THAT(written(Fill::kAll),
              AllOf(Not(HasSubstr("OLD")), HasSubstr("# note = kept\n# constituency = (VROOT (S (VVFIN geht)))\n")));
}

/// With `is_chain`, it is as deep as it is long.
void add_random_sentence(Annotation& annotation, std::size_t size, bool is_chain, Random& random) {
  const std::vector<std::string> tags{"NN", "APPR", "VVFIN", "VVINF", "KON", "$,", "ADJA", "TRUNC", "NNS", "IN", ""};
  const std::vector<std::string> relations{"nk", "cj", "cd", "pnc", "pm", "sb", "punct", "case", "nmc", ""};
  std::vector<std::int32_t> order(size);
  for (std::size_t i = 0; i < size; ++i) order[i] = static_cast<std::int32_t>(i);
  random.shuffle(order);
  const std::size_t first = annotation.tokens.size();
  annotation.tokens.resize(first + size);
  for (std::size_t i = 0; i < size; ++i) {
    annotation.tokens[first + order[i]] = {
        .head = i == 0 ? kRoot : order[is_chain ? i - 1 : random.below(i)],
        .xpos = annotation.intern_tag(tags[random.below(tags.size())]),
        .relation = annotation.intern_tag(relations[random.below(relations.size())])};
  }
  annotation.finish_sentence();
}

TEST(PhraseParser, GivesOneTreeOverAllWordsForAnyDependencies) {
  for (const PhraseParser& parser : {english(), PhraseParser::tiger_rules()}) {
    Random random(3);
    Annotation annotation;
    for (int i = 0; i < 2'000; ++i) add_random_sentence(annotation, 1 + random.below(12), false, random);
    add_random_sentence(annotation, 50'000, true, random);
    parser.annotate(annotation, Fill::kAll);
    for (const Sentence& sentence : annotation.sentences) {
      const std::span<const Phrase> nodes = annotation.phrases_of(sentence);
      std::vector<int> leaves(sentence.tokens.size());
      for (const Phrase& node : nodes) {
        if (node.token >= 0) ++leaves[node.token];
        ASSERT_TRUE(node.parent == kRoot || nodes[node.parent].token < 0);
      }
      ASSERT_EQ(std::ranges::count(nodes, kRoot, &Phrase::parent), 1);
      ASSERT_EQ(std::ranges::count(leaves, 1), leaves.size());
    }
  }
}

TEST(PhraseParser, RefusesACutModel) {
  const std::string bytes = bytes_of(english());
  EXPECT_THROW(load_from<PhraseParser>(bytes.substr(0, bytes.size() - 1)), InputError);
  EXPECT_THROW(load_from<PhraseParser>("\x07"), InputError);
}

}  // namespace
}  // namespace wortkern
