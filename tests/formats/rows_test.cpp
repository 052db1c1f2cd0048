#include "formats/reading.hpp"
#include "wortkern/formats/conllu/conllu.hpp"

namespace wortkern {
namespace {

std::string sentence(const std::string& word, const std::string& comments = "") {
  return comments + "1\t" + word + "\t_\t_\t_\t_\t_\t_\t_\t_\n\n";
}

std::string document(const std::string& id, const std::string& genre) {
  return sentence(id + "1",
                  "# newdoc id = " + id + "\n# meta::genre = " + genre + "\n# sent_id = " + id + "1\n# mood = q\n") +
         sentence(id + "2");
}

std::string three_documents() { return document("a", "news") + document("b", "news") + document("c", "chat"); }

Strings field(const Corpus& corpus, std::string Document::*member) {
  Strings values;
  for (const Document& row : corpus.documents) values.push_back(row.*member);
  return values;
}

TEST(Rows, SentencesAreGroupedByDocumentIfTheirLabelHasSeveral) {
  const Corpus corpus = read_as("a.conllu", three_documents(), {.label_column = "Genre", .labelled = true});
  EXPECT_THAT(rows(corpus), ElementsAre("news:a1", "news:a2", "news:b1", "news:b2", "chat:c1", "chat:c2"));
  EXPECT_THAT(field(corpus, &Document::group), ElementsAre("a", "a", "b", "b", "", ""));
}

TEST(Rows, DocumentsCanBeSelected) {
  const Corpus corpus = read_as("a.conllu", three_documents(),
                                {.label_column = "meta::genre", .where = {"document!=b"}, .rows = Rows::kDocument});
  EXPECT_THAT(rows(corpus), ElementsAre("news:a1 a2", "chat:c1 c2"));
  EXPECT_THAT(field(corpus, &Document::id), ElementsAre("a", "c"));
}

TEST(Rows, ASelectionKeepsTheCommentsOfItsDocuments) {
  std::string text;
  append_conllu(read_as("a.conllu", document("a", "news"), {.where = {"mood!=q"}}), text);
  EXPECT_EQ(text, sentence("a2", "# newdoc id = a\n# meta::genre = news\n"));
}

TEST(Rows, MissingOrMixedLabelsAreExplained) {
  EXPECT_THAT(error_of("a.conllu", three_documents()), AllOf(HasSubstr("holds no labels"), HasSubstr("genre")));
  EXPECT_THAT(error_of("a.conllu", sentence("a", "# label = x\n") + sentence("b", "# label = y\n"),
                       {.labelled = true, .rows = Rows::kDocument}),
              HasSubstr("a.conllu:4: this sentence has the label \"y\""));
}

TEST(Rows, LabelFoldersMayHoldAnnotatedFiles) {
  const ScratchFolder folder;
  folder.write("nested/x/1.conllu", document("a", "news") + document("b", "news"));
  folder.write("nested/x/2.conllu", sentence("c"));
  folder.write("nested/y/1.ptb", "(S (N d) (V e))");
  EXPECT_THAT(rows(read_corpus(folder.path() / "nested")), ElementsAre("x:a1 a2\n\nb1 b2", "x:c", "y:d e"));
  const Corpus sentences = read_corpus(folder.path() / "nested", {.rows = Rows::kSentence});
  EXPECT_THAT(rows(sentences), ElementsAre("x:a1", "x:a2", "x:b1", "x:b2", "x:c", "y:d e"));
  EXPECT_EQ(sentences.documents[3].group, "x/1.conllu");

  folder.write("flat/x.conllu", document("a", "news"));
  folder.write("flat/y.conllu", sentence("c"));
  EXPECT_THAT(rows(read_corpus(folder.path() / "flat")), ElementsAre("x:a1", "x:a2", "y:c"));
}

}  // namespace
}  // namespace wortkern
