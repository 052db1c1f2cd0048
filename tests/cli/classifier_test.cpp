#include <nlohmann/json.hpp>

#include "cli/program.hpp"

namespace wortkern {
namespace {

using testing::HasSubstr;
using testing::MatchesRegex;
using ClassifierVerbs = Program;

TEST_F(ClassifierVerbs, TakePlainTextAndKeepRowsAndIds) {
  ASSERT_EQ(run("train " WORTKERN_EXAMPLES "/register.csv --layer chars,pos=0.5 --sample 100 -o m"), 0) << err;
  folder.write("new.csv", "id,text\n=z,Das ist gut.\nleer,\na,\"Nein.\tNie.\"\n");
  ASSERT_EQ(run("predict m new.csv"), 0) << err;
  EXPECT_THAT(out, MatchesRegex("id\tpredicted\tscore\n\"?'=z[^\n]*\nleer\t[^\n]*\na\t[^\n]*\n"));
  EXPECT_THAT(err, HasSubstr("1 row without a text"));

  ASSERT_EQ(run("predict m new.csv --to jsonl --explain --probabilities"), 0) << err;
  const auto row = nlohmann::json::parse(out.substr(0, out.find('\n')));
  double sum = row["bias"];
  for (const auto& piece : row["shares"]) sum += piece["share"].get<double>();
  EXPECT_NEAR(sum, row["score"], 1e-4);
  EXPECT_GE(row["probabilities"][row["predicted"].get<std::string>()], 0.5);
  EXPECT_EQ(row["nearest"].size(), 3);

  ASSERT_EQ(run("predict m " WORTKERN_EXAMPLES "/register.csv -o all.csv"), 0) << err;
  EXPECT_THAT(err, MatchesRegex(".*Accuracy [7-9][0-9.]*% .* on 300 labelled texts.*"));
}

TEST_F(ClassifierVerbs, RefuseWhatTheyCannotUse) {
  folder.write("a.csv", "text,label\nganz geheim,x\nnoch mehr,y\n");
  EXPECT_EQ(run("train a.csv -o a.csv"), 2);
  EXPECT_EQ(run("train a.csv --idf -o m"), 2);
  EXPECT_EQ(run("predict a.csv a.csv"), 1);
  EXPECT_THAT(err, HasSubstr("no classifier"));
  ASSERT_EQ(run("train a.csv --layer chars --no-texts -o m"), 0) << err;
  EXPECT_THAT(folder.read("m"), testing::Not(HasSubstr("ganz geheim")));
  folder.write("cut", folder.read("m").substr(0, 200));
  EXPECT_EQ(run("predict cut a.csv"), 1);
  EXPECT_THAT(err, HasSubstr("cut short"));
}

}  // namespace
}  // namespace wortkern
