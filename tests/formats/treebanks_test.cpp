#include "wortkern/formats/treebanks/treebanks.hpp"

#include "formats/reading.hpp"
#include "wortkern/formats/treebanks/bracket_notation.hpp"

namespace wortkern {
namespace {

using Reader = Corpus (*)(ByteSource, const ReadOptions&);

Corpus read_with(Reader reader, std::string_view bytes) {
  return reader(ByteSource::open(ScratchFolder().write("in", bytes)), {});
}

std::string error_with(Reader reader, std::string_view bytes) {
  try {
    read_with(reader, bytes);
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

template <class Writer, class... Format>
std::string written(Writer writer, const Corpus& corpus, Format... format) {
  const ScratchFolder folder;
  OutputFile file(folder.path() / "out");
  writer(corpus, file, format...);
  file.commit();
  return folder.read("out");
}

Strings trees(const Corpus& corpus, bool numbered = false) {
  const Annotation& a = corpus.annotation;
  Strings result;
  for (const Sentence& s : a.sentences) result.push_back(phrase_brackets(a, a.tokens_of(s), a.phrases_of(s), numbered));
  return result;
}

/// "form|tag|lemma|entity|head" for each token.
Strings words(const Corpus& corpus) {
  const Annotation& a = corpus.annotation;
  Strings result;
  for (const Token& token : a.tokens) {
    std::string& word = result.emplace_back();
    for (const auto part : {a.symbols[token.form], a.tags[token.xpos], a.symbols[token.lemma], a.tags[token.entity]})
      (word += part) += '|';
    if (token.head != kNoHead) word += std::to_string(token.head);
  }
  return result;
}

const std::string kExport =
    "#FORMAT 4\n#BOS 7\nDaran daran PAV -- OP 500\n, -- $, -- -- 0\nwird werden VAFIN 3.Sg HD 501 %% note\n"
    "gedacht denken VVPP -- HD 500 SB 501\n#500 -- VP -- OC 501\n#501 -- S -- -- 0\n#EOS 7\n";

TEST(Brackets, ReadsTreesHoweverTheyAreLaidOut) {
  const Corpus corpus = read_with(read_brackets,
                                  ";; mine\n( (S (NP-SBJ (-NONE- *))\n  (VP (VB Go) (-LRB- [) (NN a-LRB-b-RRB-))) "
                                  ")\n(NP the dog)(X ($( \") (-RRB- )))");
  EXPECT_THAT(trees(corpus), ElementsAre("(S (VP (VB Go) (-LRB- [) (NN a-LRB-b-RRB-)))", "(NP (_ the) (_ dog))",
                                         "(X ($-LRB- \") (-RRB- -RRB-))"));
  EXPECT_THAT(rows(corpus), ElementsAre(":Go [ a(b) the dog \" )"));
  EXPECT_EQ(corpus.annotation.tokens[2].offset, 5);
  EXPECT_THAT(corpus.notes, ElementsAre(HasSubstr("1 empty element")));
}

TEST(Brackets, NameTheLineOfAFault) {
  EXPECT_THAT(error_with(read_brackets, "(A a)\n(ROOT (B b)\n(ROOT (C c)))"),
              HasSubstr("in:2: the tree that starts here is not closed"));
  EXPECT_THAT(error_with(read_brackets, "(A a)\n\n(B b))"), HasSubstr("in:3: this ')' closes nothing"));
  EXPECT_THAT(error_with(read_brackets, "hello"), HasSubstr("outside a tree"));
}

TEST(Brackets, KeepDeepTreesAndDependencyTrees) {
  std::string deep;
  for (int i = 0; i < 100'000; ++i) deep += "(A ";
  deep += 'a' + std::string(100'000, ')') + '\n';
  for (const std::string& tree : {deep, std::string("(VVFIN (NN (ART)) ($.))\n")}) {
    EXPECT_TRUE(written(write_brackets, read_with(read_brackets, tree)) == tree);
  }
}

TEST(Negra, KeepsCrossingBranchesWhichBracketsSplit) {
  const Corpus corpus = read_with(read_negra, kExport);
  EXPECT_THAT(trees(corpus, true),
              ElementsAre("(VROOT (S (VP (PAV 0=Daran) (VVPP 3=gedacht)) (VAFIN 2=wird)) ($, 1=,))"));
  EXPECT_THAT(corpus.notes, ElementsAre(HasSubstr("1 secondary edge")));
  EXPECT_EQ(written(write_brackets, corpus), "(VROOT (S (VP (PAV Daran)) ($, ,) (VAFIN wird) (VP (VVPP gedacht))))\n");
  EXPECT_THAT(words(read_with(read_negra, "#BOS 1\n#\tXY\t--\t--\t0\n#EOS 1")), ElementsAre("#|XY|||"));
  EXPECT_THAT(error_with(read_negra, "#BOS 1\na A -- -- 500\n#500 P -- -- 500\n#EOS 1"),
              AllOf(HasSubstr("in:1:"), HasSubstr("cycle")));
  EXPECT_THAT(words(read_with(read_negra, "#BOS 1\nNew York\tNE\t--\t--\t0 %% a\n#EOS 1")),
              ElementsAre("New York|NE|||"));
  EXPECT_THAT(error_with(read_negra, "#BOS 1\na A -- -- 509\n#EOS 1"),
              HasSubstr("in:2: this sentence has no phrase #509"));
}

TEST(Tiger, ReadsGraphsAndRefusesCycles) {
  const auto with = [](const std::string& edge) {
    return "<corpus><s id='s1'><t id='a' word='A' pos='X'/><t id='b' word='&amp;' pos='$('/><t id='c' word='C' "
           "pos='Y'/>\n"
           "<nt id='p' cat='P'><edge idref='c'/><edge idref='a'/>" +
           edge + "</nt></s></corpus>";
  };
  EXPECT_THAT(trees(read_with(read_tiger, with("")), true), ElementsAre("(VROOT (P (X 0=A) (Y 2=C)) ($-LRB- 1=&))"));
  EXPECT_THAT(error_with(read_tiger, with("<edge idref='p'/>")), AllOf(HasSubstr("in:1:"), HasSubstr("cycle")));
  EXPECT_THAT(error_with(read_tiger, with("<edge idref='z'/>")), HasSubstr("no node"));
}

TEST(Vertical, TellsMarkupFromTokensAndReadsBack) {
  const Corpus corpus =
      read_with(read_vertical,
                "<text label='a &amp; b' year=1999>\n<s>\n#\tXY\t#\n<s>\tXY\t<unknown>\n</s>\n</text>\n<text "
                "label=\"c\">\n<\tXY\t<\n");
  const Corpus again = read_with(read_vertical, written(write_vertical, corpus, VerticalFormat::kTagged));
  for (const Corpus* read : {&corpus, &again}) {
    EXPECT_THAT(rows(*read), ElementsAre("a & b:# <s>", "c:<"));
    EXPECT_THAT(words(*read), ElementsAre("#|XY|#||", "<s>|XY|||", "<|XY|<||"));
    EXPECT_THAT(read->documents[0].metadata, ElementsAre("1999"));
  }
  EXPECT_THAT(error_with(read_vertical, "in;O\nUlm;B-LOC\n"), HasSubstr("looks like CSV"));
  EXPECT_THAT(error_with(read_vertical, "a\tA\nb B\n"), AllOf(HasSubstr("in:2:"), HasSubstr("has no tag")));
}

TEST(Vertical, FollowsHeadersCommentsAndBareEntities) {
  const auto first = [](std::string_view bytes, Symbol Token::*field) {
    const Annotation annotation = read_with(read_vertical, bytes).annotation;
    return std::string(annotation.symbols[annotation.tokens[0].*field]);
  };
  EXPECT_EQ(first("word\tlemma\tpos\nwas\tbe\tVBD\n", &Token::lemma), "be");
  EXPECT_EQ(first("Hunde\tHund\nbellten\tbellen\n", &Token::lemma), "Hund");
  const Corpus corpus = read_with(read_vertical, "# label = formal\nAda\tPERSON\n<g/>\nsings\tO\nwell\tO\n");
  EXPECT_EQ(corpus.documents[0].label, "formal");
  EXPECT_EQ(corpus.annotation.tags[corpus.annotation.tokens[0].entity], "B-PERSON");
  EXPECT_THAT(corpus.notes, testing::Contains(HasSubstr("<g>")));
}

TEST(Vertical, FindsTheEntitiesAmongOtherColumns) {
  EXPECT_EQ(
      written(write_vertical,
              read_with(read_vertical, "-DOCSTART- -X- O O\n\nAnn NNP B-NP I-PER\nLee NNP I-NP I-PER\n\n# SYM O O\n"),
              VerticalFormat::kBio),
      "Ann\tB-PER\nLee\tI-PER\n\n#\tO\n\n");
  EXPECT_THAT(words(read_with(read_vertical, "#\tsource\n1\tin\tO\tO\n2\tUlm\tS-LOC\tO\n")),
              ElementsAre("in|||O|", "Ulm|||B-LOC|"));
}

TEST(FeatureTable, ReadsBackInEveryFormat) {
  Corpus corpus = read_with(read_negra, kExport);
  Annotation& annotation = corpus.annotation;
  const Strings forms = {"=SUM(a, \"b\")", "_", "\\s_x0041_", "-LRB-\t)\u00A0"};
  for (std::int32_t i = 0; i < 4; ++i) {
    annotation.tokens[i].form = annotation.tokens[3 - i].lemma = annotation.symbols.intern(forms[i]);
    annotation.tokens[i].head = i == 2 ? kRoot : 2;
  }
  corpus.documents[0].text = "=SUM(a, \"b\") _x0041_";
  corpus.documents[0].label = "+1";
  for (const auto& [name, format] : std::map<std::string, TableFormat>{{"t.csv", TableFormat::kCsv},
                                                                       {"t.tsv", TableFormat::kTsv},
                                                                       {"t.jsonl", TableFormat::kJsonLines},
                                                                       {"t.xlsx", TableFormat::kXlsx}}) {
    SCOPED_TRACE(name);
    const Corpus again = read_as(name, written(write_feature_table, corpus, format));
    EXPECT_EQ(rows(again), rows(corpus));
    EXPECT_EQ(words(again), words(corpus));
    EXPECT_EQ(trees(again, true), trees(corpus, true));
    EXPECT_EQ(again.annotation.tags[again.annotation.phrases.at(2).edge], "OC");
  }
  corpus.documents[0].text.assign(40'000, 'a');
  EXPECT_THROW(written(write_feature_table, corpus, TableFormat::kXlsx), InputError);
}

TEST(FeatureTable, RefusesBrokenCellsAndLeavesOtherTablesAlone) {
  const std::string start = "label,text,tagset,tokens,heads\nx,a b,,a b,";
  EXPECT_THAT(error_of("t.csv", start + "2 1\n"), HasSubstr("t.csv:2: the cell 'heads' holds a cycle"));
  EXPECT_THAT(error_of("t.csv", start + "0 3\n"), HasSubstr("not from 0 to 2"));
  EXPECT_THAT(error_of("t.csv", start + "0\n"), HasSubstr("has 1 item, but needs 2"));
  EXPECT_EQ(written(write_feature_table, read_as("t.csv", "label,text,tokens\nx,a b,2\n"), TableFormat::kCsv),
            "id,text,label,tokens\n1,a b,x,2\n");
}

}  // namespace
}  // namespace wortkern
