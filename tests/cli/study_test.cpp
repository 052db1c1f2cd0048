#include <nlohmann/json.hpp>

#include "cli/program.hpp"

namespace wortkern {
namespace {

using StudyVerb = Program;

TEST_F(StudyVerb, WritesAReportThatItsOwnCommandRepeats) {
  std::filesystem::copy(WORTKERN_EXAMPLES "/register.csv", folder.path() / "it's mine.csv");
  ASSERT_EQ(run("study \"it's mine.csv\" --kernels bag,spectrum:3 --seed 7 --threads 1 -o out"), 0) << err;
  EXPECT_THAT(out, testing::HasSubstr("out/report.html"));
  const auto results = nlohmann::json::parse(folder.read("out/results.json"));
  EXPECT_EQ(results["cells"][0]["layer"], "chars");
  EXPECT_GT(results["best"]["interval"][0], 0.6);

  ASSERT_EQ(run(results["command"].get<std::string>().substr(std::string("wortkern").size())), 0) << err;
  for (const std::string file : {"report.html", "results.json", "predictions.tsv"}) {
    EXPECT_TRUE(folder.read("out/" + file) == folder.read("repeated/" + file)) << file;
  }
}

}  // namespace
}  // namespace wortkern
