#include <algorithm>

#include "wortkern/base/unicode.hpp"
#include "wortkern/corpus/lemma.hpp"
#include "wortkern/corpus/sentence.hpp"
#include "wortkern/formats/row_writer.hpp"
#include "wortkern/formats/treebanks/bracket_notation.hpp"
#include "wortkern/formats/treebanks/contents.hpp"
#include "wortkern/formats/treebanks/feature_columns.hpp"
#include "wortkern/formats/treebanks/treebanks.hpp"

namespace wortkern {
namespace {

std::vector<FeatureColumn> feature_columns(const Contents& contents) {
  using enum Contents::Part;
  const bool tags = contents.has(contents.tag_part());
  const bool heads = contents.has(kHeads);
  const std::array<bool, kFeatureColumns.size()> filled = {true,
                                                           contents.has(kLemmas),
                                                           tags,
                                                           true,
                                                           heads && tags,
                                                           heads,
                                                           heads && contents.has(kLemmas),
                                                           contents.has(kPhrases),
                                                           contents.has(kFunctions),
                                                           heads,
                                                           contents.has(kRelations),
                                                           contents.has(kXpos) && contents.has(kUpos),
                                                           contents.has(kFeatures),
                                                           contents.has(kEntities)};
  std::vector<FeatureColumn> columns;
  for (std::size_t i = 0; i < filled.size(); ++i) {
    if (filled.at(i)) columns.push_back(static_cast<FeatureColumn>(i));
  }
  return columns;
}

std::string feature_cell(FeatureColumn column, const Annotation& annotation, const Contents& contents,
                         const Sentence& sentence) {
  const auto tokens = annotation.tokens_of(sentence);
  const auto phrases = annotation.phrases_of(sentence);
  const auto list = [](const auto& items, const auto& value) {
    std::string cell;
    for (const auto& item : items) append_item(value(item), cell);
    return cell;
  };
  const auto tree = [&](const auto& value) {
    return to_brackets(dependency_tree(tokens), [&](std::uint32_t i) { return to_atom(value(tokens[i])); });
  };
  const auto form = [&](const Token& token) { return annotation.symbols[token.form]; };
  const auto lemma = [&](const Token& token) { return whole_lemma(annotation, token); };
  const auto tag = [&](const Token& token) { return annotation.tags[contents.tag_of(token)]; };
  switch (column) {
    using enum FeatureColumn;
    case kTokens:
      return list(tokens, form);
    case kLemmas:
      return list(tokens, lemma);
    case kTags:
      return list(tokens, tag);
    case kTagset:
      return contents.tagset();
    case kTree:
      return tree(tag);
    case kTreeTokens:
      return tree(form);
    case kTreeLemmas:
      return tree(lemma);
    case kPhrases:
      return phrase_brackets(annotation, tokens, phrases, branches_cross(phrases));
    case kFunctions:
      return list(phrases, [&](const Phrase& phrase) { return annotation.tags[phrase.edge]; });
    case kHeads:
      return list(tokens,
                  [](const Token& token) { return token.head == kNoHead ? "" : std::to_string(token.head + 1); });
    case kRelations:
      return list(tokens, [&](const Token& token) { return annotation.tags[token.relation]; });
    case kUpos:
      return list(tokens, [&](const Token& token) { return annotation.tags[token.upos]; });
    case kMorph:
      return list(tokens, [&](const Token& token) { return annotation.symbols[token.features]; });
    case kEntities:
      return list(tokens, [&](const Token& token) { return annotation.tags[token.entity]; });
  }
  return {};
}

/// A line for each sentence.
std::string feature_cell(FeatureColumn column, const Annotation& annotation, const Contents& contents,
                         std::span<const Sentence> sentences) {
  if (sentences.empty()) return "";
  if (sentences.size() == 1 || column == FeatureColumn::kTagset)
    return feature_cell(column, annotation, contents, sentences[0]);
  std::string cell;
  for (const Sentence& sentence : sentences) {
    const std::string line = feature_cell(column, annotation, contents, sentence);
    (cell += cell.empty() ? "" : "\n") += line.empty() ? "_" : line;
  }
  return cell;
}

}  // namespace

std::vector<std::string> write_feature_table(const Corpus& corpus, OutputFile& file, TableFormat format) {
  using enum Contents::Part;
  const Contents contents(corpus);
  const bool annotated = !corpus.annotation.sentences.empty();
  const std::vector<FeatureColumn> columns = annotated ? feature_columns(contents) : std::vector<FeatureColumn>();
  const bool grouped = contents.has(kGroups);

  std::vector<std::string> header = {"id", "text"};
  for (const FeatureColumn column : columns) header.emplace_back(kFeatureColumns.at(static_cast<std::size_t>(column)));
  header.emplace_back("label");
  if (grouped) header.emplace_back("group");
  for (const std::string& name : corpus.metadata_names) {
    const std::string key = loose_key(name);
    const bool taken = key == "id" || key == "text" || key == "label" || key == "group" ||
                       (annotated && std::ranges::count(kFeatureColumns, key) > 0);
    header.push_back(taken ? name + " (metadata)" : name);
  }

  const auto writer = RowWriter::open(file, format, header);
  for (const Document& document : corpus.documents) {
    std::vector<std::string> cells{document.id, document.text};
    for (const FeatureColumn column : columns) {
      cells.push_back(feature_cell(column, corpus.annotation, contents, corpus.sentences_of(document)));
    }
    cells.push_back(document.label);
    if (grouped) cells.push_back(document.group);
    cells.insert(cells.end(), document.metadata.begin(), document.metadata.end());
    writer->write(cells);
  }
  writer->finish();
  return contents.losses("The feature table", {kLabels, kGroups, kMetadata, kLemmas, kXpos, kUpos, kFeatures, kEntities,
                                               kHeads, kRelations, kPhrases, kFunctions});
}

}  // namespace wortkern
