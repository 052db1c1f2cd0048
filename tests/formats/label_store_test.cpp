#include "wortkern/formats/label_store.hpp"

#include <gmock/gmock.h>

#include "support/scratch_folder.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/formats/read_corpus.hpp"

namespace wortkern {
namespace {

using testing::ElementsAre;

class StoredLabels : public testing::Test {
 protected:
  void give(const std::string& table, const std::vector<std::string>& labels, const std::string& annotator = "a") {
    const Corpus corpus = read_corpus(folder.write("t.csv", table));
    LabelStore store(path, corpus);
    for (std::size_t i = 0; i < labels.size(); ++i) store.set_label(i, annotator, labels[i]);
  }

  std::vector<std::string> read(const std::string& table) {
    std::vector<std::string> labels;
    for (const Document& document : read_corpus(folder.write("t.csv", table), {.labels = path}).documents)
      labels.push_back(document.label);
    return labels;
  }

  ScratchFolder folder;
  std::string path = folder.path() / "labels";
};

TEST_F(StoredLabels, StayWithEqualTextsByMetadataOrId) {
  give("text,play\nJa.,Faust\nJa.,Tell\nNein  danke.,Tell\n", {"x", "y", "z"});
  EXPECT_THAT(read("text,play\nJa.,Lear\n Nein danke.,Tell\nJa.,Tell\nJa.,Faust\n"), ElementsAre("", "z", "y", "x"));
  std::filesystem::remove(path);
  give("id,text\np,Ja.\nq,Ja.\n", {"x", "y"});
  EXPECT_THAT(read("id,text,note\nq,Ja.,new\np,Ja.,column\n"), ElementsAre("y", "x"));
}

TEST_F(StoredLabels, DoNotSlipToAnEqualText) {
  give("text\nKommst du?\nJa.\nJa.\nJa.\n", {"", "", "y"});
  EXPECT_THAT(read("text\nNeu.\nKommst du?\nJa.\nJa.\nJa.\n"), ElementsAre("", "", "", "y", ""));
  std::filesystem::remove(path);
  give("id,text,speaker\n1,Ja.,anna\n", {"x"});
  give("id,text,speaker\n2,Ja.,bob\n", {"y"});
  EXPECT_THAT(read("text,age,speaker\nJa.,9,bob\nJa.,8,anna\n"), ElementsAre("y", "x"));
}

TEST_F(StoredLabels, OutliveTheirTextsAbsenceAndFollowTheMajority) {
  give("text\neins\nzwei\n", {"x", "y"});
  give("text\nzwei\n", {"z"}, "b");
  give("text\nzwei\n", {"z"}, "c");
  EXPECT_THAT(read("text,label\neins,old\nzwei,old\ndrei,old\n"), ElementsAre("x", "z", "old"));
  give("text\nzwei\n", {""}, "c");
  EXPECT_THAT(read("text,label\nzwei,old\n"), ElementsAre(""));
}

TEST_F(StoredLabels, NeverGoIntoAnotherKindOfFile) {
  folder.write("labels", "text,label\nthis is a table, and it is long enough\n");
  EXPECT_THROW(give("text\neins\n", {"x"}), InputError);
  EXPECT_THAT(folder.read("labels"), testing::StartsWith("text,label"));
}

}  // namespace
}  // namespace wortkern
