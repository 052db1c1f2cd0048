#include "wortkern/chain/annotate_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "wortkern/annotate/senses/sense_choice.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/base/memory_need.hpp"
#include "wortkern/base/output_file.hpp"
#include "wortkern/base/progress.hpp"
#include "wortkern/base/threads.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/chain/least_tokens.hpp"
#include "wortkern/chain/pieces.hpp"
#include "wortkern/chain/remote/mixed_chain.hpp"
#include "wortkern/corpus/code_points.hpp"
#include "wortkern/corpus/merge.hpp"
#include "wortkern/formats/conllu/fields.hpp"
#include "wortkern/formats/conllu/token_ranges.hpp"
#include "wortkern/formats/losses.hpp"
#include "wortkern/formats/rows.hpp"
#include "wortkern/formats/write_corpus.hpp"

namespace wortkern {
namespace {

namespace fs = std::filesystem;

/// Leaves its notes and the model's language in `sample`.
Chain make_chain(Corpus& sample, const AnnotateOptions& options) {
  AnnotationModel model = choose_model(options.model, sample, sample.notes);
  if (!model.language.empty()) sample.language = model.language;
  model.tokenizer.configure(options.tokenizer);
  Chain chain = options.steps.empty() && options.taggers.empty() ? Chain(std::move(model))
                                                                 : Chain(std::move(model), options.steps, Fill::kAll);
  for (const auto& tagger : options.taggers) chain.add_last(tagger);
  if (options.wordnet) {
    chain.add_last([net = std::make_shared<WordNet>(WordNet::read(*options.wordnet, sample.language))](
                       Annotation& annotation) { add_senses(*net, annotation); });
  }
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
    if (!piece.continues_document) file.write(piece.corpus.source == "-" ? std::string(kUnnamed) : named + "\n");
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
  Corpus sample = options.model.language.empty() && options.model.file.empty() ? reader.sample() : Corpus();
  const Chain chain = make_chain(sample, options);
  std::ranges::for_each(sample.notes, options.on_note);
  std::size_t sentences = 0;
  std::size_t code_points = 0;
  std::set<std::string> told;
  std::vector<Piece> pieces(pipeline_slots());
  const auto read = [&](std::size_t slot) {
    std::optional<Piece> piece = reader.next();
    if (!piece) return false;
    pieces[slot] = std::move(*piece);
    return true;
  };
  const auto annotate = [&](std::size_t slot) {
    pieces[slot].parse();
    chain.run(pieces[slot].corpus);
    if (!pieces[slot].is_running_text) note_empty_texts(pieces[slot].corpus, pieces[slot].corpus.notes);
  };
  const auto number = [&](std::size_t slot) {
    Piece& piece = pieces[slot];
    const std::vector<Document>& documents = piece.corpus.documents;
    piece.sentences_before = std::exchange(sentences, sentences + piece.corpus.annotation.sentences.size());
    if (!options.offsets || documents.empty()) return;
    piece.code_points_before = piece.continues_document ? code_points : 0;
    code_points = (documents.size() == 1 ? piece.code_points_before : 0) + count_code_points(documents.back().text) +
                  (piece.owes_space ? 1 : 0);
  };
  const auto format = [&](std::size_t slot) {
    if (options.offsets) add_token_ranges(pieces[slot].corpus, pieces[slot].code_points_before);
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

Corpus read_whole(const std::vector<fs::path>& inputs, const AnnotateOptions& options, bool is_for_conllu) {
  const auto is_text = [&](const fs::path& path) { return is_running_text(path, options.reading); };
  if (inputs.size() == 1 && !is_text(inputs[0])) return read_corpus(inputs[0], options.reading);
  if (!std::ranges::all_of(inputs, is_text) && is_for_conllu) {
    Corpus all{.source = inputs[0].string()};
    for (const fs::path& path : inputs) {
      Corpus part = read_whole({path}, options, is_for_conllu);
      all.notes.insert(all.notes.end(), part.notes.begin(), part.notes.end());
      append_corpus(std::move(part), all);
    }
    return all;
  }
  if (!std::ranges::all_of(inputs, is_text)) {
    throw UsageError(
        "several tables or annotated files go only into CoNLL-U; annotate them into one, and convert that");
  }
  Corpus corpus{.source = inputs[0].string()};
  for (const fs::path& path : inputs)
    corpus.documents.push_back({.id = path.string(), .text = read_text(path, options.reading.encoding)});
  return corpus;
}

void require_annotation_memory(const Corpus& corpus, std::string_view format, const AnnotateOptions& options) {
  constexpr std::size_t kLeastBytesPerTcfToken = 150;
  constexpr std::size_t kLeastBytesPerTcfTokenWithAllLayers = 350;
  const bool gets_all_layers = corpus.annotation.tokens.empty() && options.steps.empty() && options.taggers.empty() &&
                               options.model.file.empty() && !options.remote.is_used() &&
                               AnnotationModel::is_built_in(corpus.language);
  const std::size_t per_tcf_token = gets_all_layers ? kLeastBytesPerTcfTokenWithAllLayers : kLeastBytesPerTcfToken;
  std::size_t bytes = least_tokens(corpus) * (format.starts_with("tcf") ? per_tcf_token : sizeof(Token));
  for (const Document& document : corpus.documents) bytes += sizeof document + document.text.size();
  require_memory(corpus.source, "annotating all at once", bytes, options.memory,
                 options.remote.is_used()
                     ? "take a part with --where"
                     : "have the program write CoNLL-U, which it streams, or take a part with --where");
}

fs::path resume_folder(const std::vector<fs::path>& inputs, const fs::path& output, const RemoteOptions& remote) {
  if (!remote.resume_folder.empty()) return remote.resume_folder;
  std::string run = remote.weblicht_chain;
  for (const fs::path& input : inputs) run += '\n' + fs::absolute(input).string();
  for (const ChainLink& link : remote.chain) run += '\n' + link.name;
  return ResumeStore::usual_folder(output, run);
}

}  // namespace

Corpus read_for_annotation(const std::vector<fs::path>& inputs, const AnnotateOptions& options) {
  return read_whole(inputs, options, true);
}

void annotate_corpus(Corpus& corpus, const AnnotateOptions& options) {
  if (options.remote.is_used())
    throw UsageError("web services need the program; run wortkern annotate, and read its output");
  require_annotation_memory(corpus, {}, options);
  make_chain(corpus, options).run(corpus);
  if (options.offsets) add_token_ranges(corpus, 0);
  corpus.tcf.clear();
}

void annotate_files(const std::vector<fs::path>& inputs, const fs::path& output, const AnnotateOptions& options) {
  const std::string_view format = output_format(output, options.format);
  const bool is_conllu = format == "conllu";
  if (is_conllu && !options.remote.is_used()) return stream_to_conllu(inputs, output, options);
  if (options.offsets && !is_conllu && !format.starts_with("tcf"))
    throw UsageError(fmt::format("{} has no place for --offsets; write CoNLL-U or TCF", format));
  AnnotateOptions whole = options;
  if (whole.reading.rows == Rows::kUsual)
    whole.reading.rows = is_conllu ? Rows::kFitting : rows_for_writing(output, options.format);
  Corpus corpus = read_whole(inputs, whole, is_conllu);
  std::optional<ResumeStore> store;
  if (options.remote.is_used()) {
    require_annotation_memory(corpus, format, options);
    run_mixed_chain(corpus, options, store.emplace(resume_folder(inputs, output, options.remote)));
    if (options.wordnet) add_senses(WordNet::read(*options.wordnet, corpus.language), corpus.annotation);
  } else {
    const Chain chain = make_chain(corpus, options);
    require_annotation_memory(corpus, format, options);
    chain.run(corpus);
  }
  if (is_conllu && options.offsets) add_token_ranges(corpus, 0);
  if (is_running_text(inputs[0], options.reading) && whole.reading.rows != Rows::kFitting &&
      whole.reading.rows != Rows::kDocument) {
    arrange_rows(corpus, {.rows = Rows::kSentence});
  }
  if (!corpus.tcf_only.empty())
    corpus.notes.push_back(fmt::format("Left out of the TCF input: {}.", listed(corpus.tcf_only)));
  corpus.tcf.clear();  // else it would be written back as it came
  corpus.tcf_only.clear();
  const std::vector<std::string> losses = write_corpus(corpus, output, options.format);
  if (store) store->clear();
  std::ranges::for_each(corpus.notes, options.on_note);
  std::ranges::for_each(losses, options.on_note);
}

}  // namespace wortkern
