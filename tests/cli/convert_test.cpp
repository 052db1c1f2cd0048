#include "cli/program.hpp"

namespace wortkern {
namespace {

using testing::HasSubstr;
using Convert = Program;

TEST_F(Convert, RelabelsAStream) {
  const std::string word = "1\tJa\t_\t_\t_\t_\t_\t_\t_\tGloss=yes\n\n";
  folder.write("a.conllu", "#note\n" + word);
  ASSERT_EQ(run("convert - --from conllu --set-label x < a.conllu"), 0) << err;
  EXPECT_EQ(out, "#note\n# label = x\n" + word);

  ASSERT_EQ(run("convert a.conllu -o a.tcf"), 0) << err;
  EXPECT_THAT(err, HasSubstr("Left out MISC"));
}

TEST_F(Convert, WritesNothingOnAFault) {
  folder.write("a.conllu", "1\tJa\n");
  folder.write("b.conllu", "old");
  EXPECT_EQ(run("convert a.conllu -o b.conllu"), 1);
  EXPECT_EQ(folder.read("b.conllu"), "old");
  EXPECT_EQ(run("convert a.conllu -o a.conllu"), 2);
  EXPECT_EQ(run("convert a.conllu -o a.pdf"), 2);
  EXPECT_THAT(err, HasSubstr("--to takes"));
}

}  // namespace
}  // namespace wortkern
