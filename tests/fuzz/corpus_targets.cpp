// The readers behind `read_corpus` and `read_tagged`.

#include "fuzz/samples.hpp"
#include "fuzz/targets.hpp"
#include "wortkern/corpus/corpus_bytes.hpp"
#include "wortkern/formats/read_corpus.hpp"
#include "wortkern/formats/write_corpus.hpp"
#include "wortkern/kernels/layer_encoder.hpp"
#include "wortkern/taggers/tagged_files.hpp"

namespace wortkern::fuzz {
namespace {

std::string written(const Corpus& corpus, const std::string& format) {
  write_corpus(corpus, scratch_path("written"), format);
  return bytes_in(scratch_path("written"));
}

std::string sample_as(const std::string& format) { return written(sample_treebank(), format); }

/// Heads, spans and trees that are out of bounds show only when they are followed.
void follow_annotation(const Corpus& corpus) {
  for (const char* format : {"conllu", "tcf", "brackets", "bio", "tsv"}) refusal([&] { written(corpus, format); });
  for (const Layer layer : {Layer::kTokens, Layer::kEntities, Layer::kTreeLemmas, Layer::kPhrases}) {
    EncodedLayer encoded;
    refusal([&] { LayerEncoder(layer, {}).append(corpus, encoded); });
  }
}

void read_as(const std::string& format, std::string_view bytes) {
  const std::filesystem::path path = scratch_file("input." + format, bytes);
  refusal([&] { read_corpus_in_batches(path, {.labelled = true, .rows = Rows::kFitting}, [](Corpus& /*batch*/) {}); });
  if (bytes.size() % 8 == 1) refusal([&] { read_corpus(path, {.encoding = "windows-1252"}); });
  const Corpus corpus = read_corpus(path, {.rows = bytes.size() % 2 == 0 ? Rows::kUsual : Rows::kDocument});
  if (!corpus.annotation.tokens.empty()) follow_annotation(corpus);
}

Target plain(const std::string& format, std::function<Seeds()> seeds) {
  return {format, std::move(seeds), [format](std::string_view input) { read_as(format, input); }};
}

/// The input holds the members, since a mutation of the archive would get no further than its checksums.
Target zipped(const std::string& format, const std::string& seed) {
  return {format, given({seed}), [format](std::string_view input) { read_as(format, pack(split_files(input))); }};
}

constexpr const char* kXlsx = R"(@@_rels/.rels
<Relationships><Relationship Id="a" Type="x/officeDocument" Target="b.xml"/></Relationships>
@@_rels/b.xml.rels
<Relationships><Relationship Id="1" Type="x/worksheet" Target="s"/><Relationship Id="2" Type="x/sharedStrings" Target="t"/>
<Relationship Id="3" Type="x/styles" Target="y"/></Relationships>
@@b.xml
<workbook><workbookPr date1904="0"/><sheet name="A" id="1" state="visible"/></workbook>
@@t
<sst><si><t>text</t></si><si><r><t>a_x000D_</t></r><rPh><t>b</t></rPh></si></sst>
@@y
<styleSheet><numFmts><numFmt numFmtId="164" formatCode="[h]:mm&quot;d&quot;"/></numFmts>
<cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/></cellXfs></styleSheet>
@@s
<worksheet><sheetData><row r="1"><c r="A1" t="s"><v>0</v></c><c r="B1" t="inlineStr"><is><t>label</t></is></c></row>
<row r="2"><c t="s"><v>1</v></c><c s="1"><v>45000.5</v></c><c s="2"><v>1e9</v></c></row>
<row r="4" hidden="1"><c r="A4" t="str"><f>A1</f><v>x</v></c><c t="b"><v>1</v></c><c t="e"><v>#N/A</v></c></row>
</sheetData><mergeCells><mergeCell ref="B2:B4"/></mergeCells></worksheet>
)";

constexpr const char* kDocx = R"(@@word/document.xml
<w:document xmlns:w="w"><w:body><w:p><w:pPr><w:pStyle w:val="Title"/></w:pPr><w:r><w:t>One</w:t><w:tab/><w:br/></w:r>
<w:del><w:r><w:delText>x</w:delText></w:r></w:del><w:r><w:rPr><w:vanish/></w:rPr><w:t>y</w:t></w:r>
<w:r><w:sym w:char="F041"/><w:footnoteReference w:id="1"/><w:fldChar w:fldCharType="begin"/></w:r></w:p>
<w:tbl><w:tr><w:tc><w:p><w:r><w:t>two</w:t></w:r></w:p></w:tc></w:tr></w:tbl></w:body></w:document>
@@word/footnotes.xml
<w:footnotes xmlns:w="w"><w:footnote w:id="1"><w:p><w:r><w:t>note</w:t></w:r></w:p></w:footnote></w:footnotes>
@@docProps/core.xml
<c><title>T</title></c>
)";

constexpr const char* kOdt = R"(@@content.xml
<o:document-content xmlns:o="o" xmlns:t="t"><o:body><o:text><t:h t:style-name="Title">One</t:h>
<t:p>a<t:s t:c="99999"/>b<t:tab/><t:line-break/><t:note><t:note-citation>1</t:note-citation><t:note-body><t:p>n</t:p>
</t:note-body></t:note><o:annotation><t:p>x</t:p></o:annotation></t:p></o:text></o:body></o:document-content>
@@meta.xml
<m><title>T</title></m>
)";

constexpr const char* kRtf = R"({\rtf1\ansi\ansicpg1252\deff0{\fonttbl{\f0\fcharset204 A;}}{\info{\title T}}
\uc1 Gr\'fc\u223?e\u-10179?\u-8704?\par{\*\x y}{\v z}{\deleted d}\f0\'e0\line{\footnote n}{\pict\bin2 ab}\tab\cell\~x})";

constexpr const char* kHtml = R"(<!DOCTYPE html><html><head><meta charset="utf-8"><title>T</title><style>p{}</style>
</head><body><h1>A</h1><p hidden>x<p>b&auml;<br>c<pre> d
</pre><table><tr><td>e</table><ul><li>f</ul><script>g</script></body></html>)";

constexpr const char* kTiger = R"(<corpus><body><s id="s1"><graph root="n2"><terminals>
<t id="t1" word="Er" pos="PPER" lemma="er" morph="Nom"/><t id="t2" word="geht" pos="VVFIN"><secedge idref="n1"/></t>
<t id="t3" word="hin" pos="ADV"/></terminals><nonterminals><nt id="n1" cat="VP"><edge label="SB" idref="t1"/>
<edge label="MO" idref="t3"/></nt><nt id="n2" cat="S"><edge label="HD" idref="t2"/><edge label="OC" idref="n1"/></nt>
</nonterminals></graph></s></body></corpus>)";

constexpr const char* kNegra =
    "#FORMAT 4\n#BOT ORIGIN\n1 a\n#EOT ORIGIN\n#BOS 1 0 0 1 %% c\nEr er PPER Nom SB 500\ngeht gehen VVFIN -- HD 501 SB "
    "500\n"
    "hin hin ADV -- MO 500\n. -- $. -- -- 0\n#500 -- VP -- OC 501\n#501 -- S -- -- 0\n#EOS 1\n";

constexpr const char* kCorpusXml = R"(<corpus version="1"><text id="a"><title>T</title><meta name="label">x</meta>
<par type="soft">A</par><par type="hard" role="note">b</par></text></corpus>)";

constexpr const char* kTei =
    R"(<teiCorpus><TEI n="a"><teiHeader><title>T</title><note type="metadata" n="label">x</note>
</teiHeader><text xml:space="preserve"><p>A<lb break="no"/><choice><sic>b</sic><corr>c</corr></choice><note>d</note>
<del>e</del></p></text></TEI></teiCorpus>)";

}  // namespace

std::vector<Target> corpus_targets() {
  return {
      plain(
          "csv",
          [] {
            return Seeds{sample_table(), sample_as("csv"), "sep=;\r\nTitle\r\nid;text;label\r\n1;\"a;\"\"\nb\";x\r\n"};
          }),
      plain("tsv", given({"text\tlabel\n\"a\" b\tx\nc\ty\n"})),
      plain("txt", given({"one\r\n\r\ntw\xC3\xB6\n"})),
      plain("jsonl",
            [] {
              return Seeds{sample_as("jsonl"), R"({"text":"a\u00e4","label":1.5,"m":{"a":[null,true]}})",
                           R"({"text":"a","m":)" + nested("[", "1", "]", 90) + '}'};
            }),
      plain("conllu", given({sample_conllu()})),
      plain("tcf",
            [] {
              return Seeds{sample_as("tcf04"), sample_as("tcf5")};
            }),
      plain("brackets",
            [] {
              return Seeds{sample_as("brackets"), "( (S (NP-SBJ-1 (-NONE- *T*)) (VP=2 (VB go) (-LRB- -LRB-))))\n",
                           nested("(A ", "(B b)", ")", 300)};
            }),
      plain("tiger", given({kTiger})),
      plain("negra", given({kNegra})),
      plain("vertical",
            [] {
              return Seeds{sample_as("vertical"), sample_as("bio"),
                           "<text id=\"a\" label='x'>\n<s>\nA\tNN\ta\n<g/>\n&amp;\t$.\t.\n</s>\n</text>\n"};
            }),
      {"tagged",
       given({"A\tDT\ncat\tNN\n<utt>\n", "A DT\ncat NN\nsat VBD\n", "A_DT cat_NN\n", "A/DT cat//NN <utt>\n",
              "A cat <utt>\n", "label\ttext\na\tA cat.\n", "(S (DT A) (NN cat))\n", "A cat sat.\n"}),
       [](std::string_view input) { read_tagged(scratch_file("input.txt", input), {}); }},
      plain("corpus", given({kCorpusXml})),
      plain("tei", given({kTei, "<TEI><text><p>" + nested("<hi>", "a", "</hi>", 200) + "</p></text></TEI>"})),
      plain("rtf", given({kRtf, "{\\rtf1 " + nested("{", "a", "}", 300) + '}'})),
      plain("html", given({kHtml, nested("<div>", "a", "</div>", 200)})),
      // Unpickling trusts its input anyway, so what has been read is not followed.
      {"pickled-corpus", [] { return Seeds{to_bytes(sample_treebank())}; },
       [](std::string_view input) { to_bytes(corpus_from_bytes(input)); }, true},
      zipped("xlsx", kXlsx),
      zipped("docx", kDocx),
      zipped("odt", kOdt),
  };
}

}  // namespace wortkern::fuzz
