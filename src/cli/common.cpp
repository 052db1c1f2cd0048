#include "cli/common.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <set>
#include <utility>

#include "cli/embedding.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/base/numbers.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/corpus/language.hpp"

namespace wortkern {
namespace {

std::vector<double> parse_costs(const std::string& list) {
  std::set<double> costs;
  for (const std::string& item : split_list(list, true)) {
    const double cost = parse_number(item).value_or(0);
    if (cost <= 0 || cost > 1e4) {
      throw UsageError(fmt::format("--costs takes numbers above 0 and up to 10000, as in 0.1,1,10, not '{}'", item));
    }
    costs.insert(cost);
  }
  return {costs.begin(), costs.end()};
}

/// For a verb that takes one of what `study` takes a list of, under the same two names.
void add_single_option(Arguments& arguments, const std::string& name, const std::string& placeholder,
                       std::string& value, const std::string& help) {
  const auto read = [&value, name, is_given = false](const std::string& text) mutable {
    if (std::exchange(is_given, true) || (!text.starts_with("dictionary:") && split_list(text).size() > 1))
      throw UsageError(fmt::format("this verb takes one {} at a time; wortkern study compares several", name));
    value = text;
  };
  arguments.repeatable(fmt::format("--{0},--{0}s", name), placeholder, read, help);
}

}  // namespace

void add_layer_option(Arguments& arguments, std::string& layer, const std::string& help) {
  add_single_option(arguments, "layer", "LAYER", layer, help);
}

void add_kernel_option(Arguments& arguments, std::string& kernel, const std::string& help) {
  add_single_option(arguments, "kernel", "NAME", kernel, help);
}

void add_encoding_option(Arguments& arguments, std::string& encoding) {
  arguments.option("--encoding", "NAME", encoding, "Such as windows-1252 (default: UTF-8)");
}

void add_text_option(Arguments& arguments, std::string& column) {
  arguments.option("--text", "COLUMN", column, "The column of texts (default: text)");
}

void add_file_options(Arguments& arguments, ReadOptions& options) {
  arguments.heading("Input");
  arguments.option("--sheet", "NAME", options.sheet, "The sheet of a workbook");
  arguments.option("--from", "FORMAT", options.format, "Default: by the extension");
  add_encoding_option(arguments, options.encoding);
}

void add_read_options(Arguments& arguments, ReadOptions& options) {
  arguments.heading("Input");
  add_text_option(arguments, options.text_column);
  arguments.option("--label", "COLUMN", options.label_column, "The column of labels (default: label)");
  arguments.option("--group", "COLUMN", options.group_column, "Texts that belong together, by author or source");
  arguments.repeatable(
      "--where", "COLUMN=A,B", [&](const std::string& condition) { options.where.push_back(condition); },
      "Only these rows; != excludes");
  const auto read_rows = [&](const std::string& rows) {
    if (rows != "sentence" && rows != "document") {
      throw UsageError(fmt::format("--rows takes sentence or document, not '{}'", rows));
    }
    options.rows = rows == "sentence" ? Rows::kSentence : Rows::kDocument;
  };
  arguments.repeatable("--rows", "UNIT", read_rows, "What counts as one text: sentence or document");
  arguments.input("--labels", "STORE", options.labels, "Labels that were given in wortkern view");
  arguments.option("--annotator", "NAME", options.annotator, "Whose labels (default: those of the majority)");
  add_file_options(arguments, options);
}

void add_model_options(Arguments& arguments, std::string& language, std::string& model_file) {
  arguments.repeatable(
      "--lang", "CODE", [&](const std::string& code) { language = parse_language(code); },
      "The language, such as de (default: guessed)");
  arguments.input("--model", "FILE", model_file, "An annotation model in place of the built-in one");
}

void split_sentences_with(const ModelChoice& model, ReadOptions& options) {
  options.split_sentences = [model](Corpus& corpus) {
    std::vector<std::string> told_later;
    choose_model(model, corpus, told_later).tokenizer.tokenize(corpus);
  };
}

void add_wordnet_option(Arguments& arguments, std::string& path) {
  arguments.input("--wordnet", "FILE", path, "For senses: a WN-LMF file (default: English WordNet)");
}

void add_matching_options(Arguments& arguments, Matching& matching) {
  arguments.heading("Matching");
  add_model_options(arguments, matching.language, matching.model);
  add_wordnet_option(arguments, matching.wordnet);
  arguments.flag("--fold-case", matching.fold_case, "Ignore letter case");
  arguments.flag("--no-punctuation", matching.no_punctuation, "Ignore punctuation");
  arguments.option("--remove", "CHARS", matching.remove, "Ignore these characters");
  const auto read_unit = [&](const std::string& unit) {
    if (unit != "char" && unit != "symbol")
      throw UsageError(fmt::format("--unit takes char or symbol, not '{}'", unit));
    matching.spell_out = unit == "char";
  };
  arguments.repeatable("--unit", "char", read_unit, "Spell any layer out in characters");
}

void add_memory_option(Arguments& arguments, std::size_t& memory, const std::string& usual_share) {
  arguments.bytes("--memory", memory, "The most to use, such as 4G (default: " + usual_share + ")");
}

void add_size_options(Arguments& arguments, std::size_t& sample, std::size_t& memory) {
  arguments.count("--sample", sample, 4, "Use only so many rows, drawn at random");
  add_memory_option(arguments, memory, "3/4 of all");
}

void add_learning_options(Arguments& arguments, LearningOptions& options) {
  arguments.repeatable(
      "--costs", "A,B", [&](const std::string& list) { options.costs = parse_costs(list); },
      "The SVM's values of C to choose from");
  arguments.option("--class-weights", "W", options.class_weights, "balanced, or a list such as spam=3");
  add_size_options(arguments, options.sample, options.memory);
  add_matching_options(arguments, options.matching);
}

void KernelChoice::add_options(Arguments& arguments, const std::string& help) {
  add_kernel_option(arguments, name, help);
  arguments.option("--counts", "HOW", counts, "raw (default), log or presence");
  arguments.flag("--idf", idf, "Weigh substrings by their rarity");
}

Kernel KernelChoice::parse() const {
  if (name.empty()) throw UsageError("--counts and --idf go with --kernel, as in --kernel bounded:5");
  Kernel kernel = parse_kernel(name);
  if (!counts.empty()) kernel.counts = parse_counts(counts);
  kernel.idf = kernel.idf || idf;
  return kernel;
}

std::vector<std::string> split_list(const std::string& list, bool of_numbers) {
  std::vector<std::string> items(1);
  for (std::size_t i = 0; i < list.size(); ++i) {
    const bool before_number = std::isdigit(static_cast<unsigned char>(list[i + 1])) != 0 || list[i + 1] == '.';
    if (list[i] == ',' && (of_numbers || !before_number)) {
      items.emplace_back();
    } else {
      items.back() += list[i];
    }
  }
  for (std::string& item : items) item = std::string(trim(item));
  return items;
}

void print_note(const std::string& note) {
  if (Embedding* embedding = Embedding::current()) return embedding->notes.push_back(note);
  fmt::print(stderr, "note: {}\n", note);
}

void print_notes(const std::string& source, const std::vector<std::string>& notes) {
  for (const std::string& note : notes) print_note(fmt::format("{}: {}", source, note));
}

bool is_in_memory(const std::string& path) {
  return Embedding::current() != nullptr && Embedding::current()->corpora.contains(path);
}

Corpus read_input(const std::string& path, const ReadOptions& options) {
  return is_in_memory(path) ? Embedding::current()->corpora.at(path)(options) : read_corpus(path, options);
}

Corpus read_aloud(const std::string& path, const ReadOptions& options) {
  Corpus corpus = read_input(path, options);
  print_notes(path, corpus.notes);
  return corpus;
}

std::size_t find_document(const Corpus& corpus, const std::string& id) {
  const auto document = std::ranges::find(corpus.documents, id, &Document::id);
  if (std::ranges::count(corpus.documents, id, &Document::id) > 1) {
    throw InputError(corpus.source, 0, fmt::format("several texts have the ID '{}'; give them different ones", id));
  }
  if (document != corpus.documents.end()) return document - corpus.documents.begin();
  throw InputError(corpus.source, 0,
                   fmt::format("no text has the ID '{}'; the first has '{}'", id, corpus.documents.front().id));
}

}  // namespace wortkern
