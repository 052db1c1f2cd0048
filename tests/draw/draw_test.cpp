#include <gmock/gmock.h>

#include <algorithm>

#include "wortkern/draw/colour_scale.hpp"
#include "wortkern/draw/escape.hpp"
#include "wortkern/draw/heat_map.hpp"
#include "wortkern/draw/page.hpp"
#include "wortkern/draw/text_fit.hpp"

namespace wortkern {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(Escape, KeepsTextAsText) {
  EXPECT_EQ(escape("<a b=\"ü\">&'\x01\n"), "&lt;a b=&quot;ü&quot;&gt;&amp;&#39;\uFFFD\n");
}

TEST(TextFit, ShortensInTheMiddleAndWrapsAtSpaces) {
  EXPECT_EQ(shortened("kurz", 10, 100), "kurz");
  const std::string cut = shortened("東京都の新聞記事と雑誌記事 1990", 10, 100);
  EXPECT_THAT(cut, testing::AllOf(testing::StartsWith("東京"), HasSubstr("…"), testing::EndsWith("1990")));
  EXPECT_LE(text_width(cut, 10), 100);
  EXPECT_THAT(wrapped("an ox unquestionably", 10, 40), testing::ElementsAre("an ox", "unquestionably"));
}

TEST(ColourScale, DarkensSteadilyAndKeepsItsTextReadable) {
  double before = 1;
  for (int step = 0; step <= 50; ++step) {
    const Colour shade = scale_colour(step / 50.0);
    EXPECT_LT(luminance(shade), before);
    before = luminance(shade);
    const double ink = luminance(ink_on(shade));
    EXPECT_GE((std::max(before, ink) + 0.05) / (std::min(before, ink) + 0.05), 4.5);
  }
  EXPECT_EQ(scale_colour(-3), scale_colour(0));
  EXPECT_EQ(scale_colour(3), scale_colour(1));
}

TEST(HeatMap, DrawsValuesMarksAndGaps) {
  const std::string svg = to_svg({.rows = {{"<row>"}},
                                  .columns = {{"a", "a gloss"}, {"b"}},
                                  .cells = {HeatMap::Cell{1, "93.1", "92–94", true}, std::nullopt}});
  EXPECT_THAT(svg, HasSubstr("font-weight=\"bold\">93.1<"));
  EXPECT_THAT(svg, HasSubstr(">92–94<"));
  EXPECT_THAT(svg, HasSubstr(">a gloss<"));
  EXPECT_THAT(svg, HasSubstr("&lt;row&gt;, a: 93.1"));
  EXPECT_THAT(svg, Not(HasSubstr("&lt;row&gt;, b")));
}

TEST(Page, EscapesEverythingAndNumbersItsTables) {
  Page page("<x>", "<x>");
  page.lead("<x>");
  page.heading("<x>");
  page.paragraph("<x>");
  page.list({"<x>"});
  page.code("<x>");
  page.figure("<svg/>", "<x>", "a");
  for (int i = 0; i < 2; ++i) page.table({{{"<x>"}}, {{"<x>"}}, {{"<x>"}}}, "<x>", "b");
  EXPECT_THAT(page.html(), Not(HasSubstr("<x>")));
  EXPECT_THAT(page.html(), HasSubstr("<svg/><figcaption><b>Figure 1.</b> &lt;x&gt;"));
  EXPECT_THAT(page.html(), HasSubstr("Table 2."));
}

}  // namespace
}  // namespace wortkern
