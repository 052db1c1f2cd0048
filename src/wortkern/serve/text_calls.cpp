#include <fmt/core.h>

#include <algorithm>

#include "wortkern/base/error.hpp"
#include "wortkern/base/numbers.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/base/word_boundaries.hpp"
#include "wortkern/corpus/lemma.hpp"
#include "wortkern/corpus/surface.hpp"
#include "wortkern/draw/sentence_drawings.hpp"
#include "wortkern/draw/suffix_tree.hpp"
#include "wortkern/formats/text_file.hpp"
#include "wortkern/serve/calls.hpp"

namespace wortkern {
namespace {

DrawingStyle style_of(const Request& request) {
  const std::string kind = request.text("kind");
  DrawingStyle style{
      .kind = kind == "arcs" ? TreeKind::kArcs : (kind == "phrases" ? TreeKind::kPhrases : TreeKind::kDependencies),
      .shown = {.tag = request.flag("tags"), .token = request.flag("tokens"), .lemma = request.flag("lemmas")},
      .left_to_right = request.flag("sideways"),
      .bent = request.flag("bent")};
  const std::string marks = request.text("marks");
  for (std::string_view rest = marks; !rest.empty();) {
    if (const auto token = parse_count(take_until(rest, ','))) style.shown.marked.push_back(*token);
  }
  std::ranges::sort(style.shown.marked);
  return style;
}

Json token_rows(const Annotation& annotation, const Sentence& sentence) {
  Json rows = Json::array();
  for (const Token& token : annotation.tokens_of(sentence)) {
    rows.push_back(
        Json::array({std::to_string(rows.size() + 1), annotation.symbols[token.form], whole_lemma(annotation, token),
                     annotation.tags[token.xpos], annotation.tags[token.upos], annotation.symbols[token.features],
                     token.head == kNoHead ? "" : std::to_string(token.head + 1), annotation.tags[token.relation],
                     annotation.tags[token.entity]}));
  }
  return rows;
}

Reply show_text(Viewer viewer, const Request& request) {
  const std::size_t number = request.number("text", viewer.corpus.size());
  const Corpus& plain = viewer.corpus.plain();
  const Document& row = plain.documents[number];
  const auto [corpus, document] = viewer.corpus.annotated(number);
  const auto sentences = corpus.sentences_of(document);
  const std::size_t index =
      std::min(request.number("sentence", SIZE_MAX), std::max<std::size_t>(sentences.size(), 1) - 1);
  Json json{{"text", number},          {"id", row.id},
            {"sentence", index},       {"sentences", sentences.size()},
            {"fields", Json::array()}, {"svg", ""},
            {"tokens", Json::array()}, {"labels", labels_json(viewer, number, request.text("annotator"))}};
  const auto add_field = [&](const std::string& name, const std::string& value) {
    if (!value.empty()) json["fields"].push_back(Json::array({name, value}));
  };
  add_field("label in the file", row.label);
  add_field("group", row.group);
  for (std::size_t i = 0; i < row.metadata.size(); ++i) add_field(plain.metadata_names[i], row.metadata[i]);

  Span extent;
  if (!sentences.empty()) {
    const Sentence& sentence = sentences[index];
    extent = extent_of(corpus.annotation, sentence, row.text);
    json["hasPhrases"] = !sentence.phrases.empty();
    json["tokens"] = token_rows(corpus.annotation, sentence);
    if (const DrawingStyle style = style_of(request); has_tree(corpus.annotation, sentence, style.kind)) {
      const Drawing drawing = draw_sentence(corpus.annotation, sentence, style);
      json["svg"] = drawing.svg.finish(drawing.width, drawing.height,
                                       std::string_view(row.text).substr(extent.begin, extent.size()));
    }
  }
  if (extent.empty()) extent = {0, static_cast<std::uint32_t>(row.text.size())};
  json["parts"] = {row.text.substr(0, extent.begin), row.text.substr(extent.begin, extent.size()),
                   row.text.substr(extent.end)};
  return json_reply(json);
}

/// The first selected text from `from` on or, going `back`, up to it.
Reply find_text(Viewer viewer, const Request& request) {
  const std::vector<bool> selected = selection(viewer, request);
  const std::ptrdiff_t step = request.flag("back") ? -1 : 1;
  std::size_t number = request.number("from", selected.size() + 1);
  while (number < selected.size() && !selected[number]) number += step;
  return json_reply({{"text", number < selected.size() ? Json(number) : Json()},
                     {"count", std::count(selected.begin(), selected.end(), true)}});
}

Reply suffix_tree(const Request& request) {
  constexpr std::size_t kMostSymbols = 40;
  const std::string text = to_nfc(request.text("sequence"));
  const bool of_words = request.flag("words");
  std::vector<std::string> symbols;
  for (const std::string_view word : of_words ? split_words(text) : std::vector<std::string_view>())
    symbols.emplace_back(word);
  for (const char32_t letter : of_words ? U"" : to_code_points(text))
    append_utf8(symbols.emplace_back(), is_space(letter) ? U'␣' : letter);
  if (symbols.size() > kMostSymbols)
    throw UsageError(fmt::format("The suffix tree is drawn for up to {} symbols.", kMostSymbols));
  const Drawing drawing =
      draw_tree(label_suffix_tree(symbols, of_words ? " " : ""), {.left_to_right = true, .bent = true});
  return json_reply({{"svg", drawing.svg.finish(drawing.width, drawing.height, "The suffix tree of " + text)}});
}

Range range_of(const std::string& text, std::size_t size) {
  std::string plain = text;
  if (const std::size_t dash = plain.find("–"); dash != std::string::npos)
    plain.replace(dash, std::string_view("–").size(), "-");
  std::string_view rest = plain;
  const std::string_view first = trim(take_until(rest, '-'));
  const std::string_view last = plain.find('-') == std::string::npos ? first : trim(rest);
  const auto from = first.empty() ? 1 : parse_count(first).value_or(0);
  const auto to = last.empty() ? size : parse_count(last).value_or(0);
  if (from == 0 || to < from) throw UsageError("Write a range like 20-50, 20- or -50.");
  return {from - 1, to};
}

}  // namespace

std::vector<bool> selection(Viewer viewer, const Request& request) {
  const Corpus& corpus = viewer.corpus.plain();
  const std::string show = request.text("show");
  std::vector<bool> selected(corpus.documents.size(), true);
  if (show == "done" || show == "open") selected = viewer.labelling.done_by(request.text("annotator"));
  if (show == "open") selected.flip();
  if (show.starts_with('=')) {
    viewer.labelling.with_labels([&](const std::vector<std::string>& labels) {
      for (std::size_t i = 0; i < labels.size(); ++i) selected[i] = labels[i] == std::string_view(show).substr(1);
    });
  }
  const Range range = range_of(request.text("range"), selected.size());
  const std::string wanted = to_nfc(request.text("containing"));
  for (std::size_t i = 0; i < selected.size(); ++i) {
    if (!range.contains(i) || (!wanted.empty() && corpus.documents[i].text.find(wanted) == std::string::npos))
      selected[i] = false;
  }
  return selected;
}

void add_text_calls(LocalServer& server, Viewer viewer) {
  server.on_get("text", [viewer](const Request& request) { return show_text(viewer, request); });
  server.on_get("find", [viewer](const Request& request) { return find_text(viewer, request); });
  server.on_get("suffixes", suffix_tree);
}

}  // namespace wortkern
