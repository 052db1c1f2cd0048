#include "formats/reading.hpp"

namespace wortkern {
namespace {

/// Rows of 1 kB, enough for several parts. In `row`, # is its number and ~ the filling.
std::string large(std::string text, std::string row) {
  row.replace(row.find('~'), 1, std::string(1000, 'x'));
  const std::size_t mark = row.find('#');
  for (int i = 0; i < 6500; ++i) text += std::string(row).replace(mark, 1, std::to_string(i));
  return text;
}

void describe(const Corpus& corpus, Strings& rows) {
  for (const Document& d : corpus.documents) {
    std::string& row = rows.emplace_back(d.id + '|' + std::to_string(d.line) + '|' + d.label + '|' + d.text);
    for (std::size_t i = 0; i < d.metadata.size(); ++i) row += '|' + corpus.metadata_names[i] + '=' + d.metadata[i];
  }
}

/// Returns the number of batches.
std::size_t expect_same(const std::string& name, const std::string& bytes, const ReadOptions& options = {}) {
  const ScratchFolder folder;
  const auto path = folder.write(name, bytes);
  const Corpus whole = read_corpus(path, options);
  Strings expected;
  describe(whole, expected);
  Strings rows;
  Strings notes;
  std::size_t batches = 0;
  read_corpus_in_batches(path, options, [&](const Corpus& batch) {
    EXPECT_FALSE(batch.documents.empty());
    describe(batch, rows);
    notes.insert(notes.end(), batch.notes.begin(), batch.notes.end());
    ++batches;
  });
  EXPECT_TRUE(rows == expected) << name;
  EXPECT_EQ(notes, whole.notes) << name;
  return batches;
}

TEST(Batches, HoldTheDocumentsOfTheWholeFile) {
  const std::string csv =
      large("\xEF\xBB\xBFTitle\r\nlabel;text;n\r\n", "Ja;\"ä\r\n~\r\n\"\"b\"\"\";#\r\n") + "JA;x;\r\n";
  EXPECT_GE(expect_same("a.csv", csv), 5);
  EXPECT_GE(expect_same("a.csv", large("text,n\r", "~,#\r\r")), 5);
  EXPECT_GE(expect_same("a.tsv", large("text\tn\n", "\"a\n~\nb\"\t#\n")), 5);
  EXPECT_GE(expect_same("a.tsv", large("text\tn\n", "\"a\" ~\t#\n")), 5);
  EXPECT_GE(expect_same("a.jsonl", large("", "{\"text\": \"~\", \"n\": #}\n\n")), 5);
  EXPECT_GE(expect_same("a.txt", large("", "# a\rb ~\n").insert(0, "first\n")), 5);
  EXPECT_EQ(expect_same("a.conllu", "1\ta\t_\t_\t_\t_\t_\t_\t_\t_\n\n"), 1);
}

TEST(Batches, LeaveErrorsAboutTheWholeFileToItsEnd) {
  const std::string csv = large("text,n,label\n", "~,#,a\n");
  EXPECT_EQ(expect_same("a.csv", csv, {.where = {"n=6400,none"}}), 1);
  EXPECT_EQ(expect_same("a.csv", csv, {.where = {"n=3,none"}}), 1);
  EXPECT_THROW(read_corpus_in_batches(ScratchFolder().write("a.csv", csv), {.where = {"n=none"}}, [](Corpus&) {}),
               InputError);
  EXPECT_THROW(read_corpus_in_batches(ScratchFolder().write("a.csv", csv + "\"open"), {}, [](Corpus&) {}), InputError);
}

TEST(LeanReading, KeepsTheColumnsThatAreAskedFor) {
  const Corpus corpus = read_as("a.conllu", "# genre = news\n# year = 1\n1\ta\t_\t_\t_\t_\t_\t_\t_\t_\n\n",
                                {.lean = true, .kept_columns = {"Genre"}});
  EXPECT_THAT(corpus.metadata_names, ElementsAre("genre"));
}

}  // namespace
}  // namespace wortkern
