#include "formats/reading.hpp"
#include "wortkern/formats/write_corpus.hpp"

namespace wortkern {
namespace {

using testing::Contains;
using testing::Not;

std::string tcf(const std::string& layers, const std::string& version = "0.4") {
  return R"(<D-Spin xmlns="http://www.dspin.de/data" xmlns:c="http://www.dspin.de/data/textcorpus" version=")" +
         version +
         R"("><c:TextCorpus xmlns="http://www.dspin.de/data/textcorpus" lang="de">
)" + layers +
         R"(
<c:text>Öl &amp; Salz. Ja</c:text>
<c:tokens><c:token ID="a">Öl</c:token><token ID="b">&amp;</token><token ID="c">Salz</token><token ID="d">.</token>
<token ID="e">Ja</token></c:tokens>
<sentences><sentence tokenIDs="a b c d"/><sentence><tokenRef tokID="e"/></sentence></sentences>
</c:TextCorpus></D-Spin>)";
}

std::string written(const Corpus& corpus, const std::string& format = "tcf") {
  const ScratchFolder folder;
  write_corpus(corpus, folder.path() / "out", format);
  return folder.read("out");
}

TEST(Tcf, ReadsLayersAsServicesWriteThem) {
  const Corpus corpus =
      read_as("a.xml", tcf(R"(<POStags tagset="stts"><tag tokenIDs="d">\$.</tag><tag tokID="z">X</tag></POStags>
<namedEntities><entity class="A&amp;B" tokenIDs="a b"/></namedEntities>
<depparsing multigovs="true"><parse><dependency func="x" depIDs="b" govIDs="a c"/><dependency depIDs="a" govIDs="none"/>
<dependency depIDs="e" govIDs="e"/>
<emptytoks><emptytok ID="none"/></emptytoks></parse></depparsing>)"),
              {});
  EXPECT_THAT(rows(corpus), ElementsAre(":Öl & Salz.", ":Ja"));
  const Annotation& all = corpus.annotation;
  EXPECT_EQ(all.tags[all.tokens[3].xpos], "$.");
  EXPECT_EQ(all.tags[all.tokens[1].entity], "I-A&B");
  EXPECT_EQ(all.tokens[0].head, kRoot);
  EXPECT_EQ(all.tokens[4].head, kRoot);
  EXPECT_EQ(all.tokens[1].head, 0);
  EXPECT_EQ(all.symbols[all.more_heads_of(all.tokens[1])], "1:x|3:x");
  EXPECT_THAT(corpus.notes, AllOf(Contains(HasSubstr("POStags lacks 1 of 2")), Contains(HasSubstr("1 reference"))));
}

TEST(Tcf, RefusesCyclesEntitiesAndBrokenFiles) {
  EXPECT_THAT(
      error_of(
          "a.tcf",
          tcf(R"(<depparsing><dependency depIDs="a" govIDs="b"/><dependency depIDs="b" govIDs="a"/></depparsing>)")),
      HasSubstr("a.tcf:2: this dependency closes a cycle"));
  EXPECT_THAT(error_of("a.tcf", "<!DOCTYPE D-Spin [<!ENTITY e \"x\">]>" + tcf("")), HasSubstr("&e; is not expanded"));
  EXPECT_THAT(error_of("a.tcf", tcf("<lemmas></text>")), HasSubstr("a.tcf:2: not valid XML"));
  EXPECT_THAT(error_of("a.xml", "<TEI/>"), HasSubstr("<TEI>"));
}

TEST(Tcf, OtherLayersPassThrough) {
  const std::string geo = R"(<geo><gpoint tokenIDs="c" lon="1"/></geo>)";
  const std::string file = tcf(geo + R"(<lemmas><lemma ID="l1" tokenIDs="a">Oel</lemma></lemmas><chunks/>)", "5");
  Corpus corpus = read_as("a.tcf", file, {.rows = Rows::kDocument});
  EXPECT_EQ(written(corpus), file);
  EXPECT_THAT(written(corpus, "tcf04"), AllOf(HasSubstr(geo), Not(HasSubstr("chunks"))));
  const ScratchFolder folder;
  EXPECT_THAT(write_corpus(corpus, folder.path() / "a.conllu"), Contains(HasSubstr("geo and chunks")));

  corpus.annotation.tokens[0].lemma = corpus.annotation.tokens[0].form;
  set_label(corpus, "x");
  const std::string changed = written(corpus);
  EXPECT_THAT(changed, AllOf(HasSubstr(geo), HasSubstr(R"(<lemma ID="l1" tokenIDs="a">Öl<)"), Not(HasSubstr("Oel"))));
  EXPECT_THAT(rows(read_as("a.tcf", changed)), ElementsAre("x:Öl & Salz.", "x:Ja"));
}

TEST(Tcf, KeepsTheRowsOfATable) {
  const Corpus table = read_as("a.csv", "id,label,text,place\nr1,x,🙂 <a>,Ulm\nr2,y,\"Nein.\n\nNie.\",Jena\n");
  const Corpus back = read_as("a.tcf", written(table), {.where = {"place=Jena,Ulm"}});
  EXPECT_EQ(rows(back), rows(table));
  EXPECT_EQ(back.documents[1].id, "r2");
}

TEST(Tcf, KeepsTheColumnsOfConllu) {
  const std::string file =
      "# newdoc id = d\n# label = x\n# sent_id = s\n# text = Zum!\n1-2\tZum\t_\t_\t_\t_\t_\t_\t_\tSpaceAfter=No\n"
      "1\tZu\tzu\tADP\tAPPR\t_\t2\tcase\t_\t_\n2\tdem\tder\tDET\tART\tCase=Dat|Number=Sing\t0\troot\t_\tNE=B-PER\n"
      "3\t!\t!\tPUNCT\t$.\t_\t2\tpunct\t_\t_\n\n";
  const ReadOptions whole{.rows = Rows::kDocument};
  EXPECT_EQ(written(read_as("a.tcf", written(read_as("a.conllu", file, whole), "tcf5"), whole), "conllu"), file);
}

TEST(Tcf, TreesMayBeOfAnyDepth) {
  constexpr std::size_t kDepth = 100'000;
  std::string tree;
  for (std::size_t i = 0; i < kDepth; ++i) tree += "<constituent cat='S'>";
  tree += "<constituent cat='N' tokenIDs='e'/>";
  for (std::size_t i = 0; i < kDepth; ++i) tree += "</constituent>";
  Corpus corpus = read_as("a.tcf", tcf("<parsing><parse>" + tree + "</parse></parsing>"), {});
  EXPECT_EQ(read_as("a.tcf", written(corpus, "tcf5"), {}).annotation.phrases.size(), kDepth + 1);
  corpus.tcf.clear();
  EXPECT_EQ(read_as("a.tcf", written(corpus), {}).annotation.phrases.size(), kDepth + 1);
}

}  // namespace
}  // namespace wortkern
