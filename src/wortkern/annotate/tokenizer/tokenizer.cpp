#include "wortkern/annotate/tokenizer/tokenizer.hpp"

#include <unicode/uchar.h>

#include <algorithm>
#include <utility>

#include "wortkern/annotate/tokenizer/scanner.hpp"
#include "wortkern/annotate/tokenizer/sentences.hpp"
#include "wortkern/base/threads.hpp"
#include "wortkern/base/unicode.hpp"

namespace wortkern {
namespace {

using tokens::Piece;

constexpr std::size_t kTaskBytes = std::size_t{1} << 18U;

void analyze(const TokenizerModel& model, std::string_view text, std::vector<Piece>& pieces) {
  const tokens::Judge& judge = model.lessons.judge;
  const tokens::Decide decide = [&](const Piece&, const tokens::Doubt& doubt) { return judge.decide(doubt); };
  tokens::Scanner::scan(model, text, pieces);
  tokens::find_sentences(text, pieces, !judge.weights.empty(), decide);
  tokens::confirm_contractions(text, pieces, decide);
}

/// A document, or whole sentences of a long one.
struct Stretch {
  std::size_t document = 0;
  std::size_t offset = 0;
  std::string_view text;
  std::size_t sentences = 0;
};

/// Whether a sentence starts at `cut`, judged from the text around it.
bool starts_sentence(const TokenizerModel& model, std::string_view text, std::size_t cut) {
  constexpr std::size_t kContext = 4096;
  const std::size_t begin = cut - std::min(cut, kContext);
  std::vector<Piece> pieces;
  analyze(model, text.substr(begin, 2 * kContext), pieces);
  return std::ranges::any_of(pieces, [&](const Piece& p) { return p.starts_sentence && begin + p.begin == cut; });
}

void add_stretches(const TokenizerModel& model, std::size_t document, std::string_view text,
                   std::vector<Stretch>& stretches) {
  std::size_t begin = 0;
  for (std::size_t window = 0; window + 2 * kTaskBytes < text.size(); window += kTaskBytes) {
    const std::size_t near_end = window + kTaskBytes - kTaskBytes / 16;
    const std::size_t cut = near_end + Tokenizer::last_safe_cut(text.substr(near_end, kTaskBytes / 16));
    if (cut == near_end || !starts_sentence(model, text, cut)) continue;
    stretches.push_back({document, begin, text.substr(begin, cut - begin)});
    begin = cut;
  }
  stretches.push_back({document, begin, text.substr(begin)});
}

/// Turns stretches into sentences and tokens.
class Builder {
 public:
  Builder(const TokenizerModel& model, Annotation& annotation) : model_(model), annotation_(annotation) {}

  void add(Stretch& stretch) {
    analyze(model_, stretch.text, pieces_);
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
      const Piece& piece = pieces_[i];
      const bool is_last = i + 1 == pieces_.size() || pieces_[i + 1].starts_sentence;
      const std::string_view form = piece.in(stretch.text);
      const std::size_t offset = stretch.offset + piece.begin;
      if (piece.starts_sentence) first_token_ = annotation_.tokens.size();
      if (piece.has_clitic || piece.contraction != 0) {
        add_contraction(piece, form, offset);
      } else if (is_last && yields_dot(i)) {
        add_token(form.substr(0, form.size() - 1), offset);
        add_token(".", offset + form.size() - 1);
      } else {
        add_token(form, offset);
      }
      if (!is_last) continue;
      annotation_.finish_sentence();
      ++stretch.sentences;
    }
  }

 private:
  /// English treebanks give an abbreviation's dot to the sentence that it ends; "Vitamin C." has none to keep.
  bool yields_dot(std::size_t i) const {
    if (pieces_[i].kind != tokens::Kind::kAbbreviated) return false;
    const bool is_letter = pieces_[i].has_capital && pieces_[i].end - pieces_[i].begin == 2;
    return model_.is_english || (is_letter && i > 0 && pieces_[i - 1].kind == tokens::Kind::kCapitalized);
  }

  void add_token(std::string_view form, std::size_t offset) {
    annotation_.tokens.push_back(
        {.form = annotation_.symbols.intern(form), .offset = static_cast<std::uint32_t>(offset)});
  }

  void add_contraction(const Piece& piece, std::string_view form, std::size_t offset) {
    const auto place = [&] { return static_cast<std::uint32_t>(annotation_.tokens.size() - first_token_); };
    const std::uint32_t begin = place();
    if (piece.has_clitic) {
      const std::size_t last = tokens::clitic_start(form);
      const std::size_t middle = tokens::clitic_start(form.substr(0, last));  // "shouldn't've"
      if (middle != 0) add_token(form.substr(0, middle), offset);
      add_token(form.substr(middle, last - middle), offset);
      add_token(form.substr(last), offset);
    } else {
      add_words(model_.contractions[piece.contraction - 1], piece, form, offset);
    }
    annotation_.contractions.push_back({{begin, place()}, annotation_.symbols.intern(form)});
  }

  /// Keeps the spelling of the text where the words add up to it, and else its capital.
  void add_words(const std::vector<std::string>& words, const Piece& piece, std::string_view form, std::size_t offset) {
    std::string joined;
    for (const std::string& word : words) joined += word;
    const bool adds_up = joined.size() == form.size() && tokens::word_key(joined) == piece.key;
    for (std::size_t at = 0; const std::string& word : words) {
      std::string spelled(adds_up ? form.substr(at, word.size()) : word);
      if (!adds_up && at == 0 && piece.has_capital) {
        const tokens::Char first = tokens::Text(word).char_at(0);
        spelled.clear();
        append_utf8(spelled, static_cast<char32_t>(u_totitle(static_cast<UChar32>(first.code))));
        spelled += word.substr(first.size);
      }
      add_token(spelled, offset);
      at += word.size();
    }
  }

  const TokenizerModel& model_;
  Annotation& annotation_;
  std::vector<Piece> pieces_;
  std::size_t first_token_ = 0;
};

/// Gives the same symbols as if the part had been built in `whole`.
void append(const Annotation& part, Annotation& whole) {
  std::vector<Symbol> symbols(part.symbols.size());
  for (Symbol symbol = 0; symbol < symbols.size(); ++symbol)
    symbols[symbol] = whole.symbols.intern(part.symbols[symbol]);
  for (const Sentence& sentence : part.sentences) {
    for (const Token& token : part.tokens_of(sentence)) {
      whole.tokens.push_back({.form = symbols[token.form], .offset = token.offset});
    }
    for (const Contraction& contraction : part.contractions_of(sentence)) {
      whole.contractions.push_back({contraction.tokens, symbols[contraction.form]});
    }
    whole.finish_sentence();
  }
}

/// `tasks` holds the first stretch of each task, and the end.
void build_on_threads(const TokenizerModel& model, std::span<Stretch> stretches, std::span<const std::size_t> tasks,
                      Annotation& whole) {
  // In waves, so that the parts stay small beside the whole.
  const std::size_t wave = 4 * thread_count();
  for (std::size_t first = 0; first + 1 < tasks.size(); first += wave) {
    std::vector<Annotation> parts(std::min(wave, tasks.size() - 1 - first));
    parallel_for(parts.size(), [&](std::size_t part) {
      parts[part].tokens.reserve(kTaskBytes / 4);
      Builder builder(model, parts[part]);
      for (std::size_t i = tasks[first + part]; i < tasks[first + part + 1]; ++i) builder.add(stretches[i]);
    });
    for (const Annotation& part : parts) append(part, whole);
  }
}

}  // namespace

Tokenizer::Tokenizer(std::shared_ptr<const TokenizerModel> model) : model_(std::move(model)) {}

Tokenizer::Tokenizer(BinaryReader& reader) {
  tokens::Lessons lessons;
  reader.read(lessons.language, lessons.habits, lessons.entries, lessons.contractions, lessons.judge.weights);
  reader.require(lessons.judge.weights.empty() || lessons.judge.weights.size() == tokens::Judge::kWeights);
  for (const tokens::Entry& entry : lessons.entries) {
    reader.require(entry.key != 0 && entry.contraction <= lessons.contractions.size());
  }
  for (const std::vector<std::string>& words : lessons.contractions) reader.require(!words.empty());
  model_ = std::make_shared<TokenizerModel>(std::move(lessons));
}

void Tokenizer::save(BinaryWriter& writer) const {
  const tokens::Lessons& lessons = model_->lessons;
  writer.write(lessons.language, lessons.habits, lessons.entries, lessons.contractions, lessons.judge.weights);
}

void Tokenizer::configure(const TokenizerOptions& options) {
  model_ = std::make_shared<TokenizerModel>(model_->lessons, options);
}

void Tokenizer::tokenize(Corpus& corpus) const {
  Annotation& annotation = corpus.annotation;
  std::vector<Stretch> stretches;
  for (std::size_t i = 0; i < corpus.documents.size(); ++i) {
    if (corpus.documents[i].sentences.empty()) add_stretches(*model_, i, corpus.documents[i].text, stretches);
  }
  std::vector<std::size_t> tasks{0};
  std::size_t bytes = 0;
  for (std::size_t i = 0, done = 0; i < stretches.size(); ++i) {
    bytes += stretches[i].text.size();
    if (bytes - done < kTaskBytes / 2 && i + 1 < stretches.size()) continue;
    tasks.push_back(i + 1);
    done = bytes;
  }

  auto next = static_cast<std::uint32_t>(annotation.sentences.size());
  annotation.tokens.reserve(annotation.tokens.size() + bytes / 4);
  if (tasks.size() > 4 && thread_count() > 1) {
    build_on_threads(*model_, stretches, tasks, annotation);
  } else {
    Builder builder(*model_, annotation);
    for (Stretch& stretch : stretches) builder.add(stretch);
  }
  for (const Stretch& stretch : stretches) {
    Span& sentences = corpus.documents[stretch.document].sentences;
    if (stretch.offset == 0) sentences.begin = next;
    sentences.end = next += static_cast<std::uint32_t>(stretch.sentences);
  }
}

}  // namespace wortkern
