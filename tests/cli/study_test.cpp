#include <nlohmann/json.hpp>

#include "cli/program.hpp"

namespace wortkern {
namespace {

using StudyVerb = Program;

TEST_F(StudyVerb, WritesAReportThatItsOwnCommandRepeats) {
  std::filesystem::copy(WORTKERN_EXAMPLES "/register.csv", folder.path() / "it's mine.csv");
  ASSERT_EQ(run("study \"it's mine.csv\" --layers chars,pos --kernels bag,spectrum:3 --seed 7 --threads 1 -o out"), 0)
      << err;
  EXPECT_THAT(out, testing::HasSubstr("out/report.html"));
  const auto results = nlohmann::json::parse(folder.read("out/results.json"));
  EXPECT_EQ(results["cells"][0]["layer"], "chars");
  EXPECT_GT(results["best"]["interval"][0], 0.6);

  ASSERT_EQ(run(results["command"].get<std::string>().substr(std::string("wortkern").size())), 0) << err;
  for (const std::string file : {"report.html", "results.json", "predictions.tsv"}) {
    EXPECT_TRUE(folder.read("out/" + file) == folder.read("repeated/" + file)) << file;
  }
}

TEST_F(StudyVerb, TakesTestRowsFromTheSameTableOnlyIfTheyAreNamed) {
  folder.write("a.csv",
               "label,text,split\na,ja so,train\na,ja gut,train\nb,nie so,train\nb,nie gut,train\na,ja,test\n");
  const std::string command =
      "study a.csv --layers tokens --kernels 'bounded:2 --counts log --idf' --where split=train --test a.csv -o out";
  EXPECT_EQ(run(command), 2);
  ASSERT_EQ(run(command + " --test-where split=test"), 0) << err;
  EXPECT_EQ(folder.read("out/test-predictions.tsv"), "id\tlabel\tpredicted\n5\ta\ta\n");
}

TEST_F(StudyVerb, FindsWhatOnlyTheTreesShow) {
  std::string conllu;
  for (int i = 0; i < 40; ++i) {
    const bool chain = i % 2 == 0;
    conllu += std::string("# label = ") + (chain ? "chain" : "flat") + "\n1\tw" + std::to_string(i) +
              "\tw\tX\tA\t_\t0\troot\t_\t_\n2\tb\tb\tX\tB\t_\t1\tdep\t_\t_\n3\tc\tc\tX\tC\t_\t" + (chain ? "2" : "1") +
              "\tdep\t_\t_\n\n";
  }
  folder.write("a.conllu", conllu);
  ASSERT_EQ(run("study a.conllu --json -o out"), 0) << err;
  std::map<std::string, double> accuracy;
  const auto results = nlohmann::json::parse(out);
  for (const auto& cell : results["cells"])
    accuracy[cell["layer"].get<std::string>() + " " + cell["kernel"].get<std::string>()] = cell["accuracy"];
  EXPECT_EQ(accuracy.at("tree subset-tree"), 1);
  EXPECT_LT(accuracy.at("pos bounded"), 0.7);
  EXPECT_FALSE(accuracy.contains("pos subset-tree"));
}

}  // namespace
}  // namespace wortkern
