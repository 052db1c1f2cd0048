#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/program.hpp"

namespace wortkern {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::MatchesRegex;

class KernelModels : public Program {
 protected:
  json first_row() const { return json::parse(out.substr(0, out.find('\n'))); }
};

TEST_F(KernelModels, DateTextsAndExplainTheAnswer) {
  std::string table = "text,year\n";
  for (int i = 0; i < 40; ++i)
    table += fmt::format("{} Nummer {},{}\n", i % 2 == 0 ? "Der Theil thut" : "Das Handy piept", i,
                         i % 2 == 0 ? 1800 + i : 2000 + i);
  folder.write("a.csv", table);
  folder.write("new.csv", "text,year\nDer Theil thut weh,1820\n,\nxyz,um 1900\n");
  for (const std::string setting : {"", "--method gp --layer chars,tokens", "--method gp --kernel subsequence:3,0.5"}) {
    ASSERT_EQ(run("train a.csv --task regression --label year --json -o m " + setting), 0) << err;
    EXPECT_LT(json::parse(out)["mae"], json::parse(out)["baseline_mae"].get<double>() / 3);
    ASSERT_EQ(run("predict m new.csv --label year --to jsonl --explain"), 0) << err;
    const json row = first_row();
    EXPECT_NEAR(row["predicted"], 1820, 60) << setting;
    EXPECT_EQ(row.contains("sd"), !setting.empty());
    double sum = row["bias"];
    for (const auto& piece : row["shares"]) sum += piece["share"].get<double>();
    EXPECT_NEAR(sum, row["score"], 1e-3);
    EXPECT_THAT(err, MatchesRegex(".*um 1900.*Mean error .* on 1 labelled text.*"));
    EXPECT_THAT(out, testing::Not(HasSubstr("null")));
  }
}

TEST_F(KernelModels, FindNovelTextsWithoutLabels) {
  std::string lines;
  for (int i = 0; i < 40; ++i) lines += fmt::format("Der Kurs der Aktie stieg um {} Punkte\n", i);
  folder.write("a.txt", lines);
  folder.write("new.txt", "Der Kurs der Aktie stieg um 7 Punkte\nIm Wald singen Amseln\n");
  ASSERT_EQ(run("train a.txt --task novelty -o m"), 0) << err;
  ASSERT_EQ(run("predict m new.txt"), 0) << err;
  EXPECT_THAT(out, MatchesRegex("id\tpredicted\tscore\n1\ttypical\t[^\n]*\n2\tnovel\t-0.[5-9][^\n]*\n"));
}

TEST_F(KernelModels, AnswerAlikeFromColumnsAndTheirMatrix) {
  std::string table = "x,label\n";
  std::string gram;
  std::string block;
  for (int i = 1; i <= 12; ++i) {
    table += fmt::format("{},{}\n", i, i > 6 ? 5 : 3);
    for (int j = 1; j <= 12; ++j) gram += fmt::format("{}{}", i * j, j < 12 ? '\t' : '\n');
    block += fmt::format("{}{}", 11 * i, i < 12 ? '\t' : '\n');
  }
  folder.write("a.csv", table);
  folder.write("k.tsv", gram);
  folder.write("new.csv", "x\n11\n");
  folder.write("block.tsv", block);
  folder.write("own.tsv", "121\n");
  for (const std::string task : {"classification", "novelty", "regression", "regression --method gp"}) {
    ASSERT_EQ(run("train a.csv --columns x --no-scale --kernel linear -o m --task " + task), 0) << err;
    ASSERT_EQ(run("predict m new.csv"), 0) << err;
    const std::string expected = out;
    EXPECT_THAT(out, MatchesRegex("id[^\n]*\n1\t(typical|[45]).*"));
    ASSERT_EQ(run("train a.csv --gram k.tsv -o m --task " + task), 0) << err;
    ASSERT_EQ(run(task.ends_with("gp") ? "predict m --gram block.tsv --diagonal own.tsv" : "predict m block.tsv"), 0)
        << err;
    EXPECT_EQ(out, expected);
  }
  EXPECT_EQ(run("predict m own.tsv"), 1);
  EXPECT_THAT(err, HasSubstr("12 training texts"));
}

TEST_F(KernelModels, RefuseWhatTheyCannotUse) {
  folder.write("a.csv", "text,label\na,1\nb,2\nc,drei\n");
  EXPECT_EQ(run("train a.csv --task regression -o m"), 1);
  EXPECT_THAT(err, HasSubstr("a.csv:4"));
  for (const std::string options : {"--nu 0.2", "--method gp", "--task dating", "--task novelty --costs 1"}) {
    EXPECT_EQ(run("train a.csv -o m " + options), 2) << options;
  }
  std::string table = "text,label\n";
  for (int i = 0; i <= 12'000; ++i) table += fmt::format("a,{}\n", i);
  folder.write("many.csv", table);
  EXPECT_EQ(run("train many.csv --task regression --method gp -o m"), 1);
  EXPECT_THAT(err, HasSubstr("--sample"));
}

}  // namespace
}  // namespace wortkern
