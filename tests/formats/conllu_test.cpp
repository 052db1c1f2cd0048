#include "wortkern/formats/conllu/conllu.hpp"

#include <hwy/targets.h>

#include <algorithm>

#include "formats/reading.hpp"
#include "wortkern/base/random.hpp"
#include "wortkern/corpus/merge.hpp"
#include "wortkern/formats/conllu/separators.hpp"

namespace wortkern {
namespace {

/// Spaces in the lines of words become tabs.
std::string tabbed(std::string text) {
  bool in_comment = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (i == 0 || text[i - 1] == '\n') in_comment = text[i] == '#';
    if (!in_comment && text[i] == ' ') text[i] = '\t';
  }
  return text;
}

std::string sample() {
  return tabbed(R"(# newdoc id = d1
# meta::genre = chat
#a remark
# label = casual
# sent_id = a
# text = Zum Bär_!
1-2 Zum _ _ _ Typo=Yes _ _ _ _
1 Zu zu ADP APPR _ 3 case 3:case _
2 dem der DET ART Case=Dat 3 det 3:det _
3 Bär Bär NOUN NN _ 0 root 0:root SpaceAfter=No|NE=B-PER
3.1 geht gehen VERB _ _ _ _ 0:root _
4 _ _ SYM XY _ 3 dep 3:dep SpaceAfter=No
5 ! ! PUNCT $. _ 3 punct 3:punct _

# sent_id = b
1 Ja _ _ _ _ _ _ _ _

)");
}

std::string written(const Corpus& corpus) {
  std::string text;
  append_conllu(corpus, text);
  return text;
}

TEST(Conllu, ComesBackByteForByte) {
  for (const Rows unit : {Rows::kSentence, Rows::kDocument}) {
    EXPECT_EQ(written(read_as("a.conllu", sample(), {.rows = unit})), sample());
  }
}

TEST(Conllu, ReadsAFileAsWindowsSavesIt) {
  std::string saved = "\xEF\xBB\xBF";
  for (const char byte : sample().substr(0, sample().size() - 2)) saved += byte == '\n' ? "\r\n" : std::string(1, byte);
  EXPECT_EQ(written(read_as("a.conllu", saved, {})), sample());
}

TEST(Conllu, DropsSpacesAndTabsAtTheEndsOfLines) {
  std::string text;
  const std::string clean = sample();
  for (std::string_view rest = clean; !rest.empty();) {
    const std::string_view line = take_until(rest, '\n');
    (text += line) += line.starts_with('#') ? "\t\t\n" : (text.size() % 2 == 0 ? " \n" : "\t \n");
  }
  EXPECT_EQ(written(ConlluPiece{.text = text}.parse()), clean);
}

TEST(Conllu, ModelsWordsAndEntities) {
  const Corpus corpus = read_as("a.conllu", sample());
  EXPECT_THAT(rows(corpus), ElementsAre("casual:Zum Bär_!", "casual:Ja"));
  const Annotation& all = corpus.annotation;
  ASSERT_EQ(all.tokens.size(), 6);
  EXPECT_EQ(all.tags[all.tokens[2].entity], "B-PER");
  EXPECT_EQ(all.tags[all.tokens[0].entity], "O");
  EXPECT_EQ(all.symbols[all.tokens[3].lemma], "_");
  EXPECT_EQ(all.tokens[3].offset, 8);
  EXPECT_EQ(all.tokens[0].head, 2);
  EXPECT_EQ(all.tokens[5].head, kNoHead);
}

TEST(Conllu, RelabellingChangesOnlyLabels) {
  Corpus corpus = read_as("a.conllu", sample(), {});
  set_label(corpus, "formal");
  std::string expected = sample();
  expected.replace(expected.find("casual"), 6, "formal");
  expected.insert(expected.find("1\tJa"), "# label = formal\n");
  EXPECT_EQ(written(corpus), expected);
}

TEST(Conllu, RelabellingOneSentenceSparesItsDocument) {
  Corpus corpus = read_as("a.conllu", sample(), {});
  corpus.documents[0].label = "formal";
  EXPECT_THAT(rows(read_as("a.conllu", written(corpus))), ElementsAre("formal:Zum Bär_!", "casual:Ja"));
}

TEST(Conllu, NamesTheLineAndCauseOfAFault) {
  const auto error = [](const std::string& text) { return error_of("a.conllu", tabbed("# c\n" + text), {}); };
  EXPECT_THAT(error("1 a _ _ _ _ 2 _ _ _\n2 b _ _ _ _ 1 _ _ _\n"), HasSubstr("a.conllu:2: the heads form a cycle"));
  EXPECT_THAT(error("1 a _ _ _ _ 0 _ _ _\n2 b _ _ _ _ 3 _ _ _\n"), HasSubstr("a.conllu:3: the head 3 is out of range"));
  EXPECT_THAT(error("1 a _ _\n"), HasSubstr("a.conllu:2: this line has 4 columns"));
  EXPECT_THAT(error("1 a _ _ _ _ _ _ _ _\n1 a _ _ _ _ _ _ _ _\n"), HasSubstr(":3: the ID is \"1\""));
  EXPECT_THAT(error("1-2 a _ _ _ _ _ _ _ _\n1 a _ _ _ _ _ _ _ _\n"), HasSubstr(":2: this range reaches past"));
  EXPECT_THAT(error(""), HasSubstr("holds no sentences"));
}

TEST(Conllu, KeepsEverySpaceOfAText) {
  const std::string text = " Stop.\u2028Go\r\n\ton.  ";
  const std::string file = written({.documents = {{.id = "7", .text = text, .label = "x"}}});
  EXPECT_THAT(file, HasSubstr("# text = Stop. Go   on.\n"));
  EXPECT_THAT(rows(read_as("a.conllu", file, {.rows = Rows::kDocument})), ElementsAre("x:" + text));
}

TEST(Conllu, KeepsCrossingBranchesAndTheirFunctions) {
  Corpus corpus = read_as("a.ptb", "(S (VP (ADV 0=So) (VVPP 2=gesagt)) (VAFIN 1=ist))", {});
  corpus.annotation.phrases[1].edge = corpus.annotation.intern_tag("OC");
  const Corpus back = read_as("a.conllu", written(corpus), {});
  std::vector<int> tokens;
  for (const Phrase& node : back.annotation.phrases) tokens.push_back(node.token);
  ASSERT_THAT(tokens, ElementsAre(-1, -1, 0, 2, 1));
  EXPECT_EQ(back.annotation.tags[back.annotation.phrases[1].edge], "OC");
}

TEST(Conllu, FindsSeparatorsOnEveryInstructionSet) {
  Random random(1);
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (std::string text; text.size() < 300; text += "\t\nab\x89\x8A"[random.below(6)]) {
      Separators separators(text);
      for (std::size_t at = 0; (at = text.find_first_of("\t\n", at)) != std::string::npos; ++at)
        ASSERT_EQ(separators.next(), at);
      ASSERT_EQ(separators.next(), text.size());
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Conllu, FurtherHeadsStayWithTheirWordsWhenFilesAreJoined) {
  const std::string bare = tabbed("# sent_id = c\n1 Na _ _ _ _ _ _ _ _\n\n");
  Corpus all = ConlluPiece{.text = bare}.parse();
  append_corpus(ConlluPiece{.text = sample()}.parse(), all);
  EXPECT_EQ(written(all), bare + sample());
}

TEST(Conllu, BatchesAddUpToTheFile) {
  std::string text;
  while (text.size() < 700'000) text += sample();
  const ScratchFolder folder;
  ConlluBatches batches(folder.write("a.conllu", text));
  std::string all;
  int count = 0;
  for (; const auto batch = batches.next(1); ++count) append_conllu(*batch, all);
  EXPECT_GT(count, 2);
  EXPECT_TRUE(all == text);
  EXPECT_THAT(error_of("a.conllu", text + "\xFF"),
              HasSubstr(":" + std::to_string(std::ranges::count(text, '\n') + 1) + ":"));
}

}  // namespace
}  // namespace wortkern
