#include <cstdio>

#include "formats/reading.hpp"
#include "wortkern/formats/limits.hpp"
#include "wortkern/formats/text_file.hpp"

namespace wortkern {
namespace {

using namespace std::string_literals;
const std::string kTable = "label,text\na,Bär\n";

TEST(Columns, HaveRolesOrAreMetadata) {
  const Corpus corpus = read_as("a.csv", "ID,Satz,Art,group,note,Note,\nx,one,a, g ,1,2,\n,two,b,G\n",
                                {.text_column = "satz", .label_column = "art", .labelled = true});
  EXPECT_THAT(rows(corpus), ElementsAre("a:one", "b:two"));
  EXPECT_THAT(corpus.metadata_names, ElementsAre("note", "Note (2)"));
  EXPECT_THAT(corpus.documents[0].metadata, ElementsAre("1", "2"));
  EXPECT_EQ(corpus.documents[0].id + corpus.documents[1].id, "x2");
  EXPECT_EQ(corpus.documents[0].group + corpus.documents[1].group, "gg");
}

TEST(Columns, MissingOrDoubledOnesAreNamed) {
  EXPECT_THAT(error_of("a.csv", "Title\nSatz;Art\nx, y, z;text\n"),
              AllOf(HasSubstr("\"Satz\" and \"Art\""), HasSubstr("--text")));
  EXPECT_THAT(error_of("a.csv", "text,Art\nx,a\n"), HasSubstr("--label"));
  EXPECT_THAT(error_of("a.csv", kTable, {.group_column = "author", .labelled = true}), HasSubstr("--group"));
  EXPECT_THAT(error_of("a.csv", "text,label,Text\nx,a,y\n"), HasSubstr("columns 1 and 3"));
  EXPECT_THAT(error_of("a.csv", ""), HasSubstr("is empty"));
  EXPECT_THAT(error_of("a.csv", "text,label\n"), HasSubstr("no texts"));
}

TEST(Labels, SpellingsAreMergedWithANote) {
  const Corpus corpus = read_as("a.csv", "label,text\nNews ,p\nnews,q\nnews,r\n1.0,s\n1,t\n1.10,u\n");
  EXPECT_THAT(rows(corpus), ElementsAre("news:p", "news:q", "news:r", "1:s", "1:t", "1.10:u"));
  EXPECT_THAT(corpus.notes, ElementsAre("Merged the label \"News \" into \"news\".", HasSubstr("\"1.0\"")));
}

TEST(Rows, BlankOnesAndRepeatedIdsAreNamed) {
  const std::string file = "id,label,text\n1,a,x\n2,,y\n3,b, \n1,b,z\n";
  EXPECT_THAT(read_as("a.csv", file).notes,
              ElementsAre("Left out 1 row without a text: line 4.", "Left out 1 row without a label: line 3.",
                          HasSubstr("line 5")));
  EXPECT_EQ(read_as("a.csv", file, {}).documents.size(), 4);
}

TEST(Rows, ErrorsOfSpreadsheetsAreBlankAndNaIsNamed) {
  const Corpus corpus = read_as("a.csv", "label,text\n#NV,p\na,#NAME?\nNA,q\n#metoo,r\n");
  EXPECT_THAT(rows(corpus), ElementsAre("NA:q", "#metoo:r"));
  EXPECT_THAT(corpus.notes, ElementsAre(HasSubstr("line 3"), HasSubstr("line 2"), HasSubstr("label!=NA")));
}

TEST(Groups, GapsAreNamedAndMergedCellsRefused) {
  const std::string header = "group,label,text\n";
  EXPECT_THAT(read_as("a.csv", header + "g,a,p\ng,a,q\n,b,r\n").notes,
              ElementsAre(AllOf(HasSubstr("without a group"), HasSubstr("line 4"))));
  EXPECT_THAT(read_as("a.csv", header + ",a,p\n,b,q\n").notes, ElementsAre());
  const std::string merged = header + "g,a,p\n,a,q\n,a,r\nh,b,s\n,b,t\n";
  EXPECT_THAT(error_of("a.csv", merged), AllOf(HasSubstr("a.csv:3:"), HasSubstr("fill the column")));
  EXPECT_EQ(read_as("a.csv", merged, {}).documents.size(), 5);
}

TEST(Where, SelectsRows) {
  const std::string file = "label,text,genre\na,p,News\nb,q,blog\nc,r,\"Mann, T.\"\n";
  const auto where = [&](const Strings& conditions) { return rows(read_as("a.csv", file, {.where = conditions})); };
  EXPECT_THAT(where({"genre=news,blog"}), ElementsAre("a:p", "b:q"));
  EXPECT_THAT(where({"Genre != news", "label!=c"}), ElementsAre("b:q"));
  EXPECT_THAT(where({"genre=Mann, T."}), ElementsAre("c:r"));
  EXPECT_THROW(where({"genre"}), UsageError);
  EXPECT_THAT(read_as("a.csv", file, {.where = {"genre!=nwes"}}).notes, ElementsAre(HasSubstr("nwes")));
  EXPECT_THAT(error_of("a.csv", file, {.where = {"genre=poem"}}), HasSubstr("\"blog\""));
}

TEST(Encoding, DoesNotGarbleUtf8) {
  const ReadOptions latin{.encoding = "windows-1252"};
  EXPECT_THAT(error_of("a.csv", kTable, latin), HasSubstr("is UTF-8, not windows-1252"));
  EXPECT_THAT(error_of("a.csv", "\xEF\xBB\xBFtext\nplain\n", latin), HasSubstr("is UTF-8"));
  EXPECT_THAT(error_of("a.conllu", "1\tBär\t_\t_\t_\t_\t_\t_\t_\t_\n", latin), HasSubstr("is UTF-8"));
  EXPECT_THAT(rows(read_as("a.csv", "label,text\na,plain\n", latin)), ElementsAre("a:plain"));
  // These two letters are one character in UTF-8, but the last is none.
  EXPECT_THAT(rows(read_as("a.csv", "label,text\na,Gru\xDF\xAB f\xFCr\n", latin)), ElementsAre("a:Gruß« für"));
}

TEST(Encoding, IsNeverGuessed) {
  const std::string latin = "label,text\r\na,B\xE4r\r\n";
  EXPECT_THAT(error_of("a.csv", latin), AllOf(HasSubstr("a.csv:2:"), HasSubstr("--encoding windows-1252")));
  EXPECT_THAT(rows(read_as("a.csv", latin, {.encoding = "windows-1252"})), ElementsAre("a:Bär"));
  EXPECT_THAT(error_of("a.csv", latin, {.encoding = "utf-8"}), HasSubstr("a.csv:2:"));
  EXPECT_THROW(read_as("a.csv", latin, {.encoding = "runes"}), UsageError);
  const std::string wide = "\xFF\xFEt\0e\0x\0t\0"s;
  EXPECT_THAT(error_of("a.csv", wide), HasSubstr("--encoding UTF-16LE"));
  EXPECT_THAT(error_of("a.csv", wide.substr(2)), HasSubstr("--encoding UTF-16LE"));
  EXPECT_EQ(read_text(ScratchFolder().write("a", wide), "UTF-16LE"), "text");
  EXPECT_EQ(read_text(ScratchFolder().write("a", std::string(50'000, '\xE4')), "latin1").size(), 100'000);
}

TEST(Packing, IsUndone) {
  for (const auto& [name, filter] : std::map<std::string, int>{{"a.csv.gz", ARCHIVE_FILTER_GZIP},
                                                               {"a.csv.xz", ARCHIVE_FILTER_XZ},
                                                               {"A.CSV.zst", ARCHIVE_FILTER_ZSTD},
                                                               {"a.csv.bz2", ARCHIVE_FILTER_BZIP2}}) {
    const std::string packed = pack({{"a", kTable}}, ARCHIVE_FORMAT_RAW, filter);
    EXPECT_THAT(rows(read_as(name, packed)), ElementsAre("a:Bär"));
    EXPECT_THAT(error_of(name, packed.substr(0, packed.size() - 12)), HasSubstr("cut short")) << name;
  }
  EXPECT_THAT(rows(read_as("a.zip", pack({{"d/t.csv", kTable}, {"__MACOSX/d/._t.csv", "x"}, {"README.txt", "x"}}))),
              ElementsAre("a:Bär"));
  EXPECT_THAT(error_of("a.zip", pack({{"s.csv", kTable}, {"t.csv", kTable}})), HasSubstr("s.csv and t.csv"));
}

TEST(Files, FormatAndSizeAreChecked) {
  EXPECT_THAT(error_of("a.dat", kTable), HasSubstr("--from"));
  EXPECT_THROW(read_as("a.csv", kTable, {.format = "ods"}), UsageError);
  const ScratchFolder folder;
  const auto file = folder.write("a.csv", kTable);
  ASSERT_NE(std::freopen(file.c_str(), "rb", stdin), nullptr);
  EXPECT_THROW(read_corpus("-"), UsageError);
  EXPECT_THAT(rows(read_corpus("-", {.format = "csv"})), ElementsAre("a:Bär"));
  std::filesystem::resize_file(file, kMaxInputBytes + 1);
  EXPECT_THAT([&] { read_corpus(file); }, testing::ThrowsMessage<InputError>(HasSubstr("limit")));
  EXPECT_THROW(read_corpus(folder.path() / "absent.csv"), InputError);
}

TEST(JsonLines, ReadsAnyPlainValueAndNamesBadLines) {
  const std::string good =
      "{\"text\": \"a\\nb\", \"label\": 1, \"tags\": [1]}\r\n\n{\"Label\": true, \"text\": \"c\"}\n";
  const Corpus corpus = read_as("a.jsonl", good + R"({"text": "d", "label": null})");
  EXPECT_THAT(rows(corpus), ElementsAre("1:a\nb", "true:c"));
  EXPECT_THAT(corpus.documents[0].metadata, ElementsAre("[1]"));
  for (const std::string& bad :
       {"{\"text\": "s, "[1]"s, R"({"text": ["a"]})"s, R"({"text": "a", "Text": "b"})"s, std::string(100'000, '[')}) {
    EXPECT_THAT(error_of("a.jsonl", good + bad), HasSubstr("a.jsonl:4:"));
  }
}

TEST(PlainText, HasATextALineAndNoLabels) {
  EXPECT_THAT(rows(read_as("a.txt", "one, \"two\r\n\r\nthree", {})), ElementsAre(":one, \"two", ":three"));
  EXPECT_THAT(error_of("a.txt", "one"), HasSubstr("no labels"));
}

TEST(Folder, HasASubfolderForEachLabel) {
  const ScratchFolder folder;
  for (const char* name : {"b/2.txt", "a/deep/1", "a/.DS_Store", "a/Thumbs.db", "a/3.png", ".git/x", "README"})
    folder.write(name, "x\r\ny\r\n");
  const Corpus corpus = read_corpus(folder.path(), {.labelled = true});
  EXPECT_THAT(rows(corpus), ElementsAre("a:x\ny", "b:x\ny"));
  EXPECT_EQ(corpus.documents[0].id, "a/deep/1");
  EXPECT_THAT(corpus.notes, ElementsAre(HasSubstr("README and a/3.png.")));
}

TEST(Folder, HasAFileForEachLabel) {
  const ScratchFolder folder;
  folder.write("a.txt", "x\n\ny\n");
  folder.write("b.txt.gz", pack({{"b", "z"}}, ARCHIVE_FORMAT_RAW, ARCHIVE_FILTER_GZIP));
  folder.write("README.md", "About");
  const Corpus corpus = read_corpus(folder.path(), {.labelled = true});
  EXPECT_THAT(rows(corpus), ElementsAre("a:x", "a:y", "b:z"));
  EXPECT_EQ(corpus.documents[1].id, "a.txt:3");
}

}  // namespace
}  // namespace wortkern
