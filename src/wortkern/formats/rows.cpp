#include "wortkern/formats/rows.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/corpus/classes.hpp"
#include "wortkern/corpus/surface.hpp"
#include "wortkern/formats/comment_table.hpp"
#include "wortkern/formats/conllu/fields.hpp"
#include "wortkern/formats/text_file.hpp"
#include "wortkern/formats/where.hpp"

namespace wortkern {
namespace {

using Cells = CommentTable::Cells;

/// A row that is yet to become a Document.
struct Origin {
  std::size_t document;
  Span sentences;
};

class Arranger {
 public:
  Arranger(Corpus& corpus, const ReadOptions& options, SentenceIds ids)
      : corpus_(corpus), options_(options), ids_(ids), columns_(corpus, options), table_{corpus.source} {}

  void arrange() {
    table_.rows.reserve(corpus_.annotation.sentences.size());
    for (std::size_t i = 0; i < corpus_.documents.size(); ++i) add_sentences(i);
    table_.header.cells = columns_.names();
    if (!options_.label_column.empty()) label_ = columns_.require(options_.label_column, "--label");
    if (!options_.group_column.empty()) group_ = columns_.require(options_.group_column, "--group");
    std::vector<std::string> conditions;
    for (const std::string& condition : options_.where) {
      conditions.emplace_back(without_meta(condition));
      const std::size_t end = condition.find_first_of("!=");
      if (end > 0 && end != std::string::npos) {
        conditions.back() =
            columns_.names()[columns_.require(condition.substr(0, end), "--where")] + condition.substr(end);
      }
    }
    const bool by_document =
        options_.rows == Rows::kDocument || (options_.rows == Rows::kFitting && conditions.empty() && labels_agree());
    if (by_document) join_sentences();
    if (options_.labelled &&
        std::ranges::all_of(table_.rows, [&](const Row& row) { return row.cell(label_).empty(); })) {
      throw InputError(
          corpus_.source, 0,
          fmt::format("holds no labels; name a field with --label (it has {}), add comments such as "
                      "\"# label = formal\" to CoNLL-U, or name a folder with a file or subfolder for each label",
                      listed(columns_.all_names(), 50)));
    }
    const std::vector<bool> selected = select_rows(table_, conditions);
    if (!by_document && options_.rows != Rows::kFitting) group_by_document(selected);
    if (!options_.is_lean()) keep_document_comments(selected);
    build(selected, by_document);
  }

 private:
  std::string document_id(std::size_t document) const {
    return corpus_.documents[document].id.empty() ? std::to_string(document + 1) : corpus_.documents[document].id;
  }

  void add_sentences(std::size_t index) {
    const Document& document = corpus_.documents[index];
    const auto add = [&](Cells cells, std::size_t line, Span sentences) {
      columns_.read_fields(document, cells);
      CommentTable::set(cells, CommentTable::kDocument, document_id(index));
      table_.add({line, std::move(cells)});
      origins_.push_back({index, sentences});
    };
    if (document.sentences.empty()) add({document_id(index)}, document.line, {});
    Annotation& annotation = corpus_.annotation;
    Cells inherited;
    for (std::uint32_t i = document.sentences.begin; i < document.sentences.end; ++i) {
      Sentence& sentence = annotation.sentences[i];
      Cells cells(CommentTable::kFixedColumns);
      columns_.read_comments(sentence, inherited, cells);
      for (std::size_t column = CommentTable::kLabel; column < inherited.size(); ++column) {
        if (column >= cells.size() || cells[column].empty()) CommentTable::set(cells, column, inherited[column]);
      }
      std::string& id = cells[CommentTable::kId];
      if (!options_.is_lean()) {
        if (document.label.empty()) sentence.label = annotation.symbols.intern(cells[CommentTable::kLabel]);
        if (!id.empty()) sentence.id = annotation.symbols.intern(id);
      }
      if (id.empty()) id = annotation.symbols[sentence.id];
      if (const std::size_t place = i - document.sentences.begin + 1; ids_ == SentenceIds::kAfterDocument) {
        id = fmt::format("{}:{}", document.id, id.empty() ? std::to_string(place) : id);
        if (!options_.is_lean()) sentence.id = annotation.symbols.intern(id);
      } else if (id.empty() && document.id.empty()) {
        id = std::to_string(i + 1);
      } else if (id.empty()) {
        id = document.sentences.size() == 1 ? document.id : fmt::format("{}-{}", document.id, place);
      }
      if (i == document.sentences.begin && options_.rows == Rows::kDocument) document_cells_[index] = inherited;
      add(std::move(cells), sentence.line > 0 || document.line == 0 ? sentence.line : document.line, {i, i + 1});
    }
  }

  bool labels_agree() const {
    for (std::size_t i = 1; i < origins_.size(); ++i) {
      if (origins_[i].document != origins_[i - 1].document) continue;
      for (const std::size_t column : {label_, group_}) {
        if (table_.rows[i].cell(column) != table_.rows[i - 1].cell(column)) return false;
      }
    }
    return true;
  }

  /// The value on which the filled cells of these rows agree.
  std::string shared_value(std::span<const Row> rows, std::size_t column) const {
    std::string_view shared;
    for (const Row& row : rows) {
      const std::string_view value = row.cell(column);
      if (shared.empty()) shared = value;
      if (value.empty() || value == shared || label_key(value) == label_key(shared)) continue;
      if (column != label_ || !options_.labelled) return "";
      throw InputError(corpus_.source, row.line,
                       fmt::format("this sentence has the label {}, and an earlier one of its document {}; use --rows "
                                   "sentence, or start each document with # newdoc",
                                   in_quotes(value), in_quotes(shared)));
    }
    return std::string(shared);
  }

  void join_sentences() {
    const std::vector<Row> rows = std::exchange(table_.rows, {});
    const std::vector<Origin> origins = std::exchange(origins_, {});
    for (std::size_t begin = 0, end = 0; begin < rows.size(); begin = end) {
      const std::size_t index = origins[begin].document;
      const Document& document = corpus_.documents[index];
      end = begin + std::max<std::size_t>(document.sentences.size(), 1);
      Cells cells = std::move(document_cells_[index]);
      columns_.read_fields(document, cells);
      cells.resize(columns_.names().size());
      for (std::size_t column = CommentTable::kLabel; column < cells.size(); ++column) {
        if (cells[column].empty()) cells[column] = shared_value({&rows[begin], end - begin}, column);
      }
      cells[CommentTable::kId] = document_id(index);
      table_.add({document.line, std::move(cells)});
      origins_.push_back({index, document.sentences});
    }
  }

  /// Sentences of one document must not be split between training and test. But a label needs two groups.
  void group_by_document(const std::vector<bool>& selected) {
    if (!options_.group_column.empty()) return;
    constexpr auto kSeveral = static_cast<std::size_t>(-1);
    std::unordered_map<std::string_view, std::string> keys;
    std::unordered_map<std::string_view, std::size_t> only_document;
    std::vector<const std::size_t*> of_row(origins_.size());
    for (std::size_t i = 0; i < origins_.size(); ++i) {
      if (!selected[i]) continue;
      const auto [key, added] = keys.try_emplace(table_.rows[i].cell(label_));
      if (added) key->second = label_key(key->first);
      std::size_t& only = only_document.try_emplace(key->second, origins_[i].document).first->second;
      if (only != origins_[i].document) only = kSeveral;
      of_row[i] = &only;
    }
    for (std::size_t i = 0; i < origins_.size(); ++i) {
      const bool is_part = origins_[i].sentences.size() < corpus_.documents[origins_[i].document].sentences.size();
      Cells& cells = table_.rows[i].cells;
      if (selected[i] && is_part && *of_row[i] == kSeveral && cells[group_].empty() && label_ != group_) {
        cells[group_] = cells[CommentTable::kDocument];
      }
    }
  }

  /// Hands the comments that open a document on to its first sentence that is selected.
  void keep_document_comments(const std::vector<bool>& selected) {
    Annotation& annotation = corpus_.annotation;
    std::string opening;
    for (std::size_t i = 0; i < origins_.size(); ++i) {
      if (i > 0 && origins_[i].document != origins_[i - 1].document) opening.clear();
      if (origins_[i].sentences.empty() || (selected[i] && opening.empty())) continue;
      Sentence& sentence = annotation.sentences[origins_[i].sentences.begin];
      std::string_view lines = annotation.verbatim_of(sentence);
      if (selected[i]) {
        opening += lines;
        sentence.verbatim.begin = static_cast<std::uint32_t>(annotation.verbatim.size());
        annotation.verbatim += std::exchange(opening, {});
        sentence.verbatim.end = static_cast<std::uint32_t>(annotation.verbatim.size());
        continue;
      }
      for (bool of_document = false; lines.starts_with('#');) {
        const std::string_view line = take_until(lines, '\n');
        const Comment comment(line);
        of_document = comment.starts_document() || (of_document && !comment.starts_sentence());
        if (of_document || without_meta(comment.key) != comment.key) (opening += line) += '\n';
      }
    }
  }

  std::string text_of(const Sentence& sentence, const std::string& whole) {
    std::string text;
    if (const Span extent = extent_of(corpus_.annotation, sentence, whole); extent.empty()) {
      spell_out(corpus_.annotation, sentence, text);
    } else {
      text = whole.substr(extent.begin, extent.size());
      shift_offsets(corpus_.annotation.tokens_of(sentence), -std::int64_t{extent.begin});
    }
    return text;
  }

  void build(const std::vector<bool>& selected, bool by_document) {
    std::vector<std::size_t> metadata;
    const bool names_documents = !by_document && !options_.is_lean() && origins_.size() > corpus_.documents.size() &&
                                 !corpus_.documents.back().id.empty();
    if (names_documents) metadata.push_back(CommentTable::kDocument);
    for (std::size_t i = CommentTable::kFixedColumns; i < columns_.names().size(); ++i) {
      if (i != label_ && i != group_) metadata.push_back(i);
    }
    table_.check_size(metadata.size(), 0);
    std::vector<Document> rows;
    rows.reserve(static_cast<std::size_t>(std::count(selected.begin(), selected.end(), true)));
    for (std::size_t i = 0; i < origins_.size(); ++i) {
      if (!selected[i]) continue;
      const Row row = std::move(table_.rows[i]);
      const Span sentences = origins_[i].sentences;
      Document& whole = corpus_.documents[origins_[i].document];
      Document& document = rows.emplace_back(Document{.id = row.cells[CommentTable::kId],
                                                      .label = std::string(row.cell(label_)),
                                                      .group = std::string(row.cell(group_)),
                                                      .line = row.line,
                                                      .sentences = sentences});
      document.text = sentences.size() == whole.sentences.size()
                          ? std::move(whole.text)
                          : text_of(corpus_.annotation.sentences[sentences.begin], whole.text);
      document.metadata.reserve(metadata.size());
      for (const std::size_t column : metadata) document.metadata.emplace_back(row.cell(column));
    }
    corpus_.documents = std::move(rows);
    corpus_.metadata_names.clear();
    for (const std::size_t column : metadata) corpus_.metadata_names.push_back(table_.header.cells[column]);
    corpus_.notes.insert(corpus_.notes.end(), table_.notes.begin(), table_.notes.end());
  }

  Corpus& corpus_;
  const ReadOptions& options_;
  SentenceIds ids_;
  CommentTable columns_;
  Table table_;
  std::vector<Origin> origins_;
  std::unordered_map<std::size_t, Cells> document_cells_;
  std::size_t label_ = CommentTable::kLabel;
  std::size_t group_ = CommentTable::kGroup;
};

}  // namespace

void arrange_rows(Corpus& corpus, const ReadOptions& options, SentenceIds ids) {
  Arranger(corpus, options, ids).arrange();
  if (!options.is_lean()) return;
  corpus.annotation.verbatim.clear();
  corpus.annotation.shrink_to_fit();
  for (Sentence& sentence : corpus.annotation.sentences) {
    sentence.verbatim = {};
    sentence.from_conllu = false;
  }
}

}  // namespace wortkern
