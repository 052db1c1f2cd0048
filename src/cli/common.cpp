#include "cli/common.hpp"

#include <fmt/core.h>

#include <cctype>

#include "wortkern/base/error.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/corpus/language.hpp"

namespace wortkern {

void add_read_options(Arguments& arguments, ReadOptions& options) {
  arguments.heading("Input");
  arguments.option("--text", "COLUMN", options.text_column, "The column of texts (default: text)");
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
  arguments.option("--sheet", "NAME", options.sheet, "The sheet of a workbook");
  arguments.option("--from", "FORMAT", options.format, "Default: by the extension");
  arguments.option("--encoding", "NAME", options.encoding, "Such as windows-1252 (default: UTF-8)");
}

void add_model_options(Arguments& arguments, std::string& language, std::string& model_file) {
  arguments.repeatable(
      "--lang", "CODE", [&](const std::string& code) { language = parse_language(code); },
      "The language, such as de (default: guessed)");
  arguments.option("--model", "FILE", model_file, "An annotation model in place of the built-in one");
}

void split_sentences_with(const ModelChoice& model, ReadOptions& options) {
  options.split_sentences = [model](Corpus& corpus) {
    std::vector<std::string> told_later;
    choose_model(model, corpus, told_later).tokenizer.tokenize(corpus);
  };
}

void add_matching_options(Arguments& arguments, Matching& matching) {
  arguments.heading("Matching");
  add_model_options(arguments, matching.language, matching.model);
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

void print_note(const std::string& note) { fmt::print(stderr, "note: {}\n", note); }

Corpus read_aloud(const std::string& path, const ReadOptions& options) {
  Corpus corpus = read_corpus(path, options);
  for (const std::string& note : corpus.notes) print_note(fmt::format("{}: {}", path, note));
  return corpus;
}

void protect_inputs(const std::filesystem::path& output, const std::vector<std::string>& inputs) {
  for (const std::string& input : inputs) {
    if (std::error_code ignored; std::filesystem::equivalent(output, input, ignored)) {
      throw UsageError(fmt::format("writing to {} would change the input; choose another -o", output.string()));
    }
  }
}

}  // namespace wortkern
