#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/corpus/lemma.hpp"
#include "wortkern/corpus/surface.hpp"
#include "wortkern/formats/conllu/conllu.hpp"
#include "wortkern/formats/conllu/fields.hpp"
#include "wortkern/formats/conllu/separators.hpp"
#include "wortkern/formats/conllu/tree_comment.hpp"
#include "wortkern/formats/table.hpp"
#include "wortkern/formats/text_file.hpp"

namespace wortkern {
namespace {

enum Column : std::uint8_t { kId, kForm, kLemma, kUpos, kXpos, kFeats, kHead, kDeprel, kDeps, kMisc, kColumns };
using Fields = std::array<std::string_view, kColumns>;

std::string_view filled(std::string_view field) { return field.size() == 1 && field[0] == '_' ? "" : field; }

/// -1 unless the whole text is a number.
std::int32_t number_of(std::string_view text) {
  std::int32_t number = -1;
  return std::from_chars(text.data(), text.data() + text.size(), number).ptr == text.data() + text.size() ? number : -1;
}

struct Line {
  std::string_view text;
  Fields fields;  ///< the first ten
  std::size_t columns = 0;
  bool has_empty = false;
};

/// Reads the line that begins at `start`, and returns where it ends. What editors and spreadsheets add there goes.
std::size_t cut_line(std::string_view text, std::size_t start, Separators& separators, Line& line) {
  line.columns = 0;
  line.has_empty = false;
  std::size_t end = start;
  for (std::size_t begin = start;; begin = end + 1) {
    end = separators.next();
    if (line.columns < kColumns) line.fields[line.columns] = {text.data() + begin, end - begin};
    line.has_empty |= end == begin;
    ++line.columns;
    if (end == text.size() || text[end] == '\n') break;
  }
  line.text = {text.data() + start, end - start};
  if (line.text.ends_with('\t') || (line.text.ends_with(' ') && !line.text.starts_with('#'))) {
    const std::string_view trimmed = line.text.substr(0, line.text.find_last_not_of(" \t") + 1);
    Separators again(trimmed);
    cut_line(trimmed, 0, again, line);
  }
  return end;
}

/// UPOS, XPOS and FEATS, which a file repeats together.
struct WordClass {
  Tag upos = 0;
  Tag xpos = 0;
  Symbol features = 0;
};

class ConlluParser {
 public:
  ConlluParser(std::string name, std::size_t lines_before, bool lean)
      : lean_(lean), corpus_{.source = std::move(name)}, line_(lines_before) {}

  std::size_t lines() const { return line_; }

  /// `text` must end where a sentence does.
  void add(std::string_view text) {
    Separators separators(text);
    Line line;
    for (std::size_t start = 0; start < text.size();) {
      start = cut_line(text, start, separators, line) + 1;
      add_line(line);
    }
    end_sentence();
  }

  /// Makes room for so many times the tokens so far.
  void reserve(std::size_t factor) {
    annotation().tokens.reserve(annotation().tokens.size() * factor);
    annotation().more_heads.reserve(annotation().more_heads.size() * factor);
  }

  /// Makes room for what a text of this size mostly holds.
  void expect(std::size_t bytes) {
    annotation().tokens.reserve(bytes / 48);
    annotation().symbols.reserve(bytes / 64, bytes / 2);
  }

  Corpus finish(bool is_first) {
    if (is_first && corpus_.documents.empty()) fail(0, "holds no sentences");
    if (first_line_ != 0) {
      corpus_.notes.push_back(
          fmt::format("Left out the comments from line {} on, as no sentence follows.", first_line_));
    }
    if (has_entities_) {
      const Tag outside = annotation().intern_tag("O");
      for (Token& token : annotation().tokens) token.entity = token.entity == 0 ? outside : token.entity;
    }
    if (!misfits_.empty()) {
      corpus_.notes.push_back(fmt::format("Read no phrase tree where it is broken or does not fit the words: {}.",
                                          name_lines(std::exchange(misfits_, {}))));
    }
    return std::move(corpus_);
  }

 private:
  Annotation& annotation() { return corpus_.annotation; }

  [[noreturn]] void fail(std::size_t line, std::string_view message) const {
    throw InputError(corpus_.source, line, message);
  }

  void add_line(const Line& cut) {
    ++line_;
    std::string_view line = cut.text;
    if (line.starts_with(kByteOrderMark)) line.remove_prefix(kByteOrderMark.size());  // files get joined
    if (line.starts_with('#')) {
      add_comment(line);
    } else if ((line.empty() || line[0] < '0' || line[0] > '9') && trim(line).empty()) {
      end_sentence();
    } else {
      if (first_line_ == 0) first_line_ = line_;
      check_columns(cut);
      add_word(line, cut.fields);
    }
  }

  void add_comment(std::string_view line) {
    if (!token_lines_.empty()) fail(line_, "a comment stands inside a sentence; end the sentence with an empty line");
    if (first_line_ == 0) first_line_ = line_;
    const Comment comment(line);
    if (comment.starts_document()) new_document_ = comment.value;
    if (comment.key == "text") stated_text_ = comment.value;
    if (comment.key == kTreeKey) tree_ = comment.value;
    if (comment.key == kEdgesKey) edges_ = comment.value;
    if (lean_ && (comment.key == "text" || comment.key == kTreeKey)) return;
    (comments_ += line) += '\n';
  }

  void check_columns(const Line& line) const {
    if (line.columns != kColumns) {
      fail(line_, fmt::format("this line has {}, but CoNLL-U has 10, with tabs between them and _ for none; a file "
                              "with other columns may need --from vertical",
                              counted(line.columns, "column")));
    }
    if (line.has_empty) {
      const auto* empty = std::ranges::find_if(line.fields, &std::string_view::empty);
      fail(line_, fmt::format("column {} is empty; write _ for none", empty - line.fields.begin() + 1));
    }
  }

  void add_word(std::string_view line, const Fields& fields) {
    const std::string_view id(line.data(), fields[kId].data() + fields[kId].size());
    const auto words = static_cast<std::int32_t>(token_lines_.size());
    if (number_of(id) == words + 1) {
      add_token(fields);
      return;
    }
    std::string_view last = id;
    const bool is_range = last.find('-') != std::string_view::npos;
    const std::int32_t first = number_of(take_until(last, is_range ? '-' : '.'));
    if (is_range && first == words + 1 && number_of(last) >= first && words >= contraction_end_) {
      contraction_end_ = number_of(last);
      contraction_line_ = line_;
      annotation().contractions.push_back(
          {{static_cast<std::uint32_t>(words), static_cast<std::uint32_t>(contraction_end_)},
           annotation().symbols.intern(fields[kForm]),
           kept(fields[kMisc]),
           kept(fields[kFeats])});
      surface_misc_.emplace_back(fields[kMisc]);
    } else if (!is_range && first == words && number_of(last) > 0) {
      if (!lean_) (empty_nodes_ += line) += '\n';
    } else {
      fail(line_,
           fmt::format("the ID is {}, but word {} comes next; {}", in_quotes(id), words + 1,
                       first == 1 ? "put an empty line between sentences" : "number the words from 1 without gaps"));
    }
  }

  Symbol kept(std::string_view field) { return lean_ ? 0 : annotation().symbols.intern(filled(field)); }

  const WordClass& word_class(const Fields& fields) {
    const Symbol known = class_spellings_.intern({fields[kUpos].data(), fields[kHead].data()});
    if (known == classes_.size()) {
      Annotation& all = annotation();
      classes_.push_back({all.intern_tag(filled(fields[kUpos])), all.intern_tag(filled(fields[kXpos])),
                          all.symbols.intern(filled(fields[kFeats]))});
    }
    return classes_[known];
  }

  void add_token(const Fields& fields) {
    Annotation& all = annotation();
    Token& token = all.tokens.emplace_back();
    token.form = all.symbols.intern(fields[kForm]);
    // The lemma _ of the token _ is a real one, unless the line has no annotation at all.
    const bool same = fields[kLemma] == fields[kForm] && (fields[kLemma] != "_" || fields[kUpos] != "_");
    token.lemma = same ? token.form : all.symbols.intern(filled(fields[kLemma]));
    const WordClass& known = word_class(fields);
    token.upos = known.upos;
    token.xpos = known.xpos;
    token.features = known.features;
    token.relation = all.intern_tag(filled(fields[kDeprel]));
    all.set_more_heads(token, kept(fields[kDeps]));
    token.misc = kept(fields[kMisc]);
    const MiscItems misc(fields[kMisc]);
    if (lean_ && !(misc.whole_verb.empty() && misc.sense.empty())) {
      token.misc = all.symbols.intern(
          with_misc_value(with_misc_value("", kWholeVerbKey, misc.whole_verb), kSenseKey, misc.sense));
    }
    if (!misc.entity.empty()) token.entity = all.intern_tag(misc.entity);
    has_entities_ = has_entities_ || token.entity != 0;
    if (!filled(fields[kHead]).empty()) {
      const std::int32_t head = number_of(fields[kHead]);
      if (head < 0) {
        fail(line_,
             fmt::format("the head is {}; write a word's number, 0 for the root, or _", in_quotes(fields[kHead])));
      }
      token.head = head - 1;
    }
    if (std::cmp_greater_equal(token_lines_.size(), contraction_end_)) surface_misc_.push_back(misc);
    token_lines_.push_back(line_);
  }

  void check_heads(std::span<const Token> tokens) {
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      if (std::cmp_less(tokens[i].head, tokens.size())) continue;
      fail(token_lines_[i], fmt::format("the head {} is out of range, as the sentence has {}; correct it",
                                        tokens[i].head + 1, counted(tokens.size(), "word")));
    }
    reached_from_.assign(tokens.size(), -1);
    for (std::int32_t start = 0; std::cmp_less(start, tokens.size()); ++start) {
      std::int32_t at = start;
      for (; at >= 0 && reached_from_[at] < 0; at = tokens[at].head) reached_from_[at] = start;
      if (at < 0 || reached_from_[at] != start) continue;
      fail(token_lines_[at],
           fmt::format("the heads form a cycle through word {}; attach one of its words elsewhere", at + 1));
    }
  }

  /// Spells the sentence out as MISC says. If that differs from `# text` and is not more exact, the comment counts.
  void add_text(const Sentence& sentence, std::string& text) {
    if (space_owed_) text += ' ';
    append_unescaped_spaces(text, surface_misc_[0].spaces_before);
    const std::size_t start = text.size();
    std::size_t next = 0;
    bool exact = false;
    for_each_surface(annotation(), sentence, [&](const Surface& surface) {
      set_offset(annotation(), surface, text.size());
      text += surface.form;
      if (surface.tokens.end < sentence.tokens.end) {
        const MiscItems& misc = surface_misc_[next++];
        exact = exact || !misc.spaces_after.empty();
        if (add_spaces(misc, text)) text += ' ';
      }
    });
    if (!exact && !stated_text_.empty() && std::string_view(text).substr(start) != stated_text_) {
      text.replace(start, std::string::npos, stated_text_);
      find_offsets(annotation(), {&sentence, 1}, text, start);
    }
    space_owed_ = add_spaces(surface_misc_.back(), text);
  }

  /// Returns whether the usual single space follows.
  static bool add_spaces(const MiscItems& misc, std::string& text) {
    if (misc.is_followed_by_one_space()) return true;
    append_unescaped_spaces(text, misc.spaces_after);
    return false;
  }

  void end_sentence() {
    if (token_lines_.empty() && contraction_end_ == 0) return;  // comments so far go to the next sentence
    if (std::cmp_greater(contraction_end_, token_lines_.size())) {
      fail(contraction_line_, "this range reaches past the end of its sentence; correct it, or add the missing words");
    }
    Annotation& all = annotation();
    if (!tree_.empty() && !read_tree_comment(tree_, edges_, token_lines_.size(), all)) misfits_.push_back(first_line_);
    Sentence& sentence = all.finish_sentence();
    check_heads(all.tokens_of(sentence));
    sentence.from_conllu = true;
    sentence.line = static_cast<std::uint32_t>(first_line_);
    sentence.verbatim.begin = static_cast<std::uint32_t>(all.verbatim.size());
    (all.verbatim += comments_) += empty_nodes_;
    sentence.verbatim.end = static_cast<std::uint32_t>(all.verbatim.size());

    const auto number = static_cast<std::uint32_t>(all.sentences.size());
    if (new_document_ || corpus_.documents.empty()) {
      corpus_.documents.push_back({.id = new_document_.value_or(""), .line = first_line_, .sentences = {number - 1}});
      space_owed_ = false;
    }
    corpus_.documents.back().sentences.end = number;
    add_text(sentence, corpus_.documents.back().text);

    for (std::string* text : {&comments_, &empty_nodes_, &stated_text_, &tree_, &edges_}) text->clear();
    token_lines_.clear();
    surface_misc_.clear();
    new_document_.reset();
    contraction_end_ = 0;
    first_line_ = 0;
  }

  bool lean_;
  Corpus corpus_;
  std::size_t line_ = 0;
  std::vector<std::size_t> misfits_;
  SymbolTable class_spellings_;
  std::vector<WordClass> classes_{1};
  bool has_entities_ = false;
  bool space_owed_ = false;

  // The sentence so far.
  std::size_t first_line_ = 0;
  std::string comments_;
  std::string empty_nodes_;
  std::string stated_text_;
  std::string tree_;
  std::string edges_;
  std::optional<std::string> new_document_;
  std::vector<std::size_t> token_lines_;
  std::vector<MiscItems> surface_misc_;
  std::int32_t contraction_end_ = 0;
  std::size_t contraction_line_ = 0;
  std::vector<std::int32_t> reached_from_;
};

/// Whether its last line that is not empty is a word, so that no comment waits for its sentence.
bool ends_with_word(std::string_view text) {
  text = trim(text);
  return !text.empty() && text[text.rfind('\n') + 1] != '#';
}

std::size_t count_lines(std::string_view text) {
  std::size_t count = 0;
  for (; !text.empty(); text.remove_prefix(std::min<std::size_t>(text.size(), 128))) {
    std::uint8_t few = 0;  // a narrow sum fills more lanes
    for (const char byte : text.substr(0, 128)) few += byte == '\n' ? 1 : 0;
    count += few;
  }
  return count;
}

}  // namespace

Corpus read_conllu(ByteSource source, const ReadOptions& options) {
  const std::size_t file_bytes = source.expected_size();
  ParagraphStream stream(std::move(source), options.encoding);
  ConlluParser parser(stream.name(), 0, options.is_lean());
  for (std::string_view text; !(text = stream.next(parser.lines())).empty();) {
    const bool is_first = parser.lines() == 0;
    parser.add(text);
    if (is_first) parser.reserve(1 + file_bytes / text.size() * 5 / 4);
  }
  return parser.finish(true);
}

Corpus ConlluPiece::parse() const {
  ConlluParser parser(name, lines_before, false);
  parser.expect(text.size());
  parser.add(text);
  return parser.finish(lines_before == 0);
}

ConlluBatches::ConlluBatches(const std::filesystem::path& path, const std::string& encoding)
    : stream_(ByteSource::open_stream(path), encoding) {}

std::optional<ConlluPiece> ConlluBatches::next_piece(std::size_t bytes) {
  ConlluPiece piece{stream_.name(), lines_};
  while (piece.text.size() < bytes || !ends_with_word(piece.text)) {
    const std::string_view text = stream_.next(lines_);
    if (text.empty()) break;
    piece.text += text;
    check_input_size(piece.name, piece.text.size());
    lines_ += count_lines(text);
  }
  if (std::exchange(has_begun_, true) && piece.text.empty()) return std::nullopt;
  return piece;
}

std::optional<Corpus> ConlluBatches::next(std::size_t bytes) {
  const std::optional<ConlluPiece> piece = next_piece(bytes);
  return piece ? std::optional(piece->parse()) : std::nullopt;
}

}  // namespace wortkern
