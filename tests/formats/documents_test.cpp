#include "wortkern/formats/documents/documents.hpp"

#include <fmt/core.h>

#include "formats/reading.hpp"
#include "wortkern/formats/documents/xml_corpus.hpp"

namespace wortkern {
namespace {

std::string text_of(const std::string& name, std::string_view bytes) {
  return read_as(name, bytes, {}).documents.at(0).text;
}

std::string docx(const std::string& body, const std::string& notes = "") {
  return pack({{"word/document.xml", "<document><body>" + body + "</body></document>"},
               {"word/footnotes.xml", "<footnotes>" + notes + "</footnotes>"}});
}

/// One page with these lines. pdftotext does without the table of offsets.
std::string pdf(const Strings& lines) {
  std::string page = "BT /F 12 Tf 14 TL 72 700 Td ";
  for (const std::string& line : lines) page += "(" + line + ") Tj T* ";
  return fmt::format(
      "%PDF-1.4\n1 0 obj <</Type/Catalog/Pages 2 0 R>> endobj\n2 0 obj <</Type/Pages/Count 1/Kids[3 0 R]>> endobj\n"
      "3 0 obj <</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents 4 0 R"
      "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Courier>>>>>>>> endobj\n"
      "4 0 obj <</Length {}>> stream\n{}ET\nendstream endobj\ntrailer <</Root 1 0 R>>\n%%EOF\n",
      page.size() + 2, page);
}

TEST(Documents, DocxIsReadWithChangesAccepted) {
  const std::string body =
      R"(<p><pPr><tabs><tab/></tabs><rPr><del/></rPr></pPr><r><t>An</t></r></p>
         <p><ins><r><t>na</t><br/><t>came</t><footnoteReference id="2"/></r></ins>
            <del><r><delText>gone</delText><footnoteReference id="3"/></r></del><moveFrom><r><t>moved</t></r></moveFrom>
            <r><rPr><vanish/></rPr><t>hidden</t></r><r><instrText>PAGE</instrText><t>.</t></r></p><p/>)";
  const std::string notes = R"(<footnote id="2"><p><r><t>Late.</t></r></p></footnote>
                               <footnote id="3"><p><r><t>gone</t></r></p></footnote>)";
  EXPECT_EQ(text_of("a.docx", docx(body, notes)), "Anna\ncame.\n\nLate.");
}

TEST(Documents, OdtLeavesOutCommentsAndDeletions) {
  const std::string content = R"(<text><tracked-changes><deletion><p>gone</p></deletion></tracked-changes>
      <h>Head</h><p>a<span>b</span><annotation><p>remark</p></annotation>c<note><note-citation>1</note-citation><note-body>
      <p>Note</p></note-body></note><s c="2"/>d<line-break/>e</p></text>)";
  EXPECT_EQ(text_of("a.odt", pack({{"content.xml", content}})), "Head\n\nabc  d\ne\n\nNote");
}

TEST(Documents, RtfKnowsCodePagesAndEscapes) {
  EXPECT_EQ(text_of("a.rtf",
                    R"({\rtf1\ansi{\fonttbl{\f1\fcharset204 Arial;}}{\info{\title T}{\author X}}M\'fcl\-ler \u321?u)"
                    R"({\deleted gone}{\*\annotation remark}{\footnote Note} {\f1\'c4}\line \u-10179?\u-8638?\par})"),
            "Müller Łu Д\n🙂\n\nNote");
}

TEST(Documents, HtmlIsReadAsABrowserShowsIt) {
  EXPECT_EQ(text_of("a.html",
                    "<meta charset=iso-8859-1><title>T</title><style>p{}</style><p>M\xFCl&shy;<b>ler</b>\n "
                    "came<br>in<del>gone</del><!-- remark --><p>Next"),
            "Müller came\nin\n\nNext");
  EXPECT_EQ(text_of("a.htm", "<p>Müller"), "Müller");
}

TEST(Documents, PdfLinesBecomeParagraphs) {
  EXPECT_EQ(text_of("a.pdf", pdf({"Yesterday we met Anna Mil-", "ler, who had come from the", "coast.", "It rained."})),
            "Yesterday we met Anna Miller, who had come from the coast.\n\nIt rained.");
}

TEST(Documents, FaultsNameTheirCause) {
  EXPECT_THAT(error_of("a.pdf", pdf({}), {}), HasSubstr("scan"));
  EXPECT_THAT(error_of("a.pdf", "rubbish", {}), HasSubstr("damaged"));
  EXPECT_THAT(error_of("a.docx", "\xD0\xCF\x11\xE0", {}), HasSubstr("encrypted"));
  EXPECT_THAT(error_of("a.odt", pack({{"META-INF/manifest.xml", "<encryption-data/>"}}), {}), HasSubstr("encrypted"));
  EXPECT_THAT(error_of("a.rtf", "{\\rtf1 cut", {}), HasSubstr("cut short"));
  std::string large = pack({{"word/document.xml", "<a/>"}});
  large[large.find("PK\x01\x02") + 27] = 0x20;  // the top byte of its unpacked size
  EXPECT_THAT(error_of("a.docx", large, {}), HasSubstr("limit of 256 MiB"));
}

TEST(Documents, LabelFoldersHoldThem) {
  const ScratchFolder folder;
  folder.write("x/1.docx", docx("<p><r><t>One</t></r></p>"));
  folder.write("y/3.html", "<p>Two");
  const Corpus corpus = read_corpus(folder.path(), {.labelled = true});
  EXPECT_THAT(rows(corpus), ElementsAre("x:One", "y:Two"));
  folder.write("x/2.docx", "rubbish");
  EXPECT_THAT([&] { read_corpus(folder.path(), {}); }, testing::ThrowsMessage<InputError>(HasSubstr("2.docx")));
}

TEST(Documents, BothXmlFormatsReadBack) {
  const std::vector<CorpusText> texts{{"a \"1\".docx",
                                       {{"label", "x"}, {"task", "<3"}},
                                       {"T", {{"a  & b", Break::kSoft}, {"c"}, {"n", Break::kHard, true}}}},
                                      {"b", {{"label", "y"}}, {"U", {{"d"}}}}};
  for (const std::string& xml : {corpus_xml(texts), corpus_tei(texts)}) {
    const Corpus corpus = read_as("c.xml", xml);
    EXPECT_THAT(rows(corpus), ElementsAre("x:a  & b\nc\n\nn", "y:d"));
    EXPECT_EQ(corpus.documents[0].id, texts[0].id);
    EXPECT_THAT(corpus.metadata_names, ElementsAre("title", "task"));
    EXPECT_THAT(corpus.documents[0].metadata, ElementsAre("T", "<3"));
  }
}

}  // namespace
}  // namespace wortkern
