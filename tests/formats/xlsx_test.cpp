#include <fmt/core.h>

#include "formats/reading.hpp"
#include "wortkern/formats/xml_reader.hpp"

namespace wortkern {
namespace {

std::string link(std::string_view id, std::string_view type, std::string_view target) {
  return fmt::format(R"(<Relationship Id="{}" Type="urn:x/{}" Target="{}"/>)", id, type, target);
}

/// A workbook from the content of its sheets, by name. Style 1 is a date.
std::string workbook(const Files& sheets, const std::string& strings = "") {
  Files parts{
      {"_rels/.rels", "<Relationships>" + link("w", "officeDocument", "xl/workbook.xml") + "</Relationships>"},
      {"xl/strings.xml", "<sst>" + strings + "</sst>"},
      {"xl/styles.xml", R"(<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>)"}};
  std::string links = link("s", "sharedStrings", "strings.xml") + link("y", "styles", "/xl/styles.xml");
  std::string list;
  for (const auto& [name, content] : sheets) {
    parts["xl/" + name + ".xml"] = "<worksheet>" + content + "</worksheet>";
    links += link(name, "worksheet", name + ".xml");
    list += fmt::format(R"(<sheet name="{0}" r:id="{0}"/>)", name);
  }
  parts["xl/workbook.xml"] = R"(<workbook xmlns:r="urn:r"><sheets>)" + list + "</sheets></workbook>";
  parts["xl/_rels/workbook.xml.rels"] = "<Relationships>" + links + "</Relationships>";
  return pack(parts);
}

std::string cell(const std::string& text) { return R"(<c t="inlineStr"><is><t>)" + text + "</t></is></c>"; }
std::string row(const std::string& cells) { return "<row>" + cells + "</row>"; }
const std::string kHeader = row(cell("label") + cell("text"));

TEST(Xlsx, ReadsEveryKindOfCell) {
  const std::string strings =
      R"(<si/><si><r><t>a</t></r><r><t xml:space="preserve"> </t></r><r><t>b&amp;</t></r><rPh><t>hint</t></rPh></si>)";
  const std::string sheet = row(cell("Title")) + kHeader + row(R"(<c><v>1.0</v></c><c t="s"><v>1</v></c>)") +
                            row(R"(<c t="b"><v>1</v></c>)" + cell("x_x000D_\ny_x005F_x0041__xD83D__xDE42_")) +
                            "<row/>" + row(R"(<c><v>0.10000000000000001</v></c><c t="str"><f>A1</f><v>z</v></c>)") +
                            row(R"(<c s="1"><v>45351</v></c>)" + cell("leap")) +
                            row(R"(<c t="e"><v>#N/A</v></c>)" + cell("lost"));
  const Corpus corpus = read_as("a.xlsx", workbook({{"One", sheet}}, strings));
  EXPECT_THAT(rows(corpus), ElementsAre("1:a b&", "TRUE:x\ny_x0041_🙂", "0.1:z", "2024-02-29:leap"));
  EXPECT_THAT(corpus.notes, ElementsAre(HasSubstr("title"), HasSubstr("without a label: line 8")));
}

TEST(Xlsx, FillsMergedCellsButNotGaps) {
  const std::string sheet =
      kHeader + row(cell("a") + cell("x")) + R"(<row r="4"><c r="B4"><v>7</v></c></row>)" +
      R"(<row r="9"><c r="B9"><v>8</v></c></row><mergeCells><mergeCell ref="A2:A5"/></mergeCells>)";
  EXPECT_THAT(rows(read_as("a.xlsx", workbook({{"One", sheet}}), {})), ElementsAre("a:x", "a:7", ":8"));
}

TEST(Xlsx, PicksTheSheetOnlyIfThatIsUnambiguous) {
  Files sheets{{"About", row(cell("Notes"))}, {"Data", kHeader + row(cell("a") + cell("x"))}};
  EXPECT_THAT(rows(read_as("a.xlsx", workbook(sheets))), ElementsAre("a:x"));
  sheets["More"] = kHeader + row(cell("b") + cell("y"));
  EXPECT_THAT(error_of("a.xlsx", workbook(sheets)), HasSubstr("\"Data\" and \"More\" each hold texts"));
  EXPECT_THAT(rows(read_as("a.xlsx", workbook(sheets), {.sheet = "more"})), ElementsAre("b:y"));
  EXPECT_THAT(rows(read_as("a.xlsx", workbook(sheets), {.sheet = "2"})), ElementsAre("a:x"));
  EXPECT_THAT(error_of("a.xlsx", workbook(sheets), {.sheet = "Other"}), HasSubstr("\"About\""));
}

TEST(Xlsx, RefusesDamagedWorkbooks) {
  EXPECT_THAT(error_of("a.xlsx", "label,text\n"), HasSubstr("save it again"));
  EXPECT_THAT(error_of("a.xlsx", pack({{"content.xml", "<a/>"}})), HasSubstr("no XLSX"));
  EXPECT_THAT(error_of("a.xlsx", workbook({{"One", "<row>"}})), HasSubstr("not valid XML"));
  EXPECT_THAT(error_of("a.xlsx", workbook({{"One", row(R"(<c t="s"><v>3</v></c>)")}})), HasSubstr("missing"));
  EXPECT_THAT(error_of("a.xlsx", workbook({{"One", row(R"(<c r="ZZZZ1"/>)")}})), HasSubstr("no cell address"));
}

TEST(XmlReader, DoesNotLoadAnExternalEntity) {
  const ScratchFolder folder;
  const std::string other = folder.write("other.txt", "other");
  XmlReader xml(ByteSource::open(folder.write("a.xml", "<!DOCTYPE a [<!ENTITY e SYSTEM '" + other + "'>]><a>&e;</a>")));
  ASSERT_TRUE(xml.next());
  EXPECT_THAT([&] { xml.text(); }, testing::ThrowsMessage<InputError>(HasSubstr("&e;")));
}

}  // namespace
}  // namespace wortkern
