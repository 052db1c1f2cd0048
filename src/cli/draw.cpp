#include <fmt/core.h>

#include <algorithm>
#include <initializer_list>
#include <utility>

#include "cli/common.hpp"
#include "cli/output_choice.hpp"
#include "cli/protection.hpp"
#include "cli/verbs.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/base/numbers.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/draw/sentence_drawings.hpp"

namespace wortkern {
namespace {

template <class Value>
Value choose(std::string_view option, std::string_view given,
             std::initializer_list<std::pair<const char*, Value>> choices) {
  std::string names;
  for (const auto& choice : choices) {
    if (loose_key(given) == choice.first) return choice.second;
    (names += names.empty() ? "" : (&choice + 1 == choices.end() ? " or " : ", ")) += choice.first;
  }
  throw UsageError(fmt::format("{} takes {}, not '{}'", option, names, given));
}

Shown parse_shown(const std::string& list) {
  Shown shown{.tag = false, .token = false, .relation = false};
  for (const std::string& item : split_list(list)) {
    shown.*choose<bool Shown::*>("--show", item,
                                 {{"id", &Shown::id},
                                  {"tag", &Shown::tag},
                                  {"upos", &Shown::upos},
                                  {"token", &Shown::token},
                                  {"lemma", &Shown::lemma},
                                  {"relation", &Shown::relation}}) = true;
  }
  return shown;
}

using NamedFormat = std::pair<const char*, DrawingFormat>;
const std::initializer_list<NamedFormat> kFormats{{"svg", DrawingFormat::kSvg},
                                                  {"html", DrawingFormat::kHtml},
                                                  {"text", DrawingFormat::kText},
                                                  {"folder", DrawingFormat::kFolder}};

DrawingFormat drawing_format(const std::filesystem::path& output, const std::string& name) {
  using enum DrawingFormat;
  if (!name.empty()) {
    const auto format = choose("--to", name == "txt" ? "text" : name, kFormats);
    if (format == kFolder && output == "-") throw UsageError("name the folder with -o");
    return format;
  }
  if (output == "-") return kText;
  if (!output.has_extension() || std::filesystem::is_directory(output)) return kFolder;
  return choose<DrawingFormat>("-o", output.extension().string(), {{".svg", kSvg}, {".html", kHtml}, {".txt", kText}});
}

struct DrawOptions {
  std::string corpus;
  std::string output = "-";
  std::string format;
  std::optional<TreeKind> kind;
  DrawingStyle style;
  std::vector<std::pair<std::size_t, std::size_t>> ranges;
  std::vector<std::string> ids;
  ReadOptions reading{.lean = true};
};

void add_ranges(const std::string& list, DrawOptions& options) {
  for (const std::string& item : split_list(list, true)) {
    const std::size_t dash = item.find('-');
    const auto first = parse_count(trim(item.substr(0, dash)));
    const auto last = dash == std::string::npos ? first : parse_count(trim(item.substr(dash + 1)));
    if (!first || !last || *first == 0 || *last < *first) {
      throw UsageError(fmt::format("--sentences takes numbers from 1, as in 1,4-6, not '{}'; --id takes an ID", item));
    }
    options.ranges.emplace_back(*first, *last);
  }
}

void add_draw_options(Arguments& arguments, DrawOptions& options) {
  using Word = const std::string&;
  using enum TreeKind;
  DrawingStyle& style = options.style;
  arguments.positional("CORPUS", options.corpus, "Texts with dependency or phrase trees");
  arguments.option("-o,--output", "FILE", options.output, ".svg, .html, or a folder of SVGs (default: print text)");
  arguments.option("--to", "FORMAT", options.format, "svg, html, folder or text (default: by the extension)");
  arguments.repeatable(
      "--sentences", "1,4-6", [&](Word list) { add_ranges(list, options); }, "Only these, by number");
  arguments.repeatable(
      "--id", "ID", [&](Word id) { options.ids.push_back(id); }, "Only this sentence or text; may be repeated");
  arguments.heading("Picture");
  arguments.repeatable(
      "--tree", "KIND",
      [&](Word word) {
        options.kind =
            choose<TreeKind>("--tree", word, {{"dependencies", kDependencies}, {"arcs", kArcs}, {"phrases", kPhrases}});
      },
      "dependencies, arcs or phrases (default: what there is)");
  arguments.repeatable(
      "--show", "A,B", [&](Word list) { style.shown = parse_shown(list); },
      "Of id, tag, upos, token, lemma, relation (default: token,tag,relation)");
  arguments.repeatable(
      "--direction", "WAY",
      [&](Word word) {
        style.left_to_right = choose<bool>("--direction", word, {{"down", false}, {"right", true}});
      },
      "down (default) or right");
  arguments.repeatable(
      "--edges", "SHAPE",
      [&](Word word) {
        style.bent = choose<bool>("--edges", word, {{"straight", false}, {"bent", true}});
      },
      "straight or bent");
  arguments.flag("--align-words", style.words_in_a_row, "Put the words of a phrase tree in one row");
  add_read_options(arguments, options.reading);
}

std::vector<NumberedSentence> select_sentences(std::vector<NumberedSentence> all, const DrawOptions& options) {
  if (options.ranges.empty() && options.ids.empty()) return all;
  std::vector<NumberedSentence> selected;
  for (const auto& [first, last] : options.ranges) {
    if (first > all.size())
      throw InputError(options.corpus, 0,
                       fmt::format("has {}, so none is number {}", counted(all.size(), "sentence"), first));
    for (std::size_t i = first - 1; i < std::min(last, all.size()); ++i) selected.push_back(all[i]);
  }
  for (const std::string& id : options.ids) {
    const std::size_t before = selected.size();
    std::ranges::copy_if(all, std::back_inserter(selected),
                         [&](const NumberedSentence& s) { return s.id == id || s.document->id == id; });
    if (selected.size() == before)
      throw InputError(options.corpus, 0,
                       fmt::format("no sentence has the ID '{}'; the first has '{}'", id, all[0].id));
  }
  return selected;
}

TreeKind tree_kind(const Corpus& corpus, const DrawOptions& options) {
  const auto has = [&](TreeKind kind) {
    return std::ranges::any_of(corpus.documents, [&](const Document& document) {
      return std::ranges::any_of(corpus.sentences_of(document),
                                 [&](const Sentence& s) { return has_tree(corpus.annotation, s, kind); });
    });
  };
  const bool prefers_phrases = options.style.words_in_a_row || !has(TreeKind::kDependencies);
  const TreeKind usual = prefers_phrases && has(TreeKind::kPhrases) ? TreeKind::kPhrases : TreeKind::kDependencies;
  if (!has(usual)) {
    throw InputError(
        corpus.source, 0,
        "has no trees to draw; give a parsed corpus, such as CoNLL-U with heads, TCF, TIGER-XML or bracketed trees");
  }
  if (options.kind && !has(*options.kind)) {
    throw InputError(
        corpus.source, 0,
        fmt::format("has only {} trees; leave out --tree", usual == TreeKind::kPhrases ? "phrase" : "dependency"));
  }
  return options.kind.value_or(usual);
}

}  // namespace

void draw_verb(Arguments& arguments) {
  DrawOptions options;
  add_draw_options(arguments, options);
  arguments.parse();
  keep_json_apart(arguments, options.output);
  const DrawingFormat format = drawing_format(options.output, options.format);
  if (options.kind == TreeKind::kArcs && (options.style.left_to_right || format == DrawingFormat::kText)) {
    throw UsageError("arcs stand over the sentence in a picture; give -o FILE.svg, and leave out --direction");
  }
  protect_inputs(arguments, options.output, {options.corpus});

  const Corpus corpus = read_aloud(options.corpus, options.reading);
  options.style.kind = tree_kind(corpus, options);
  if (options.style.words_in_a_row && options.style.kind != TreeKind::kPhrases) {
    throw UsageError("--align-words is for phrase trees; --tree arcs puts the words of a dependency tree in a row");
  }
  std::vector<NumberedSentence> sentences = select_sentences(number_sentences(corpus), options);
  const std::size_t treeless = std::erase_if(sentences, [&](const NumberedSentence& entry) {
    return !has_tree(corpus.annotation, *entry.sentence, options.style.kind);
  });
  if (sentences.empty()) throw InputError(corpus.source, 0, "none of the chosen sentences has a tree; choose others");
  std::vector<std::string> notes = corpus.notes;
  if (treeless > 0)
    print_note(notes.emplace_back(fmt::format("Left out {} without a tree.", counted(treeless, "sentence"))));
  write_drawings(corpus, sentences, options.style, format, options.output);
  print_written(arguments, options.output, std::ranges::find(kFormats, format, &NamedFormat::second)->first, notes);
}

}  // namespace wortkern
