#include "wortkern/study/report/report.hpp"

#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

namespace wortkern {
namespace {

using testing::HasSubstr;
using testing::Not;

StudyResult clear_result() {
  StudyResult result{
      .source = "texts.csv",
      .command = "wortkern study texts.csv -o out",
      .seed = 42,
      .labels = {"old", "new"},
      .group_count = 100,
      .fold_count = 10,
      .resamples = 1000,
      .majority_baseline = 0.5,
      .cells = {{"tokens", "bag", "bag", 1, {"bag"}, {1, 10}, {0.7, 0.6, 0.8}},
                {"chars", "spectrum", "spectrum:3", 10, {"spectrum:2", "spectrum:3"}, {1, 10}, {0.9, 0.83, 0.95}}},
      .best_cell = 1,
      .best = {0.89, 0.82, 0.94},
      .confusion = Confusion(2),
      .layers = {{1, 0.91}, {0, 0.7, {{-0.21, 0.001}}}}};
  for (std::uint32_t text = 0; text < 100; ++text) result.confusion.add(text % 2, text < 18 ? 0 : text % 2);
  return result;
}

StudyTest test_with_a_new_label() {
  StudyTest test{"test.csv", {"old", "new", "other"}, Confusion(3), {0.5, 0.1, 0.9}, 0.5};
  test.confusion.add(0, 0);
  test.confusion.add(2, 0);
  return test;
}

TEST(Finding, NamesAClearWinner) {
  EXPECT_EQ(finding(clear_result()),
            "The texts’ characters separate “old” and “new” with 89.0% accuracy (95% interval 82.0–94.0%), against "
            "50.0% for always guessing the largest class; no other layer does as well.");
}

TEST(Finding, ClaimsNoWinnerAmongCloseLayersOrForTheOnlyOne) {
  StudyResult result = clear_result();
  result.layers[1].against[0].p = 0.2;
  EXPECT_THAT(finding(result), HasSubstr("word forms are not significantly behind"));
  EXPECT_THAT(finding(result), Not(HasSubstr("no other layer")));
  result.layers.pop_back();
  EXPECT_THAT(finding(result), testing::EndsWith("largest class."));
}

TEST(Finding, SaysSoWhenTheIntervalReachesTheBaseline) {
  StudyResult result = clear_result();
  result.majority_baseline = 0.82;
  EXPECT_THAT(finding(result), testing::StartsWith("No layer reliably separates"));
}

TEST(Finding, GivesTheTestAccuracyAndItsWeakness) {
  StudyResult result = clear_result();
  result.test = test_with_a_new_label();
  EXPECT_THAT(finding(result), HasSubstr("On 2 separate test texts, the chosen classifier reaches 50.0%"));
  EXPECT_THAT(finding(result), HasSubstr("not clearly above their baseline"));
}

TEST(Report, HoldsAllThatIsNeededToReadAndRepeatIt) {
  StudyResult result = clear_result();
  result.test = test_with_a_new_label();
  result.notes = {"Two rows had no text."};
  const std::string html = report_page(result).html();
  for (const char* part : {">83.0–95.0<", "baseline is 50.0%", "A dash marks", "got 91.0% of the texts", ">84.7%<",
                           "Figure 3.", "Two rows had no text.", "6 settings", "wortkern study texts.csv", "seed 42"}) {
    EXPECT_THAT(html, HasSubstr(part));
  }
}

TEST(Report, KeepsUsersTextAsText) {
  StudyResult result = clear_result();
  result.source = result.command = result.labels[0] = "<script>{}";
  result.notes = {"<script>"};
  result.patterns = {
      {.layer = "chars", .text = "=<script>", .counts = {1200, 1}, .examples = {{"1", "<script> <script>", {{1, 3}}}}}};
  result.class_weights = {1, 2};
  EXPECT_THAT(report_page(result).html(), Not(HasSubstr("<script")));
  EXPECT_THAT(report_page(result).html(), HasSubstr("&lt;script&gt;{}"));
  const std::vector<Attachment> files = report_page(result).attachments();
  EXPECT_THAT(files.at(1).content, testing::ContainsRegex("\n\"?'=<script>\"?,1200,1,1.0,0 of 0,<\\[\\[sc]]ript>"));
}

TEST(ResultsJson, HasTheFieldsThatScriptsDependOn) {
  StudyResult result = clear_result();
  EXPECT_FALSE(nlohmann::json::parse(results_json(result)).contains("test"));
  result.test = test_with_a_new_label();
  result.source = "caf\xE9.csv";
  const auto json = nlohmann::json::parse(results_json(result));
  EXPECT_EQ(
      json.at("cells").at(1).dump(),
      R"({"accuracy":0.9,"cost":10.0,"costs":[1.0,10.0],"interval":[0.83,0.95],"kernel":"spectrum","layer":"chars",)"
      R"("setting":"spectrum:3","settings_tried":["spectrum:2","spectrum:3"]})");
  EXPECT_EQ(json.at("best").at("accuracy").dump(), "0.89");
  EXPECT_EQ(json.at("best").at("interval").dump(), "[0.82,0.94]");
  EXPECT_EQ(json.at("test").at("accuracy").dump(), "0.5");
  EXPECT_EQ(json.at("cross_validation").at("confusion").dump(), "[[50,0],[9,41]]");
  EXPECT_EQ(json.at("source").dump(), "\"caf\uFFFD.csv\"");
}

}  // namespace
}  // namespace wortkern
