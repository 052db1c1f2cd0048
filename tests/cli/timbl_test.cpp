#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "cli/program.hpp"
#include "wortkern/base/random.hpp"

namespace wortkern {
namespace {

using testing::HasSubstr;
using Files = std::map<std::string, std::string>;

constexpr std::string_view kSmall = "a,x,A\nb,x,B\na,y,A\nb,y,B\n";

TEST_F(Program, TimblNamesItsOutputAndActsThroughALink) {
  folder.write("train", kSmall);
  folder.write("test",
               "\xEF\xBB\xBF"
               "a, z, A.\r\n\r\nb,x,A\r\n");
  std::filesystem::create_symlink(WORTKERN_PROGRAM, folder.path() / "timbl");
  ASSERT_EQ(std::system(("cd '" + folder.path().string() + "' && ./timbl -f train -t test -k 1 +v db >log").c_str()),
            0);
  EXPECT_EQ(folder.read("test.IB1.O.gr.k1.out"), "a,z,A,A { A 2.00000 }\nb,x,A,B { B 1.00000 }\n");
  EXPECT_THAT(folder.read("log"), HasSubstr("overall accuracy:        0.500000  (1/2)"));
}

TEST_F(Program, TimblNamesBadLinesAndOptionsLeftOut) {
  folder.write("train", kSmall);
  folder.write("short", "a,x,A\n\nb,B\n");
  for (const std::string files : {"-f short -t train", "-f train -t short"}) {
    EXPECT_EQ(run("timbl -o answers " + files), 1);
    EXPECT_THAT(err, HasSubstr("short:3: this row has 1 feature, not 2"));
    EXPECT_FALSE(std::filesystem::exists(folder.path() / "answers"));
  }
  for (const std::string option : {"-R", "--Beam", "-X", "--matrixin", "+v p"}) {
    EXPECT_EQ(run("timbl -f train " + option + " 1"), 2);
    EXPECT_THAT(err, HasSubstr(option + " is not supported"));
  }
  EXPECT_EQ(run("timbl -f train -t train -o train"), 2);
  EXPECT_EQ(folder.read("train"), kSmall);
  ASSERT_EQ(run("timbl -f train -I base"), 0);
  folder.write("cut", folder.read("base").substr(0, folder.read("base").size() - 9));
  EXPECT_EQ(run("timbl -i cut -t train"), 1);
  EXPECT_THAT(err, HasSubstr("an instance base needs"));
}

/// Few values and noisy classes, for many ties. All values are numbers, so every metric applies.
Files seeded_files() {
  Random random(6);
  Files files{{"folds", "train\ntest\nthird\n"}, {"own", "1 0.1\n2 0.2\n3 0.3\n4 0\n5 0.7\n"}};
  for (const auto& [name, count] : {std::pair<std::string, int>{"train", 900}, {"test", 150}, {"third", 100}}) {
    files[name + ".arff"] = "% seeded\n@relation r\n@data\n";
    for (int line = 0; line < count; ++line) {
      const std::size_t label = random.below(4);
      std::vector<std::size_t> values;
      for (const std::size_t range : {3U, 5U, 9U, 40U, 400U})
        values.push_back(random.below(range) + (random.below(2) == 0 ? label : 0));
      const std::string row = fmt::format("{},c{}", fmt::join(values, ","), label);
      files[name] += row + "\n";
      files[name + ".arff"] += row + "\n";
      files[name + ".weighted"] += fmt::format("{} {}\n", row, 0.5 * static_cast<double>(1 + random.below(5)));
      files[name + ".columns"] += fmt::format("\\{} c\\{}\n", fmt::join(values, " "), label);
      files[name + ".tabbed"] += fmt::format("{}\tc {}\n", fmt::join(values, "\t"), label);
      files[name + ".compact"] += fmt::format("{:03}cl{}\n", fmt::join(values, ""), label);
      files[name + ".sparse"] += fmt::format("({},{})(8,{})c{}\n", values[0] + 1, values[2], values[1], label);
      files[name + ".binary"] += fmt::format("{},{},c{}\n", values[0] + 1, values[1] + 7, label);
    }
  }
  return files;
}

/// All files that the calls write, and their lines of scores.
Files results(const std::string& program, const Files& inputs, const std::vector<std::string>& calls) {
  const ScratchFolder folder;
  for (const auto& [name, bytes] : inputs) folder.write(name, bytes);
  std::string command = "cd '" + folder.path().string() + "'";
  for (const std::string& call : calls)
    command += fmt::format("; {} {} 2>&1 | grep -E '^(overall|There w|F-Sc|AUC|.{{6}} [|])' >>scores", program, call);
  EXPECT_EQ(std::system(command.c_str()), 0) << command;
  Files written;
  for (const auto& entry : std::filesystem::directory_iterator(folder.path())) {
    const std::string name = entry.path().filename();
    if (!inputs.contains(name)) written[name] = folder.read(name);
  }
  return written;
}

TEST(Timbl, WritesWhatTimblWrites) {
  if (std::system("timbl -V 2>&1 | grep -q '^TiMBL 6[.]5'") != 0) GTEST_SKIP() << "TiMBL 6.5 is not installed";
  const Files inputs = seeded_files();
  const auto compare = [&](const std::vector<std::string>& calls) {
    Files expected = results("timbl", inputs, calls);
    Files ours = results("'" WORTKERN_PROGRAM "' timbl", inputs, calls);
    EXPECT_EQ(ours.size(), expected.size()) << calls.back();
    for (const auto& [name, bytes] : expected) {
      const auto same = static_cast<std::size_t>(std::ranges::mismatch(bytes, ours[name]).in1 - bytes.begin());
      const std::size_t line = bytes.rfind('\n', same) + 1;
      EXPECT_EQ(ours[name].substr(std::min(line, same), 200), bytes.substr(std::min(line, same), 200))
          << name << " of " << calls.back();
    }
  };
  for (const std::string options : {"+vcs+cm +%",
                                    "-w0 -k2 +vn",
                                    "-w2 -k5 -dID",
                                    "-w3 -k3 -dED:0.01:2",
                                    "-w0 -k3 -dIL",
                                    "-w4 +vk",
                                    "-w own -k3",
                                    "+x -k3",
                                    "-T2",
                                    "-mM -k5 -dID -L2",
                                    "-mJ -k3",
                                    "-mS",
                                    "-mL",
                                    "-mDC -k2",
                                    "-mN -k3 -B7",
                                    "-mN -w5",
                                    "-mE",
                                    "-mC -k2",
                                    "-mD",
                                    "-mO:N3:I1:M4-5",
                                    "-k3 -G1:2",
                                    "-a1 +D -I base",
                                    "-a1 +D -H -I base --Treeorder=I/V",
                                    "-a2 -q1 -k2",
                                    "-a2 -q2 +D",
                                    "-a4",
                                    "-a4 -mM -k3",
                                    "-a3 -b50",
                                    "-W weights -I base",
                                    "-mO:N4:I2 -H -I base"}) {
    compare({"-f train -t test +vdb+di " + options});
  }
  for (const std::string options : {"", "-mM -k3", "-mN -w2", "-w3 --sloppy"})
    compare({"-f test -t leave_one_out +vdb+di " + options});
  compare({"-f folds -t cross_validate +vdb+di -k3"});
  for (const auto& [suffix, options] : Files{{"weighted", "-s -k2"},
                                             {"columns", ""},
                                             {"tabbed", "-FTabbed"},
                                             {"arff", "-FARFF"},
                                             {"compact", "-FCompact -l3"},
                                             {"sparse", "-FSparse -N8"},
                                             {"binary", "-FBinary -N14"}}) {
    compare({fmt::format("-f train.{0} -t test.{0} +vdb+di+n {1}", suffix, options)});
  }
  for (const std::string options : {"-mM -k3", "-H", "-a1 +D", "-a1 +D -H -w2", "-a4"}) {
    compare({"-f train -I base -W weights " + options, "-i base -t test +vdb+di " + options,
             "-f train -t third -w weights:2"});
  }
}

}  // namespace
}  // namespace wortkern
