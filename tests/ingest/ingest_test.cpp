#include <gmock/gmock.h>

#include "support/scratch_folder.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/formats/read_corpus.hpp"
#include "wortkern/ingest/build_corpus.hpp"

namespace wortkern {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Ingest : public testing::Test {
 protected:
  std::string place(const std::string& name) const { return folder.path() / name; }

  /// The message of the InputError, or else the corpus.
  std::string build() {
    try {
      build_corpus({place("in")}, place("out.xml"), options);
    } catch (const InputError& error) {
      return error.what();
    }
    return folder.read("out.xml");
  }

  std::string anonymized(const std::string& text, const std::string& names = kNames) {
    folder.write("in/a.txt", text);
    options.names = folder.write("names.csv", names);
    build_corpus({place("in")}, place("out.xml"), options);
    return read_corpus(place("out.xml")).documents.at(0).text;
  }

  void use_stylesheet(const std::string& body) {
    options.xslt = folder.write("a.xsl", R"(<x:stylesheet version="1.0" xmlns:x="http://www.w3.org/1999/XSL/Transform">
                                            <x:template match="/">)" +
                                             body + "</x:template></x:stylesheet>");
  }

  static constexpr const char* kNames = "Vorname;Nachname\nAnna;Müller\nErnst;Klein\nJosé;von Weiß-O'Neil\n";
  ScratchFolder folder;
  BuildOptions options{.model = {.language = "de"}};
};

TEST_F(Ingest, FindsNamesInEverySpelling) {
  EXPECT_EQ(
      anonymized("Anna Müller, also MUELLER, ANNA oder anna, las Annas Heft bei Mu\u0308l\u00ADler und Mül\u200Bler."),
      "P001, also P001 oder P001, las P001s Heft bei P001 und P001.");
  EXPECT_EQ(anonymized("Jose von WEISS, O’Neil und M ü l l e r an amueller@example.org, von Anna's Haus."),
            "P003, P003 und P001 an P001@example.org, von P001's Haus.");
  EXPECT_EQ(anonymized("我是王伟的朋友。", "name\n王伟\n"), "我是P004的朋友。");
  EXPECT_EQ(anonymized("Frau Mül-\nler kam.\n\nEnde"), "Frau P001\nkam.\n\nEnde");
}

TEST_F(Ingest, LeavesWordsAlone) {
  const std::string words = "Die Annahme der Kleinstadt ist ernst, das Haus ist klein, und ich weiß es.";
  EXPECT_EQ(anonymized(words), words);
  EXPECT_EQ(anonymized("Klein ist das Haus von Herrn klein."), "P002 ist das Haus von Herrn P002.");
  EXPECT_THAT(folder.read("out.key.tsv"), HasSubstr("doubtful\tKlein\tP002\ta.txt"));
  EXPECT_EQ(anonymized("gestern kam ernst zu uns"), "gestern kam P002 zu uns");
}

TEST_F(Ingest, KeepsAWordOnlyOnEvidence) {
  EXPECT_EQ(anonymized("Wir spielen mit ernst im Hof. Später ist ernst gegangen. Ich mag ernsts Hund. Mein Vorname ist "
                       "ernst.\nBis bald, euer ernst"),
            "Wir spielen mit P002 im Hof. Später ist P002 gegangen. Ich mag P002s Hund. Mein Vorname ist P002.\n\nBis "
            "bald, euer P002");
  for (const std::string words : {"der garten ist klein und sie meint das ernst.", "Großes Lob! Ich koch heute Reis."})
    EXPECT_EQ(anonymized(words, "Ernst Klein\nUte Groß\nUwe Koch\n"), words);
}

TEST_F(Ingest, TellsAnEnglishVerbFromAName) {
  options.model.language = "en";
  EXPECT_EQ(anonymized("I sat with will. Our neighbour will is kind. It will rain on the brown dog.", "Will Brown\n"),
            "I sat with P001. Our neighbour P001 is kind. It will rain on the brown dog.");
}

TEST_F(Ingest, ReplacesTheNameAndNothingElse) {
  EXPECT_EQ(anonymized("Da sind Ernst Klein, Ernsts Tante und Anna7. Es fehlen Anna, Müller und ich."),
            "Da sind P002, P002s Tante und P001_7. Es fehlen P001, P001 und ich.");
}

TEST_F(Ingest, FindsOldAndDamagedFormsAndLogins) {
  EXPECT_EQ(anonymized("Bei Müllern, in Müllerns Hof, sind O Neil und Neil mit MÃ¼ller als annam oder muellera."),
            "Bei P001n, in P001ns Hof, sind P003 und P003 mit P001 als P001 oder P001.");
}

TEST_F(Ingest, FindsShortNamesGluedIntoFileNames) {
  for (const std::string name : {"ferienanna", "annareise", "diktatklein", "ernstk", "MUELLER3", "annahme"})
    folder.write("in/" + name + ".txt", "Gut.");
  anonymized("Gut.");
  for (const std::string id : {"ferienP001", "P001reise", "diktatP002", "P002", "P001_3", "annahme"})
    EXPECT_THAT(folder.read("out.xml"), HasSubstr('"' + id + ".txt"));
  EXPECT_THAT(folder.read("out.key.tsv"), AllOf(HasSubstr("kept\tannahme"), HasSubstr("doubtful\tklein")));
}

TEST_F(Ingest, ReplacesOrListsWhatComesNearAName) {
  const std::string names = "Anna Müller\nTim Schmidt\nDieter Fischer\n";
  EXPECT_EQ(anonymized(
                "Frau Mülller sah Herrn Schmitd und das Müllersche Haus. Tim Schmitt mag Mülllers Hund und Müllerchen.",
                names),
            "Frau P001 sah Herrn P002 und das P001sche Haus. P002 mag P001s Hund und P001chen.");
  EXPECT_THAT(folder.read("out.key.tsv"),
              AllOf(HasSubstr("doubtful\tMülller\tP001"), HasSubstr("doubtful\tTim Schmitt\tP002")));
  anonymized("Die Müllerin kam mit Timmi und Herrn Möller zum Müllerhof.", names);
  for (const std::string word : {"Müllerin", "Timmi", "Möller", "Müllerhof"})
    EXPECT_THAT(folder.read("out.key.tsv"), testing::ContainsRegex("\n(kept|doubtful)\t" + word + '\t'));
  EXPECT_EQ(anonymized("Mülller und Schmitd spielen.", names), "P001 und P002 spielen.");
  EXPECT_EQ(anonymized("Herr Müllner kam.", names), "Herr Müllner kam.");
  EXPECT_THAT(folder.read("out.key.tsv"), HasSubstr("kept\tMüllner"));
  const std::string words = "Dieser Mann fängt Fische, und dieser Füller ist frischer als das Team.";
  EXPECT_EQ(anonymized(words, names), words);
}

TEST_F(Ingest, KeepsRareWordsThatComeNearAName) {
  const std::string names = "Grace Cooper\nDieter Fischer\nLea Engel\nSophie Hoffmann\n";
  for (const std::string words : {"The pipe is made of copper.", "Die Fischerin malt ein kleines Engelchen."})
    EXPECT_EQ(anonymized(words, names), words);
  EXPECT_THAT(folder.read("out.key.tsv"), HasSubstr("kept\tEngelchen"));
  EXPECT_THAT(anonymized("Das ist Sophie Hoffmans Freundin.", names), testing::ContainsRegex("ist P00.s Freundin"));
}

TEST_F(Ingest, HidesMisspelledSurnamesInFileNames) {
  for (const std::string name : {"Lena Bäcker", "tschmitt"}) folder.write("in/" + name + ".txt", "Gut.");
  anonymized("Gut.", "Lena Becker\nTim Schmidt\n");
  EXPECT_THAT(folder.read("out.xml"),
              AllOf(HasSubstr("P001 X"), Not(HasSubstr("P001 Bäcker")), Not(HasSubstr("chmitt"))));
}

TEST_F(Ingest, HidesFileNamesThatMayHoldAName) {
  for (const std::string name : {"timferien", "meintimreise", "müllerin", "schmitd2", "bestimmt"})
    folder.write("in/" + name + ".txt", "Gut.");
  folder.write("in/timferien/b.html", "<title>Timferien</title>Gut.");
  anonymized("Gut.", "Anna Müller\nTim Schmidt\n");
  const std::string corpus = folder.read("out.xml");
  for (const char* part : {"imferien", "timreise", "üller", "chmit"}) EXPECT_THAT(corpus, Not(HasSubstr(part)));
  EXPECT_THAT(corpus, AllOf(HasSubstr("bestimmt.txt"), testing::ContainsRegex("X._2.txt")));
  EXPECT_THAT(folder.read("out.key.tsv"),
              AllOf(HasSubstr("file\ttimferien.txt\tX"), HasSubstr("doubtful\ttimferien\tX")));
}

TEST_F(Ingest, CoversPathsTitlesAndMetadata) {
  folder.write("in/Klein/AufsatzAnnaMueller_2.html", "<title>Von Anna</title>Gut.");
  folder.write("in/Klein/amueller.txt", "Gut.");
  options.metadata = folder.write("meta.csv", "Class 5\n\nFile,Author,Login\nAMUELLER,\"Müller, Anna\",amueller\n");
  anonymized("Gut.");
  EXPECT_THAT(folder.read("out.xml"),
              AllOf(HasSubstr("P002/AufsatzP001_2.html"), HasSubstr("<title>Von P001<"), HasSubstr("<title>P001<"),
                    HasSubstr(R"("Author">P001<)"), HasSubstr(R"("Login">P001<)"), HasSubstr(R"("label">P002<)")));
}

TEST_F(Ingest, KeepsCodesAndTellsNamesakesApart) {
  anonymized("Gut.");
  EXPECT_EQ(anonymized("Anna Berg kam. Dann ging Anna.", "name\nAnna Berg\nMüller, Anna\n"),
            "P004 kam. Dann ging P004.");
  EXPECT_EQ(anonymized("Anna traf Müller und Berg.", "Anna Berg\nAnna Müller\n"), "P000 traf P001 und P004.");
}

TEST_F(Ingest, ListsTheRestInAPrivateFile) {
  anonymized("Gestern sprach Thomas Schneider mit uns: 0711 / 123456 oder post@example.org.");
  EXPECT_THAT(folder.read("out.key.tsv"),
              AllOf(HasSubstr("person\tAnna Müller\tP001"), HasSubstr("unlisted name\tThomas Schneider"),
                    HasSubstr("phone\t0711 / 123456\t"), HasSubstr("e-mail\tpost@example.org\t")));
  EXPECT_EQ(fs::status(place("out.key.tsv")).permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST_F(Ingest, WritesNothingIfANameIsLeft) {
  folder.write("in/a.txt", "Gut.");
  options.names = folder.write("names.csv", kNames);
  use_stylesheet(R"(<all by="Frau Müller"/>)");
  EXPECT_THAT(build(), HasSubstr("line 2: \"Müller\""));
  EXPECT_FALSE(fs::exists(place("out.xml")) || fs::exists(place("out.key.tsv")));
}

TEST_F(Ingest, ValidatesAfterTheStylesheet) {
  folder.write("in/a.txt", "One\nTwo");
  options.xsd = folder.write(
      "a.xsd", R"(<s:schema xmlns:s="http://www.w3.org/2001/XMLSchema"><s:element name="n" type="s:int"/></s:schema>)");
  EXPECT_THAT(build(), HasSubstr("breaks the schema"));
  use_stylesheet("<n><x:value-of select='count(//par)'/></n>");
  EXPECT_THAT(build(), HasSubstr("<n>2</n>"));
  use_stylesheet("<x:value-of select='(('/>");
  EXPECT_THAT(build(), AllOf(HasSubstr("no XSLT"), Not(HasSubstr("<n>"))));
}

TEST_F(Ingest, RefusesAnAmbiguousRow) {
  folder.write("in/x/1.txt", "One");
  folder.write("in/y/1.txt", "Two");
  options.metadata = folder.write("meta.csv", "file,task\n1,a\n");
  EXPECT_THAT(build(), HasSubstr("meta.csv:2: this row fits both"));
}

}  // namespace
}  // namespace wortkern
