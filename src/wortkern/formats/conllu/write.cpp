#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "wortkern/base/numbers.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/base/word_boundaries.hpp"
#include "wortkern/corpus/classes.hpp"
#include "wortkern/corpus/surface.hpp"
#include "wortkern/formats/conllu/conllu.hpp"
#include "wortkern/formats/conllu/fields.hpp"
#include "wortkern/formats/conllu/tree_comment.hpp"
#include "wortkern/formats/text_file.hpp"

namespace wortkern {
namespace {

/// The text as one sentence, with the tokens that the layer `tokens` would give it.
Annotation cut_at_word_boundaries(std::string_view text) {
  Annotation annotation;
  for (const std::string_view word : split_words(text)) {
    annotation.tokens.push_back(
        {.form = annotation.symbols.intern(word), .offset = static_cast<std::uint32_t>(word.data() - text.data())});
  }
  if (!annotation.tokens.empty()) annotation.finish_sentence();
  return annotation;
}

/// Writes one document.
class ConlluWriter {
 public:
  ConlluWriter(const Corpus& corpus, const Document& document, const Annotation& annotation, std::string& out)
      : corpus_(corpus), document_(document), annotation_(annotation), out_(out) {}

  void write(std::span<const Sentence> sentences, std::size_t& number) {
    for (std::size_t i = 0; i < sentences.size(); ++i) {
      const Sentence& sentence = sentences[i];
      if (sentence.tokens.empty()) continue;
      ++number;
      lines_ = annotation_.verbatim_of(sentence);
      is_given_ = sentence.from_conllu;
      is_first_ = i == 0;
      is_last_ = i + 1 == sentences.size();
      if (is_given_) {
        copy_comments(sentence, sentences.size() == 1);
      } else {
        extent_ = extent_of(annotation_, sentence, document_.text);
        write_comments(sentence, i, number);
      }
      write_words(sentence);
    }
  }

 private:
  void comment(std::string_view key, std::string_view value) {
    if (trim(value).empty()) return;
    ((out_ += "# ") += key) += " = ";
    append_on_one_line(out_, trim(value));
    out_ += '\n';
  }

  void copy_comments(const Sentence& sentence, bool is_alone) {
    const std::string_view stated = annotation_.symbols[sentence.label];
    const bool relabels = !document_.label.empty() && document_.label != stated &&
                          (stated.empty() || (is_alone && label_key(document_.label) != label_key(stated)));
    bool has_label = false;
    bool has_tree = false;
    bool of_document = false;
    const bool inspects = relabels || !sentence.phrases.empty();
    while (lines_.starts_with('#')) {
      const std::string_view line = take_until(lines_, '\n');
      if (inspects) {
        const Comment given(line);
        has_tree = has_tree || given.key == kTreeKey;
        of_document = given.starts_document() || (of_document && !given.starts_sentence());
        // Other sentences may still rely on their document's label.
        if (relabels && given.is_label() && (stated.empty() || (!of_document && !given.key.starts_with("meta::")))) {
          comment(given.key, document_.label);
          has_label = true;
          continue;
        }
      }
      (out_ += line) += '\n';
    }
    if (relabels && !has_label) {
      comment("label", document_.label);
    }
    if (!has_tree) append_tree_comment(annotation_, sentence, out_);
  }

  void write_comments(const Sentence& sentence, std::size_t place, std::size_t number) {
    if (is_first_ && trim(document_.id).empty()) out_ += "# newdoc\n";
    if (is_first_) {
      comment("newdoc id", document_.id);
      comment("group", document_.group);
      for (std::size_t i = 0; i < document_.metadata.size(); ++i) {
        std::string key = "meta::";
        append_on_one_line(key, corpus_.metadata_names[i]);
        std::ranges::replace(key, '=', '_');
        comment(key, document_.metadata[i]);
      }
    }
    comment("label", document_.label);
    if (sentence.id != 0) {
      comment("sent_id", annotation_.symbols[sentence.id]);
    } else if (trim(document_.id).empty()) {
      comment("sent_id", std::to_string(number));
    } else {
      comment("sent_id", is_first_ && is_last_ ? document_.id : fmt::format("{}-{}", document_.id, place + 1));
    }
    std::string spelled;
    if (extent_.empty()) for_each_surface(annotation_, sentence, [&](const Surface& s) { (spelled += s.form) += ' '; });
    comment("text", extent_.empty() ? spelled : std::string_view(document_.text).substr(extent_.begin, extent_.size()));
    append_tree_comment(annotation_, sentence, out_);
  }

  void number(std::size_t value) {
    std::array<char, 20> digits{};
    out_.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr - digits.data());
  }

  /// A column after its tab. A run of white space inside it becomes `space`.
  void column(std::string_view text, char space = '_') {
    out_ += '\t';
    if (text.empty()) {
      out_ += '_';
      return;
    }
    const auto may_be_space = [](unsigned char c) { return c <= ' ' || c == 0xC2 || (c >= 0xE1 && c <= 0xE3); };
    if (is_given_ || std::ranges::none_of(text, may_be_space)) {
      out_ += text;
    } else {
      bool owes_space = false;
      for (const char32_t code_point : to_code_points(text)) {
        if (code_point < U' ' || is_space(code_point)) {
          owes_space = out_.back() != '\t';
          continue;
        }
        if (std::exchange(owes_space, false)) out_ += space;
        append_utf8(out_, code_point);
      }
    }
    if (out_.back() == '\t') out_ += '_';
  }

  void begin_item(std::string_view text) {
    if (out_.back() != '\t') out_ += '|';
    out_ += text;
  }

  void write_misc(Symbol given, Tag entity) {
    out_ += '\t';
    std::string_view misc = annotation_.symbols[given];
    const std::string_view name = annotation_.tags[entity];
    const std::string_view stated = entity == 0 ? "" : misc_value(misc, "NE=");
    if (entity == 0 || name == (stated.empty() ? "O" : stated)) {
      out_ += misc;
      return;
    }
    if (name != "O") {
      begin_item("NE=");
      for (const char byte : name) out_ += byte == '|' || static_cast<unsigned char>(byte) <= ' ' ? '_' : byte;
    }
    while (!misc.empty()) {
      if (const std::string_view item = take_until(misc, '|'); !item.starts_with("NE=")) begin_item(item);
    }
  }

  static bool is_white(std::string_view text) { return trim(text).empty(); }

  void write_spaces(const Surface& surface, const Sentence& sentence) {
    if (is_given_ || extent_.empty()) return;
    const std::string_view text = document_.text;
    const std::size_t start = annotation_.tokens[surface.tokens.begin].offset;
    const std::size_t end = start + surface.form.size();
    const bool ends_document = is_last_ && surface.tokens.end == sentence.tokens.end;
    const std::size_t next = ends_document ? text.size() : annotation_.tokens[surface.tokens.end].offset;
    if (next >= end && next <= text.size()) {
      const std::string_view gap = text.substr(end, next - end);
      if (gap.empty() && !ends_document) begin_item("SpaceAfter=No");
      if (!gap.empty() && (gap != " " || ends_document) && is_white(gap)) {
        begin_item("SpacesAfter=");
        append_escaped_spaces(out_, gap);
      }
    }
    if (is_first_ && surface.tokens.begin == sentence.tokens.begin && start > 0 && is_white(text.substr(0, start))) {
      begin_item("SpacesBefore=");
      append_escaped_spaces(out_, text.substr(0, start));
    }
  }

  void end_line() {
    if (out_.back() == '\t') out_ += '_';
    out_ += '\n';
  }

  void write_empty_nodes(std::size_t after) {
    while (!lines_.empty() && parse_count(lines_.substr(0, lines_.find('.'))) == after) {
      (out_ += take_until(lines_, '\n')) += '\n';
    }
  }

  void write_token(const Token& token, std::size_t id) {
    number(id);
    column(annotation_.symbols[token.form], ' ');
    column(annotation_.symbols[token.lemma], ' ');
    column(annotation_.tags[token.upos]);
    column(annotation_.tags[token.xpos]);
    column(annotation_.symbols[token.features]);
    out_ += '\t';
    if (token.head == kNoHead) {
      out_ += '_';
    } else {
      number(static_cast<std::size_t>(token.head) + 1);
    }
    column(annotation_.tags[token.relation]);
    column(annotation_.symbols[annotation_.more_heads_of(token)]);
    write_misc(token.misc, token.entity);
  }

  void write_words(const Sentence& sentence) {
    write_empty_nodes(0);
    for_each_surface(annotation_, sentence, [&](const Surface& surface) {
      if (surface.contraction != nullptr) {
        number(surface.contraction->tokens.begin + 1);
        out_ += '-';
        number(surface.contraction->tokens.end);
        column(surface.form, ' ');
        out_ += "\t_\t_\t_";
        column(annotation_.symbols[surface.contraction->features]);
        out_ += "\t_\t_\t_";
        write_misc(surface.contraction->misc, 0);
        write_spaces(surface, sentence);
        end_line();
      }
      for (std::uint32_t i = surface.tokens.begin; i < surface.tokens.end; ++i) {
        write_token(annotation_.tokens[i], i - sentence.tokens.begin + 1);
        if (surface.contraction == nullptr) write_spaces(surface, sentence);
        end_line();
        write_empty_nodes(i - sentence.tokens.begin + 1);
      }
    });
    out_ += '\n';
  }

  const Corpus& corpus_;
  const Document& document_;
  const Annotation& annotation_;
  std::string& out_;

  // Of the current sentence.
  std::string_view lines_;
  Span extent_;
  bool is_given_ = false;
  bool is_first_ = false;
  bool is_last_ = false;
};

}  // namespace

void append_conllu(const Corpus& corpus, std::string& out, std::size_t sentences_before) {
  for (const Document& document : corpus.documents) {
    if (document.sentences.empty()) {
      const Annotation words = cut_at_word_boundaries(document.text);
      ConlluWriter(corpus, document, words, out).write(words.sentences, sentences_before);
    } else {
      ConlluWriter(corpus, document, corpus.annotation, out).write(corpus.sentences_of(document), sentences_before);
    }
  }
}

}  // namespace wortkern
