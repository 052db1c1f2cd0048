#include "cli/program.hpp"

namespace wortkern {
namespace {

using testing::HasSubstr;
using testing::Not;

class Draw : public Program {
 protected:
  void SetUp() override {
    folder.write(
        "a.conllu",
        "# sent_id = ../one\n1\tBären\tBär\tNOUN\tNN\t_\t2\tnsubj\t_\t_\n2\t<b>\t_\tX\tXY\t_\t0\troot\t_\t_\n\n"
        "# sent_id = two\n1\tJa\tja\tINTJ\tITJ\t_\t0\troot\t_\t_\n\n");
  }
};

TEST_F(Draw, PrintsTextWithoutAFile) {
  ASSERT_EQ(run("draw a.conllu --sentences 1 --show token,lemma,id,relation"), 0) << err;
  EXPECT_EQ(out, "(1) ../one: Bären <b>\n<b> 2\n└─ nsubj: Bären Bär 1\n");
}

TEST_F(Draw, KeepsTokensAsTextInEveryPicture) {
  for (const std::string how : {"svg", "svg --tree arcs", "html --direction right --edges bent"}) {
    ASSERT_EQ(run("draw a.conllu --to " + how), 0) << err;
    EXPECT_THAT(out, AllOf(HasSubstr(">&lt;b&gt;</text>"), HasSubstr(">nsubj<"), HasSubstr(">Ja<")));
  }
  ASSERT_EQ(run("draw a.conllu --id ../one -o trees"), 0) << err;
  EXPECT_THAT(folder.read("trees/1-___one.svg"), AllOf(HasSubstr(">Bären<"), Not(HasSubstr(">Ja<"))));
}

TEST_F(Draw, SaysWhatIsMissing) {
  folder.write("plain.csv", "text\nNo tree here\n");
  EXPECT_EQ(run("draw plain.csv"), 1);
  EXPECT_THAT(err, HasSubstr("has no trees"));
  EXPECT_EQ(run("draw a.conllu --tree phrases"), 1);
  EXPECT_THAT(err, HasSubstr("only dependency trees"));
  EXPECT_EQ(run("draw a.conllu --sentences 3"), 1);
  EXPECT_EQ(run("draw a.conllu -o a.png"), 2);
}

}  // namespace
}  // namespace wortkern
