#include "wortkern/taggers/tagged_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/corpus/surface.hpp"
#include "wortkern/formats/file_names.hpp"
#include "wortkern/formats/text_file.hpp"
#include "wortkern/taggers/tagged_layout.hpp"

namespace wortkern {
namespace {

/// With a `joint`, a line is a sentence.
Corpus read_lines(const std::string& name, std::string_view text, char joint) {
  Corpus corpus{.source = name};
  Annotation& annotation = corpus.annotation;
  std::size_t number = 0;
  std::size_t first_line = 0;
  const auto finish = [&] {
    if (first_line == 0) return;
    Sentence& sentence = annotation.finish_sentence();
    sentence.line = std::exchange(first_line, 0);
    const auto count = static_cast<std::uint32_t>(annotation.sentences.size());
    Document& document = corpus.documents.emplace_back(
        Document{.id = std::to_string(count), .line = sentence.line, .sentences = {count - 1, count}});
    spell_out(annotation, sentence, document.text);
  };
  const auto add = [&](std::string_view word, std::string_view tag) {
    first_line = first_line == 0 ? number : first_line;
    annotation.tokens.push_back({.form = annotation.symbols.intern(word), .xpos = annotation.intern_tag(tag)});
  };
  while (!text.empty()) {
    ++number;
    for (const std::string_view piece : split_at_spaces(take_until(text, '\n'))) {
      const std::size_t cut = joint == 0 ? 0 : piece.substr(0, piece.size() - 1).rfind(joint);
      if (piece == kSentenceEnd) {
        finish();
      } else if (joint == 0) {
        add(piece, "");
      } else if (cut == 0 || cut == std::string_view::npos) {
        throw InputError(name, number, fmt::format("'{}' has no tag; write it as word{}TAG", piece, joint));
      } else {
        add(piece.substr(0, joint == '/' && cut > 1 && piece[cut - 1] == '/' ? cut - 1 : cut), piece.substr(cut + 1));
      }
    }
    if (joint != 0) finish();
  }
  finish();
  return corpus;
}

}  // namespace

Corpus read_tagged(const std::filesystem::path& path, ReadOptions options) {
  constexpr auto kTelling = std::to_array<std::string_view>(
      {"conllu", "conll", "xml", "tcf", "ptb", "mrg", "export", "vrt", "vert", "bio", "csv", "xlsx", "jsonl", "zip"});
  if (!options.format.empty() || path == "-" || std::filesystem::is_directory(path) ||
      std::ranges::count(kTelling, content_extension(path)) > 0) {
    return read_corpus(path, options);
  }
  const std::string text = read_text(path, options.encoding);
  const std::string_view start = trim(std::string_view(text).substr(0, text.find('\n', 100'000)));
  const TaggedLayout layout = find_layout(start, options);
  if (layout.is_running) return read_lines(path.string(), text, layout.joint);
  const bool is_prose = layout.format.empty() && content_extension(path) != "tsv";
  if (is_prose) return {.source = path.string(), .documents = {{.id = path.filename().string(), .text = text}}};
  options.format = layout.format;
  return read_corpus(path, options);
}

TagColumn tag_column(const Annotation& annotation, const std::string& named) {
  if (named.empty())
    return std::ranges::count(annotation.tokens, 0, &Token::xpos) == std::ssize(annotation.tokens) ? &Token::upos
                                                                                                   : &Token::xpos;
  if (fold_case(named) != "xpos" && fold_case(named) != "upos")
    throw UsageError(fmt::format("--column takes xpos or upos, not '{}'", named));
  return fold_case(named) == "upos" ? &Token::upos : &Token::xpos;
}

std::string mbt_lines(const TaggerModel& model, const Annotation& annotation) {
  std::string text;
  for (const Sentence& sentence : annotation.sentences) {
    for (const Token& token : annotation.tokens_of(sentence)) {
      const std::string_view word = annotation.symbols[token.form];
      text.append(word).append(model.knows(word) ? "/" : "//").append(annotation.tags[token.*model.column()]) += ' ';
    }
    (text += kSentenceEnd) += '\n';
  }
  return text;
}

}  // namespace wortkern
