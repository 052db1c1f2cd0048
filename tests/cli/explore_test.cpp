#include <cmath>
#include <nlohmann/json.hpp>

#include "program.hpp"

namespace wortkern {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class Explore : public Program {
 protected:
  Explore() {
    std::string table = "text,label\n";
    for (const char* who : {"Anna", "Ben", "Cem", "Dora", "Emil", "Fay", "Gus", "Hanna"}) {
      table += std::string(who) + " bakes fresh bread with flour,kitchen\n" + who +
               " sails a boat across rough seas,water\n";
    }
    folder.write("t.csv", table);
  }

  json result(const std::string& arguments) {
    EXPECT_EQ(run(arguments + " --json"), 0) << err;
    return json::parse(out);
  }
};

TEST_F(Explore, ClustersAndSaysWhy) {
  for (const std::string method : {"kmeans", "spectral"}) {
    const json found = result("cluster t.csv --method " + method);
    EXPECT_EQ(found["k"], 2);
    EXPECT_EQ(found["agreement"], 1);
    EXPECT_THAT(found["clusters"][0]["patterns"][0]["pattern"].dump(), HasSubstr("bread"));
  }
  ASSERT_EQ(run("cluster t.csv -k 2 --layer tree"), 0) << err;
  EXPECT_THAT(out, StartsWith("id\tcluster\n1\t"));
  EXPECT_GT(result("cluster t.csv --sweep").size(), 40);
  EXPECT_EQ(run("cluster t.csv -k 17"), 1);
  EXPECT_THAT(err, HasSubstr("only 16 distinct texts"));
}

TEST_F(Explore, GetsOneMapFromTextsAndFromEachMatrixFile) {
  const json direct = result("project t.csv --kernel spectrum:3 --axes 1");
  for (const std::string file : {"K.npy", "K.tsv", "K.csv", "K.json", "K.libsvm"}) {
    ASSERT_EQ(run("kernel t.csv --kernel spectrum:3 -o " + file), 0);
    const json read = result("project --axes 1 --gram " + file + " --new " + file);
    EXPECT_NEAR(read["explained_variance"][0], direct["explained_variance"][0], 1e-5);
    EXPECT_NEAR(read["texts"][16]["pc1"], direct["texts"][0]["pc1"], 1e-4);
  }
}

TEST_F(Explore, NamesTheColumnsThatDifferMost) {
  folder.write("n.csv",
               "label,same,little,much\na,0.1,1,10\na,0.1,2,12\na,0.1,3,14\nb,0.1,0,20\nb,0.1,2,22\nb,0.1,1,24\n");
  const json columns = result("compare n.csv --columns all")["columns"];
  ASSERT_EQ(columns.size(), 3);
  EXPECT_EQ(columns[0]["column"], "much");
  EXPECT_EQ(columns[0]["means"], json({12, 22}));
  EXPECT_EQ(columns[0]["sd"], json({2, 2}));
  EXPECT_NEAR(columns[0]["difference"], -10 / std::sqrt(166.0 / 5), 1e-9);
  EXPECT_EQ(columns[2]["column"], "same");
  EXPECT_EQ(columns[2]["difference"], 0);
  ASSERT_EQ(run("compare n.csv --columns all"), 0) << err;
  EXPECT_THAT(out, testing::ContainsRegex("-1.74 .* much\n.* little\n"));
}

TEST_F(Explore, PlacesNewTextsAlikeWithAndWithoutAMatrix) {
  std::string table = "text\n";
  for (int i = 0; i < 400; ++i) table += std::to_string(i * i % 1009) + (i % 2 == 0 ? "ab\n" : "ba\n");
  folder.write("many.csv", table);
  folder.write("new.csv", "text\n49ab zz\n");
  const std::string kernel = " --kernel bounded:3 --counts log --idf";
  ASSERT_EQ(run("kernel many.csv -o K.npy" + kernel), 0);
  ASSERT_EQ(run("kernel new.csv many.csv -o N.npy" + kernel), 0);
  EXPECT_NEAR(result("project many.csv --new new.csv" + kernel)["texts"][400]["pc1"],
              result("project --gram K.npy --new N.npy")["texts"][400]["pc1"], 1e-4);
}

TEST_F(Explore, ReadsMatricesAsProgramsSaveThem) {
  for (const char* saved : {"1 0.5\n0.5  1\n", "\"\",\"V1\",\"V2\"\r\n\"1\",1,0.5\r\n\"2\",0.5,1\r\n",
                            ",0,1\n0,1,0.5\n1,0.5,1\n", "\"V1\" \"V2\"\n\"1\" 1 0.5\n\"2\" 0.5 1\n",
                            "\xEF\xBB\xBF"
                            "1;0,5\n0,5;1\n;\n",
                            "a\tb\n1\t0.5\n0.5\t1"}) {
    folder.write("K.csv", saved);
    EXPECT_NEAR(result("project --gram K.csv")["eigenvalues"][0], 0.5, 1e-6) << saved;
  }
  for (const auto& [saved, cause] : {std::pair("1,2\n2,1\n", "not positive semidefinite"),
                                     {"1,nan\nnan,1\n", "K.csv:1: \"nan\" in column 2 is no finite"},
                                     {"1,0\n0\n0,1\n", "K.csv:2: this row has 1 cell"},
                                     {"", "no numbers"}}) {
    folder.write("K.csv", saved);
    EXPECT_EQ(run("project --gram K.csv"), 1);
    EXPECT_THAT(err, HasSubstr(cause));
  }
}

TEST_F(Explore, KeepsTheNamesOfRows) {
  folder.write("K.csv", "id,7,3\n7,1.0,0.5\n3,0.5,1.0\n");
  EXPECT_EQ(result("project --gram K.csv")["texts"][1]["id"], "3");
  folder.write("ids.csv", "id,label\n3,a\n7,b\n");
  EXPECT_EQ(run("project ids.csv --gram K.csv"), 1);
  EXPECT_THAT(err, HasSubstr("in another order"));
}

TEST_F(Explore, FindsAWidthForRings) {
  std::string table = "x,y,label\n";
  for (int i = 0; i < 160; ++i) {
    const double radius = 1 + 2 * (i % 2);
    table += std::to_string(radius * std::sin(i * 0.0393)) + ',' + std::to_string(radius * std::cos(i * 0.0393)) +
             (i % 2 == 0 ? ",in\n" : ",out\n");
  }
  folder.write("rings.csv", table);
  EXPECT_EQ(result("cluster rings.csv --columns x,y -k 2 --method spectral")["agreement"], 1);
}

TEST_F(Explore, ReadsATableThatWasSavedAsText) {
  folder.write("table.txt", "label\ttext\r\na\tone cat\r\nb\ttwo dogs\r\n");
  folder.write("lines.txt", "one\tcat\ntwo dogs\nthree\n");
  EXPECT_EQ(result("project table.txt")["texts"][1]["label"], "b");
  EXPECT_EQ(result("project lines.txt")["texts"].size(), 3);
}

TEST_F(Explore, AStudyRemovesOnlyWhatAStudyWrote) {
  const std::string study = "study t.csv --layers chars --kernels bag -o .";
  folder.write("test-predictions.tsv", "mine");
  ASSERT_EQ(run(study), 0) << err;
  EXPECT_THAT(folder.read("figures/map.svg"), HasSubstr("Anna bakes"));
  ASSERT_EQ(run(study + " --brief"), 0) << err;
  EXPECT_EQ(folder.read("test-predictions.tsv"), "mine");
  EXPECT_FALSE(std::filesystem::exists(folder.path() / "best.model"));
}

TEST_F(Explore, TakesColumnsOfNumbers) {
  folder.write("n.csv", "x;y;label\n0,1;1;a\n0,2;2;a\n9;50;b\n9,5;51;b\n");
  EXPECT_EQ(result("cluster n.csv -k 2 --columns all --kernel laplacian")["agreement"], 1);
  folder.write("n.csv", "x,y\n1,2\n3,NA\n4,5\n");
  EXPECT_EQ(run("project n.csv --columns x,y"), 1);
  EXPECT_THAT(err, HasSubstr("n.csv:3: \"NA\" in the column \"y\" is no number"));
}

TEST_F(Explore, GivesNumbersForEmptyAndUnrelatedTexts) {
  folder.write("odd.csv", "id,text\n1,aa\n2,\n3,bb\n4,cc\n5,aa <b>\n");
  for (const char* command : {"cluster odd.csv -k 3 --method spectral", "cluster odd.csv", "project odd.csv --axes 6",
                              "rank odd.csv --ids 1", "compare odd.csv odd.csv"})
    EXPECT_THAT(result(command).dump(), Not(HasSubstr("null"))) << command;
  ASSERT_EQ(run("project odd.csv -o map.html"), 0);
  EXPECT_THAT(folder.read("map.html"), HasSubstr("<title>5: aa &lt;b&gt;</title>"));
}

TEST_F(Explore, RepeatsMakeNoDifference) {
  std::string table = "text,label\n";
  for (int copy = 0; copy < 10; ++copy) table += "one,a\ntwo,a\nthree,b\nfour,b\n";
  folder.write("repeats.csv", table);
  const json comparison = result("compare repeats.csv");
  EXPECT_EQ(comparison["groups"], 4);
  EXPECT_GT(comparison["p"], 0.2);
  EXPECT_THAT(err, HasSubstr("more than once"));
}

TEST_F(Explore, ACommonTextDoesNotTieAllGroups) {
  std::string table = "text,label,group\n";
  for (const std::string group : {"a1", "a2", "a3", "b1", "b2", "b3"}) {
    for (const std::string& text : {std::string("Yes."), "A line of " + group})
      table += text + "," + group[0] + "," + group + "\n";
  }
  folder.write("novels.csv", table);
  EXPECT_EQ(result("compare novels.csv")["groups"], 6);
}

TEST_F(Explore, ComparesNoFileWhoseGroupsAreNotFilledDown) {
  folder.write("gaps.csv", "text,group\none,ada\ntwo,\nthree,\n");
  EXPECT_EQ(run("compare t.csv gaps.csv"), 1);
  EXPECT_THAT(err, HasSubstr("gaps.csv:3:"));
}

TEST_F(Explore, ComparesAndRanks) {
  const json comparison = result("compare t.csv");
  EXPECT_LT(comparison["p"], 0.01);
  EXPECT_FALSE(comparison["patterns"].empty());
  EXPECT_GT(result("compare t.csv t.csv")["p"], 0.5);
  folder.write("examples.txt", "a boat\n");
  const json ranking = result("rank t.csv examples.txt");
  ASSERT_EQ(ranking.size(), 16);
  for (int i = 0; i < 8; ++i) EXPECT_EQ(ranking[i]["label"], "water");
}

}  // namespace
}  // namespace wortkern
