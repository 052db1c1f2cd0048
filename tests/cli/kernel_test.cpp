#include <cstring>

#include "cli/program.hpp"

namespace wortkern {
namespace {

using testing::HasSubstr;

class KernelVerb : public Program {
 protected:
  KernelVerb() { folder.write("a.csv", "label,text\nx,abab\ny,ab\nx,=\n"); }
};

TEST_F(KernelVerb, WritesEachFormat) {
  const std::string command = "kernel a.csv --kernel spectrum:2 --no-normalize ";
  ASSERT_EQ(run(command), 0);
  EXPECT_EQ(out, "5\t2\t0\n2\t1\t0\n0\t0\t0\n");
  EXPECT_THAT(err, HasSubstr("line 4"));
  ASSERT_EQ(run(command + "--json"), 0);
  EXPECT_EQ(out, "[\n[5,2,0],\n[2,1,0],\n[0,0,0]\n]\n");
  ASSERT_EQ(run(command + "-o K.libsvm"), 0);
  EXPECT_EQ(folder.read("K.libsvm"), "1 0:1 1:5 2:2 3:0\n2 0:2 1:2 2:1 3:0\n1 0:3 1:0 2:0 3:0\n");
  ASSERT_EQ(run(command + "-o K.npy"), 0);
  const std::string npy = folder.read("K.npy");
  ASSERT_EQ(npy.size(), 128 + 9 * sizeof(double));
  EXPECT_THAT(npy, HasSubstr("'shape': (3, 3)"));
  std::array<double, 2> first{};
  std::memcpy(first.data(), npy.data() + 128, sizeof first);
  EXPECT_THAT(first, testing::ElementsAre(5, 2));
}

TEST_F(KernelVerb, ComparesTwoCorpora) {
  folder.write("b.csv", "label,text\nY,bab\n");
  ASSERT_EQ(run("kernel b.csv a.csv --kernel spectrum:2 --no-normalize --to libsvm"), 0);
  EXPECT_EQ(out, "2 0:1 1:3 2:1 3:0\n");
}

TEST_F(KernelVerb, GivesTheSameMatrixInTiles) {
  const std::string command = "kernel '" WORTKERN_EXAMPLES "/register.csv' --kernel constant --no-normalize";
  ASSERT_EQ(run(command), 0);
  const std::string whole = out;
  ASSERT_EQ(run(command + " --memory 500K"), 0);
  EXPECT_TRUE(out == whole);
}

TEST_F(KernelVerb, ListsWhatAPairShares) {
  ASSERT_EQ(run("kernel a.csv --kernel length --no-normalize --pair 1 2"), 0);
  EXPECT_EQ(out,
            "substring\tlength\tfirst\tsecond\tweight\tcontribution\nab\t2\t2\t1\t2\t4\na\t1\t2\t1\t1\t2\nb\t1\t2\t1\t1"
            "\t2\n");
  EXPECT_EQ(run("kernel a.csv --pair 1 9"), 1);
}

TEST_F(KernelVerb, TellsBadUsageFromBadInput) {
  EXPECT_EQ(run("kernel missing.csv"), 1);
  for (const char* arguments :
       {"", "kernal a.csv", "kernel", "kernel a.csv --kernel spectrum", "kernel a.csv --layer x",
        "kernel a.csv --threads x", "kernel a.csv -o K.xyz", "kernel a.csv --to tsv -o ./a.csv"}) {
    EXPECT_EQ(run(arguments), 2) << arguments;
  }
  EXPECT_EQ(run("kernel --help"), 0);
}

}  // namespace
}  // namespace wortkern
