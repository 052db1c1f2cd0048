#include "cli/program.hpp"

namespace wortkern {
namespace {

using testing::HasSubstr;
using WordsVerb = Program;

TEST_F(WordsVerb, TestsOrClassifiesAsTheSecondListAllows) {
  folder.write("names.txt", "Anna f\nLena f\nMira f\nJana f\nHans m\nJens m\nNils m\nLars m\n");
  folder.write("new.txt", "Sina\nMats\n");
  ASSERT_EQ(run("words names.txt new.txt --save m"), 0) << err;
  EXPECT_EQ(out, "word\tpredicted\talso\tknown\nSina\tf\t\tno\nMats\tm\t\tno\n");
  folder.write("test.txt", "Sina f\nLuca m\n");
  ASSERT_EQ(run("words m test.txt -o answers.csv"), 0) << err;
  EXPECT_THAT(out, HasSubstr("Test, 2 words: 50.0% right"));
  EXPECT_THAT(out, HasSubstr("1  m taken for f, such as Luca"));
  EXPECT_EQ(run("words names.txt new.txt -o new.txt"), 2);
  EXPECT_EQ(run("words new.txt"), 1);
}

}  // namespace
}  // namespace wortkern
