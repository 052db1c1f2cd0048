#include "cli/program.hpp"

namespace wortkern {
namespace {

using testing::HasSubstr;
using CorpusBuild = Program;

TEST_F(CorpusBuild, GoesOnPastABrokenFile) {
  folder.write("in/a.html", "<p>One<br>two");
  folder.write("in/b.docx", "rubbish");
  EXPECT_EQ(run("corpus build in -o corpus.xml"), 1);
  EXPECT_THAT(err, HasSubstr("in/b.docx"));
  EXPECT_THAT(folder.read("corpus.xml"), HasSubstr("<par type=\"soft\">One</par>\n    <par type=\"hard\">two</par>"));
  EXPECT_EQ(run("corpus build in/a.html --to xml -o in/a.html"), 2);
}

TEST_F(CorpusBuild, DocumentsAndCorporaCanBeAnnotated) {
  folder.write("a.html", "<p>Hello there");
  ASSERT_EQ(run("corpus build a.html -o a.tei.xml"), 0) << err;
  for (const std::string input : {"a.html", "a.tei.xml"}) {
    ASSERT_EQ(run("annotate --lang en --chain tokenize " + input), 0) << err;
    EXPECT_THAT(out, HasSubstr("1\tHello\t"));
  }
}

}  // namespace
}  // namespace wortkern
