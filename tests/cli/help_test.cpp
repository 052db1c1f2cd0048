#include <algorithm>
#include <sstream>
#include <utility>
#include <vector>

#include "cli/program.hpp"

namespace wortkern {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class Help : public Program {
 protected:
  std::vector<std::string> lines() const {
    std::vector<std::string> found;
    std::istringstream stream(out);
    for (std::string line; std::getline(stream, line);) found.push_back(line);
    return found;
  }

  std::vector<std::string> verbs() {
    run("--help");
    std::vector<std::string> names;
    for (const std::string& line : lines()) {
      if (!line.starts_with("  ") || line.starts_with("  wortkern")) continue;
      names.push_back(line.substr(2, line.find("  ", 2) - 2));
    }
    return names;
  }

  /// What bash offers for the last of the words.
  std::string complete(const std::string& words) {
    const std::string script = "COMP_WORDS=(wortkern " + words +
                               "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _wortkern; echo -n \"${COMPREPLY[*]}\"";
    EXPECT_EQ(run("completion bash | bash -c '. /dev/stdin; " + script + "'"), 0) << err;
    return out;
  }
};

TEST_F(Help, StartsWithAnExampleAndFitsOneScreen) {
  const std::vector<std::string> names = verbs();
  ASSERT_GT(names.size(), 20U);
  for (const std::string& verb : names) {
    ASSERT_EQ(run(verb + " --help"), 0) << verb;
    EXPECT_THAT(out, StartsWith("  wortkern " + verb + " "));
    EXPECT_LE(lines().size(), 40U) << verb;
    for (const std::string& line : lines()) EXPECT_LE(line.size(), 100U) << line;
  }
}

TEST_F(Help, NamesWhatOnlyTheFullHelpExplains) {
  run("study --help");
  EXPECT_THAT(out, HasSubstr("Usage: wortkern study CORPUS -o DIR [OPTIONS]"));
  EXPECT_THAT(out, HasSubstr("--encoding"));
  EXPECT_THAT(out, Not(HasSubstr("windows-1252")));
  EXPECT_EQ(run("study --help-all"), 0);
  EXPECT_THAT(out, HasSubstr("windows-1252"));
}

TEST_F(Help, SuggestsTheNearestName) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"stduy", "study"},
      {"tagger trian", "tagger train"},
      {"study '" WORTKERN_EXAMPLES "/register.csv' -o out --kernels tfidf", "tf-idf"},
      {"study a.csv --ouput out", "--output"},
      {"study a.csv -o out --language=de", "--lang"},
      {"study a.csv -o out --layers chars,lemma", "lemmas"},
      {"kernel a.csv --layer POS", "pos"},
      {"kernel a.csv --kernel spektrum:4", "spectrum"},
  };
  for (const auto& [words, meant] : cases) {
    EXPECT_EQ(run(words), 2) << words;
    EXPECT_THAT(err, HasSubstr("did you mean '" + meant + "'?"));
  }
  for (const char* words : {"xylophone", "study a.csv -o out -z", "kernel a.csv --layer ''"}) {
    EXPECT_EQ(run(words), 2) << words;
    EXPECT_THAT(err, Not(HasSubstr("did you mean")));
  }
}

TEST_F(Help, TheManPageHasEveryVerbWithItsOptions) {
  const std::vector<std::string> names = verbs();
  ASSERT_EQ(run("manual"), 0);
  for (const std::string& verb : names) EXPECT_THAT(out, HasSubstr("wortkern " + verb + " "));
  EXPECT_THAT(out, HasSubstr(R"(\-\-weblicht\-chain FILE)"));
}

TEST_F(Help, BashCompletesVerbsOptionsLayersAndKernels) {
  EXPECT_EQ(complete("stu"), "study");
  EXPECT_EQ(complete("tagger t"), "train tag");
  EXPECT_EQ(complete("tagger train a.conllu --meth"), "--method");
  EXPECT_EQ(complete("study a.csv --layers chars,le"), "chars,lemmas");
  EXPECT_EQ(complete("study a.csv --kernels tf"), "tf-idf");
  EXPECT_EQ(complete("kernel --kernel = spec"), "spectrum:");
  EXPECT_EQ(complete("cluster --kernel gau"), "gaussian");
  EXPECT_EQ(complete("study a.csv -o le"), "");
  EXPECT_EQ(run("completion csh"), 2);
}

}  // namespace
}  // namespace wortkern
