#include <fmt/core.h>
#include <gmock/gmock.h>

#include <regex>

#include "support/corpora.hpp"
#include "support/scratch_folder.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/formats/read_corpus.hpp"
#include "wortkern/search/concordance.hpp"

namespace wortkern {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

Corpus read(const std::string& name, const std::string& content) {
  return read_corpus(ScratchFolder().write(name, content));
}

Concordance search(const Corpus& corpus, const std::string& pattern, const SearchOptions& options = {},
                   Range wanted = {0, 10'000}) {
  return make_concordance(parse_search(pattern, options), parts_of(corpus), corpus.documents.size(), wanted);
}

std::vector<std::string> matches(const Corpus& corpus, const std::string& pattern, const SearchOptions& options = {}) {
  std::vector<std::string> found;
  for (const ConcordanceLine& line : search(corpus, pattern, options).lines) found.push_back(line.match);
  return found;
}

Corpus tidying() {
  return read("a.conllu",
              "# text = Er räumt den Keller auf.\n"
              "1\tEr\ter\tPRON\tPPER\t_\t2\tsb\t_\t_\n"
              "2\träumt\träumen\tVERB\tVVFIN\t_\t0\troot\t_\tWholeVerb=aufräumen\n"
              "3\tden\tder\tDET\tART\tCase=Acc\t4\tnk\t_\t_\n"
              "4\tKeller\tKeller\tNOUN\tNN\tCase=Acc\t2\toa\t_\t_\n"
              "5\tauf\tauf\tADP\tPTKVZ\t_\t2\tsvp\t_\tSpaceAfter=No\n"
              "6\t.\t.\tPUNCT\t$(\t_\t2\tpunct\t_\t_\n\n");
}

TEST(Search, FindsTokensByAnyField) {
  const Corpus corpus = tidying();
  EXPECT_THAT(matches(corpus, R"([lemma="aufräumen"] [pos="ART"] [pos="N."])"), ElementsAre("räumt den Keller"));
  EXPECT_THAT(matches(corpus, "[lemma=„räumen“]"), ElementsAre("räumt"));
  EXPECT_THAT(matches(corpus, R"([morph=".*Acc.*" & !(rel="nk" | upos="X")] "AUF"%c [pos="$("])"),
              ElementsAre("Keller auf."));
  EXPECT_THAT(matches(corpus, R"("Er" [word="\w+"])"), ElementsAre("Er räumt"));
  EXPECT_THAT(matches(corpus, R"([word="er"])"), IsEmpty());
  EXPECT_THAT(matches(corpus, "VVFIN den NN", {Layer::kFunctionWords}), ElementsAre("räumt den Keller"));
  for (const char* wrong : {R"([pos="NN")", "[pos=NN]", R"([case="x"])", R"([pos="a"]{3,1})", R"([pos="a(b"])", "[]*",
                            "[]{99}", "(NP ART"}) {
    EXPECT_THROW(parse_search(wrong, {}), UsageError) << wrong;
  }
}

TEST(Search, RepeatsLikeARegularExpression) {
  Random random(1);
  for (int run = 0; run < 200; ++run) {
    const std::string letters = random_text(random, {"a", "b", "c"}, 12);
    std::string conllu;
    for (std::size_t i = 0; i < letters.size(); ++i)
      conllu += fmt::format("{}\t{}\t_\t_\t_\t_\t_\t_\t_\t_\n", i + 1, letters[i]);
    std::string pattern;
    std::string expression;
    for (int i = 0; i < 3; ++i) {
      const std::string value = random_text(random, {"a", "b", "[ab]", "."}, 1);
      const std::string repeat =
          i == run % 3 ? "" : random_text(random, {"", "?", "*", "+", "{2}", "{0,2}", "{1,}"}, 1);
      pattern += fmt::format("[word=\"{}\"]{} ", value, repeat);
      expression += value + repeat;
    }
    const std::regex whole(expression);
    std::vector<std::pair<std::size_t, std::size_t>> expected;
    for (std::size_t first = 0; first < letters.size(); ++first) {
      std::size_t end = first + 1;
      while (end <= letters.size() && !std::regex_match(letters.substr(first, end - first), whole)) ++end;
      if (end <= letters.size() && (expected.empty() || expected.back().second != end))
        expected.emplace_back(first, end);
    }
    std::vector<std::pair<std::size_t, std::size_t>> found;
    for (const ConcordanceLine& line : search(read("a.conllu", conllu), pattern).lines)
      found.emplace_back(line.hit.tokens.front(), line.hit.tokens.back() + 1);
    ASSERT_EQ(found, expected) << pattern << " in " << letters;
  }
}

TEST(Search, FindsFragmentsOfEitherTree) {
  const Corpus words = tidying();
  EXPECT_THAT(search(words, "(VVFIN sb (Keller DET) $()").lines.at(0).hit.tokens, ElementsAre(0, 1, 2, 3, 5));
  EXPECT_THAT(matches(words, "(VVFIN NN PPER)"), IsEmpty());
  EXPECT_THAT(matches(words, "(VVFIN sb)", {Layer::kTree}), IsEmpty());
  const Corpus phrases = read("a.ptb", "(S (NP (D the) (A old) (N cat)) (VP (V saw) (NP (D a) (N dog))))");
  EXPECT_THAT(matches(phrases, "(NP D N)"), ElementsAre("the old cat", "a dog"));
  EXPECT_THAT(matches(phrases, "(_ (V saw) NP)"), ElementsAre("saw a dog"));
  EXPECT_THAT(matches(phrases, "(NP (D a) A)"), IsEmpty());
}

TEST(Search, FindsStringsInEitherNormalFormAndPagesThroughThem) {
  Corpus corpus = corpus_of({"Bär [1], Ba\u0308r", "", "BÄR\nund Bär"});
  corpus.documents[2].label = "x";
  EXPECT_THAT(matches(corpus, "[1]"), ElementsAre("[1]"));
  EXPECT_EQ(search(corpus, "Bär").hits, 3);
  const Concordance page = search(corpus, "bär", {.ignore_case = true}, {1, 3});
  ASSERT_EQ(page.lines.size(), 2);
  EXPECT_EQ(page.lines[1].match + page.lines[1].right, "BÄR und Bär");
  const auto classes =
      hits_by_class(page, [&](std::size_t i) -> const std::string& { return corpus.documents[i].label; });
  EXPECT_EQ(classes.at("x").hits, 2);
  EXPECT_EQ(classes.at("").texts_with_hit, 1);
}

}  // namespace
}  // namespace wortkern
