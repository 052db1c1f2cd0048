#include "wortkern/chain/annotate_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <optional>
#include <set>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/output_file.hpp"
#include "wortkern/base/progress.hpp"
#include "wortkern/base/threads.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/formats/conllu/conllu.hpp"
#include "wortkern/formats/conllu/fields.hpp"
#include "wortkern/formats/file_names.hpp"
#include "wortkern/formats/write_corpus.hpp"

namespace wortkern {
namespace {

namespace fs = std::filesystem;

bool is_running_text(const fs::path& path, const ReadOptions& options) {
  const std::string format = options.format.empty() ? content_extension(path) : fold_case(options.format);
  std::error_code ignored;
  return (format.empty() || format == "txt" || format == "text" || format == "md") && !fs::is_directory(path, ignored);
}

Corpus corpus_of_text(const fs::path& path, std::string text) {
  Corpus corpus{.source = path.string()};
  corpus.documents.push_back({.text = std::move(text)});
  return corpus;
}

/// A part of the input on its way to the output.
struct Piece {
  std::optional<ConlluPiece> unparsed;
  Corpus corpus;
  bool is_running_text = false;
  bool starts_file = false;
  std::size_t bytes = 0;
  std::size_t sentences_before = 0;
  std::string conllu;

  void parse() {
    if (unparsed) corpus = std::exchange(unparsed, std::nullopt)->parse();
  }
};

/// The pieces of several files in turn.
class PieceReader {
 public:
  PieceReader(const std::vector<fs::path>& paths, ReadOptions options) : paths_(paths), options_(std::move(options)) {
    if (options_.rows == Rows::kUsual) options_.rows = Rows::kFitting;
  }

  std::optional<Piece> next() {
    while (true) {
      if (auto piece = text_ ? next_text() : (conllu_ ? next_conllu() : std::nullopt)) return piece;
      text_.reset();
      conllu_.reset();
      if (opened_ == paths_.size()) return std::nullopt;
      const fs::path& path = paths_[opened_++];
      lines_ = 0;
      starts_file_ = true;
      if (is_running_text(path, options_)) {
        text_.emplace(ByteSource::open(path), options_.encoding, Tokenizer::last_safe_cut);
      } else if (is_conllu_file(path, options_) && options_.where.empty() && options_.label_column.empty()) {
        conllu_.emplace(path, options_.encoding);
      } else {
        return Piece{.corpus = read_corpus(path, options_)};
      }
    }
  }

 private:
  std::optional<Piece> next_text() {
    std::string_view text = text_->next(lines_);
    if (text.empty()) return std::nullopt;
    lines_ += std::ranges::count(text, '\n');
    if (starts_file_ && text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
    return Piece{.corpus = corpus_of_text(paths_[opened_ - 1], std::string(text)),
                 .is_running_text = true,
                 .starts_file = std::exchange(starts_file_, false),
                 .bytes = text.size()};
  }

  std::optional<Piece> next_conllu() {
    constexpr std::size_t kBytes = std::size_t{1} << 20U;
    auto unparsed = conllu_->next_piece(kBytes);
    if (!unparsed) return std::nullopt;
    const std::size_t bytes = unparsed->text.size();
    return Piece{.unparsed = std::move(unparsed), .bytes = bytes};
  }

  const std::vector<fs::path>& paths_;
  ReadOptions options_;
  std::size_t opened_ = 0;
  std::size_t lines_ = 0;
  bool starts_file_ = false;
  std::optional<ParagraphStream> text_;
  std::optional<ConlluBatches> conllu_;
};

Chain make_chain(Corpus& sample, const AnnotateOptions& options) {
  AnnotationModel model = choose_model(options.model, sample, sample.notes);
  model.tokenizer.configure(options.tokenizer);
  Chain chain = options.steps.empty() ? Chain(std::move(model)) : Chain(std::move(model), options.steps, Fill::kAll);
  if (options.repair_tokens) chain.repair_tokens();
  return chain;
}

/// The pieces of a text file are written as documents without a name, and belong to one with the file's.
void write_piece(const Piece& piece, OutputFile& file) {
  constexpr std::string_view kUnnamed = "# newdoc\n";
  std::string_view conllu = piece.conllu;
  if (piece.is_running_text && conllu.starts_with(kUnnamed)) {
    conllu.remove_prefix(kUnnamed.size());
    std::string named = "# newdoc id = ";
    append_on_one_line(named, piece.corpus.source);
    if (piece.starts_file) file.write(piece.corpus.source == "-" ? std::string(kUnnamed) : named + "\n");
  }
  file.write(conllu);
}

void stream_to_conllu(const std::vector<fs::path>& inputs, const fs::path& output, const AnnotateOptions& options) {
  std::size_t total = 0;
  for (const fs::path& input : inputs) {
    if (std::error_code ignored; fs::is_regular_file(input, ignored)) total += fs::file_size(input, ignored);
  }
  PieceReader reader(inputs, options.reading);
  OutputFile file(output);
  Progress progress("annotate", total);
  std::optional<Chain> chain;
  std::size_t sentences = 0;
  std::set<std::string> told;
  std::vector<Piece> pieces(pipeline_slots());
  const auto read = [&](std::size_t slot) {
    std::optional<Piece> piece = reader.next();
    if (!piece) return false;
    pieces[slot] = std::move(*piece);
    if (!chain) {
      pieces[slot].parse();
      chain = make_chain(pieces[slot].corpus, options);
    }
    return true;
  };
  const auto annotate = [&](std::size_t slot) {
    pieces[slot].parse();
    chain->run(pieces[slot].corpus);
  };
  const auto number = [&](std::size_t slot) {
    pieces[slot].sentences_before =
        std::exchange(sentences, sentences + pieces[slot].corpus.annotation.sentences.size());
  };
  const auto format = [&](std::size_t slot) {
    append_conllu(pieces[slot].corpus, pieces[slot].conllu, pieces[slot].sentences_before);
  };
  const auto write = [&](std::size_t slot) {
    const Piece piece = std::exchange(pieces[slot], {});
    for (const std::string& note : piece.corpus.notes) {
      if (told.size() < 50 && told.insert(note).second) options.on_note(note);
    }
    write_piece(piece, file);
    progress.advance(piece.bytes);
  };
  run_pipeline(read, {{annotate}, {number, true}, {format}, {write, true}});
  file.commit();
}

Corpus read_whole(const std::vector<fs::path>& inputs, const AnnotateOptions& options) {
  const auto is_text = [&](const fs::path& path) { return is_running_text(path, options.reading); };
  if (inputs.size() == 1 && !is_text(inputs[0])) return read_corpus(inputs[0], options.reading);
  if (!std::ranges::all_of(inputs, is_text)) {
    throw UsageError(
        "several tables or annotated files go only into CoNLL-U; annotate them into one, and convert that");
  }
  Corpus corpus{.source = inputs[0].string()};
  for (const fs::path& path : inputs)
    corpus.documents.push_back({.id = path.string(), .text = read_text(path, options.reading.encoding)});
  return corpus;
}

}  // namespace

void annotate_files(const std::vector<fs::path>& inputs, const fs::path& output, const AnnotateOptions& options) {
  if (output_format(output, options.format) == "conllu") return stream_to_conllu(inputs, output, options);
  AnnotateOptions whole = options;
  if (whole.reading.rows == Rows::kUsual) whole.reading.rows = rows_for_writing(output, options.format);
  Corpus corpus = read_whole(inputs, whole);
  make_chain(corpus, options).run(corpus);
  if (!corpus.tcf_only.empty())
    corpus.notes.push_back(fmt::format("Left out of the TCF input: {}.", listed(corpus.tcf_only)));
  corpus.tcf.clear();  // else it would be written back as it came
  corpus.tcf_only.clear();
  const std::vector<std::string> losses = write_corpus(corpus, output, options.format);
  std::ranges::for_each(corpus.notes, options.on_note);
  std::ranges::for_each(losses, options.on_note);
}

}  // namespace wortkern
