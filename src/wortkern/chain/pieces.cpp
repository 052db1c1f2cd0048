#include "wortkern/chain/pieces.hpp"

#include <algorithm>
#include <utility>

#include "wortkern/annotate/tokenizer/tokenizer.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/formats/conllu/token_ranges.hpp"
#include "wortkern/formats/file_names.hpp"

namespace wortkern {

namespace fs = std::filesystem;

bool is_running_text(const fs::path& path, const ReadOptions& options) {
  const std::string format = options.format.empty() ? content_extension(path) : fold_case(options.format);
  std::error_code ignored;
  return (format.empty() || format == "txt" || format == "text" || format == "md") && !fs::is_directory(path, ignored);
}

void Piece::parse() {
  if (!unparsed) return;
  corpus = std::exchange(unparsed, std::nullopt)->parse();
  continues_document = continues_document && wortkern::continues_document(corpus);
  owes_space = wortkern::owes_space(corpus);
}

PieceReader::PieceReader(std::vector<fs::path> paths, ReadOptions options)
    : paths_(std::move(paths)), options_(std::move(options)) {
  if (options_.rows == Rows::kUsual) options_.rows = Rows::kFitting;
}

std::optional<Piece> PieceReader::next() {
  if (ahead_.empty()) return read();
  Piece piece = std::move(ahead_.front());
  ahead_.pop_front();
  return piece;
}

std::optional<Piece> PieceReader::read() {
  while (true) {
    if (auto piece = read_open_file()) return piece;
    text_.reset();
    conllu_.reset();
    batches_ = nullptr;
    if (opened_ == paths_.size()) return std::nullopt;
    const fs::path& path = paths_[opened_++];
    lines_ = 0;
    starts_file_ = true;
    if (is_running_text(path, options_)) {
      text_.emplace(ByteSource::open_stream(path), options_.encoding, Tokenizer::last_safe_cut);
    } else if (is_conllu_file(path, options_) && options_.where.empty() && options_.label_column.empty()) {
      conllu_.emplace(path, options_.encoding);
    } else {
      batches_ = open_batches(path, options_);
    }
  }
}

std::optional<Piece> PieceReader::read_open_file() {
  constexpr std::size_t kConlluBytes = std::size_t{1} << 20U;
  Piece piece{.continues_document = !std::exchange(starts_file_, false)};
  if (text_) {
    std::string_view text = text_->next(lines_);
    if (text.empty()) return std::nullopt;
    lines_ += std::ranges::count(text, '\n');
    if (!piece.continues_document && text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
    piece.corpus.source = paths_[opened_ - 1].string();
    piece.corpus.documents.push_back({.text = std::string(text)});
    piece.is_running_text = true;
    piece.bytes = text.size();
  } else if (conllu_) {
    piece.unparsed = conllu_->next_piece(kConlluBytes);
    if (!piece.unparsed) return std::nullopt;
    piece.bytes = piece.unparsed->text.size();
  } else {
    std::optional<Corpus> batch = batches_ ? batches_() : std::nullopt;
    if (!batch) return std::nullopt;
    piece = {.corpus = std::move(*batch)};
    for (const Document& document : piece.corpus.documents) piece.bytes += document.text.size() + 1;
  }
  return piece;
}

void PieceReader::read_ahead(std::size_t bytes, Corpus& sample) {
  // The bytes that were read end it too, as a piece of CoNLL-U has little text.
  for (std::size_t read_bytes = 0, wanted = bytes; read_bytes < bytes;) {
    std::optional<Piece> piece = read();
    if (!piece) return;
    piece->parse();
    read_bytes += piece->bytes;
    if (sample.language.empty()) sample.language = piece->corpus.language;
    for (const Document& document : piece->corpus.documents) {
      if (wanted == 0) break;
      wanted -= sample.documents.emplace_back(Document{.text = document.text.substr(0, wanted)}).text.size();
    }
    ahead_.push_back(std::move(*piece));
  }
}

Corpus PieceReader::sample() {
  constexpr std::size_t kBytes = std::size_t{1} << 20U;
  constexpr std::size_t kMostFiles = 100;
  // A pipe cannot be read twice, and a single file need not be.
  std::vector<std::pair<fs::path, std::size_t>> files;
  std::size_t total = 0;
  for (const fs::path& path : paths_) {
    std::error_code ignored;
    if (paths_.size() == 1 || path == "-") continue;
    if (fs::is_regular_file(path, ignored)) total += files.emplace_back(path, fs::file_size(path, ignored)).second;
    if (fs::is_directory(path, ignored)) total += files.emplace_back(path, kBytes).second;
  }
  Corpus sample;
  if (files.size() < paths_.size()) read_ahead(kBytes, sample);
  // Marks lie evenly over all bytes, and a file gives some text for each that falls into it.
  const std::size_t stride = total / kMostFiles + 1;
  for (std::size_t end = 0; const auto& [path, size] : files) {
    const std::size_t marks = (end + size) / stride - end / stride;
    end += size;
    if (marks > 0) PieceReader({path}, options_).read_ahead(marks * kBytes / kMostFiles, sample);
  }
  return sample;
}

}  // namespace wortkern
