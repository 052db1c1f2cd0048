#include "wortkern/draw/sentence_drawings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "wortkern/base/file_error.hpp"
#include "wortkern/base/output_file.hpp"
#include "wortkern/base/threads.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/corpus/sentence.hpp"
#include "wortkern/draw/page.hpp"
#include "wortkern/draw/text_fit.hpp"

namespace wortkern {
namespace {

using Sentences = std::span<const NumberedSentence>;

std::string text_of(const Corpus& corpus, const NumberedSentence& entry) {
  return sentence_text(corpus.annotation, *entry.sentence, entry.document->text);
}

/// "(3) s17, news"
std::string heading_of(const NumberedSentence& entry) {
  std::string heading = fmt::format("({})", entry.number);
  const bool has_id = entry.id != std::to_string(entry.number);
  if (has_id) heading += ' ' + entry.id;
  if (!entry.document->label.empty()) heading += (has_id ? ", " : " ") + entry.document->label;
  return heading;
}

std::string svg_of(const Corpus& corpus, const NumberedSentence& entry, const DrawingStyle& style) {
  const Drawing drawing = draw_sentence(corpus.annotation, *entry.sentence, style);
  return drawing.svg.finish(drawing.width, drawing.height, text_of(corpus, entry));
}

void write_text(const Corpus& corpus, Sentences sentences, const DrawingStyle& style, OutputFile& file) {
  for (const NumberedSentence& entry : sentences) {
    Shown shown = style.shown;
    shown.id |= style.kind == TreeKind::kPhrases && branches_cross(corpus.annotation.phrases_of(*entry.sentence));
    const LabelledTree tree = style.kind == TreeKind::kPhrases
                                  ? label_phrases(corpus.annotation, *entry.sentence, shown, false)
                                  : label_dependencies(corpus.annotation, *entry.sentence, shown);
    file.write(fmt::format("{}{}: {}\n{}", &entry == sentences.data() ? "" : "\n", printable(heading_of(entry)),
                           printable(text_of(corpus, entry)), to_text(tree)));
  }
}

/// The trees one below the other, each under its heading.
void write_sheet(const Corpus& corpus, Sentences sentences, const DrawingStyle& style, OutputFile& file) {
  constexpr TextStyle kHeading{.size = 12, .colour = kFaintInk, .anchor = Anchor::kStart};
  constexpr double kHeadingRoom = 30;
  std::vector<Drawing> drawings(sentences.size());
  parallel_for(sentences.size(), [&](std::size_t i) {
    Drawing& drawing = drawings[i] = draw_sentence(corpus.annotation, *sentences[i].sentence, style);
    const std::string heading = heading_of(sentences[i]);
    drawing.svg.text({kMargin, -4}, heading, kHeading);
    drawing.width = std::max(drawing.width, text_width(heading, kHeading.size) + 2 * kMargin);
    drawing.height += kHeadingRoom;
  });
  double height = 0;
  for (const Drawing& drawing : drawings) height += drawing.height;
  file.write(Svg::start_tag(std::ranges::max_element(drawings, {}, &Drawing::width)->width, height,
                            counted(sentences.size(), "tree")));
  double top = kHeadingRoom;
  for (const Drawing& drawing : drawings) {
    file.write(drawing.svg.moved_to({0, top}));
    top += drawing.height;
  }
  file.write("</svg>\n");
}

void write_page(const Corpus& corpus, Sentences sentences, const DrawingStyle& style, OutputFile& file) {
  constexpr std::size_t kAtOnce = 256;
  const auto [start, end] =
      Page(std::filesystem::path(corpus.source).filename().string(), counted(sentences.size(), "tree")).html_around();
  file.write(start);
  for (std::size_t first = 0; first < sentences.size(); first += kAtOnce) {
    std::vector<std::string> figures(std::min(kAtOnce, sentences.size() - first));
    parallel_for(figures.size(), [&](std::size_t i) {
      const NumberedSentence& own = sentences[first + i];
      figures[i] = Page::wide_figure(svg_of(corpus, own, style), heading_of(own), text_of(corpus, own));
    });
    for (const std::string& figure : figures) file.write(figure);
  }
  file.write(end);
}

/// The number keeps names apart and in order, whatever is left of the ID.
std::string file_name(const NumberedSentence& entry, std::size_t digits) {
  constexpr std::size_t kLongestId = 60;
  std::string id = entry.id == std::to_string(entry.number) ? "" : '-' + entry.id.substr(0, kLongestId);
  std::ranges::replace_if(
      id, [](unsigned char byte) { return std::isalnum(byte) == 0 && byte != '-'; }, '_');
  return fmt::format("{:0{}}{}.svg", entry.number, digits, id);
}

void write_folder(const Corpus& corpus, Sentences sentences, const DrawingStyle& style,
                  const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) throw FileError(folder.string(), "cannot make this folder", error);
  const std::size_t digits = std::to_string(corpus.annotation.sentences.size()).size();
  parallel_for(sentences.size(), [&](std::size_t i) {
    write_file(folder / file_name(sentences[i], digits), svg_of(corpus, sentences[i], style) + '\n');
  });
}

}  // namespace

std::vector<NumberedSentence> number_sentences(const Corpus& corpus) {
  std::vector<NumberedSentence> numbered;
  for (const Document& document : corpus.documents) {
    for (const Sentence& sentence : corpus.sentences_of(document)) {
      const std::string_view id = corpus.annotation.symbols[sentence.id];
      numbered.push_back({numbered.size() + 1, id.empty() ? document.id : std::string(id), &document, &sentence});
    }
  }
  return numbered;
}

bool has_tree(const Annotation& annotation, const Sentence& sentence, TreeKind kind) {
  if (kind == TreeKind::kPhrases) return !sentence.phrases.empty();
  return std::ranges::any_of(annotation.tokens_of(sentence), [](const Token& token) { return token.head != kNoHead; });
}

Drawing draw_sentence(const Annotation& annotation, const Sentence& sentence, const DrawingStyle& style) {
  const bool of_phrases = style.kind == TreeKind::kPhrases;
  const bool in_a_row = of_phrases && (style.words_in_a_row || branches_cross(annotation.phrases_of(sentence)));
  const bool bent = style.bent.value_or(in_a_row);
  // Labelled edges make the levels tall, so there a word stands right below its tag.
  const bool has_functions = style.shown.relation && std::ranges::any_of(annotation.phrases_of(sentence),
                                                                         [](const Phrase& p) { return p.edge != 0; });
  const LabelledTree tree = of_phrases ? label_phrases(annotation, sentence, style.shown, !in_a_row && !has_functions)
                                       : label_dependencies(annotation, sentence, style.shown);
  return style.kind == TreeKind::kArcs ? draw_arcs(tree, bent) : draw_tree(tree, {style.left_to_right, bent, in_a_row});
}

void write_drawings(const Corpus& corpus, Sentences sentences, const DrawingStyle& style, DrawingFormat format,
                    const std::filesystem::path& path) {
  if (format == DrawingFormat::kFolder) return write_folder(corpus, sentences, style, path);
  OutputFile file(path);
  if (format == DrawingFormat::kText) {
    write_text(corpus, sentences, style, file);
  } else if (format == DrawingFormat::kHtml) {
    write_page(corpus, sentences, style, file);
  } else if (sentences.size() == 1) {
    file.write(svg_of(corpus, sentences[0], style) + '\n');
  } else {
    write_sheet(corpus, sentences, style, file);
  }
  file.commit();
}

}  // namespace wortkern
