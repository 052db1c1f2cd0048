#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <optional>

#include "cli/common.hpp"
#include "cli/embedding.hpp"
#include "cli/output_choice.hpp"
#include "cli/protection.hpp"
#include "cli/verbs.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/base/numbers.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/corpus/classes.hpp"
#include "wortkern/formats/json_text.hpp"
#include "wortkern/kernels/gram_tiles.hpp"
#include "wortkern/kernels/layer_annotation.hpp"
#include "wortkern/kernels/shared_substrings.hpp"
#include "wortkern/kernels/write_gram.hpp"

namespace wortkern {
namespace {

std::string pair_json(const SharedSubstrings& shared) {
  nlohmann::ordered_json json{
      {"value", shared.value}, {"shared", shared.count}, {"substrings", nlohmann::json::array()}};
  for (const SharedSubstring& row : shared.largest) {
    json["substrings"].push_back({{"substring", row.text},
                                  {"length", row.length},
                                  {"first", row.first_count},
                                  {"second", row.second_count},
                                  {"weight", row.weight},
                                  {"contribution", row.contribution}});
  }
  return json_text(json);
}

ResultTable pair_table(const SharedSubstrings& shared) {
  ResultTable table{
      {{"substring"}, {"length", true}, {"first", true}, {"second", true}, {"weight", true}, {"contribution", true}}};
  double shown = 0;
  for (const SharedSubstring& row : shared.largest) {
    table.rows.push_back({row.text, fmt::to_string(row.length), fmt::to_string(row.first_count),
                          fmt::to_string(row.second_count), fmt::to_string(row.weight),
                          fmt::to_string(row.contribution)});
    shown += row.contribution;
  }
  print_note(
      fmt::format("The kernel value is {:.6g}, from {}.", shared.value, counted(shared.count, "shared substring")));
  if (shared.largest.size() < shared.count) {
    print_note(fmt::format("Those listed make up {} of it; --top lists more.", percent(shown / shared.value)));
  }
  return table;
}

/// LIBSVM wants numbers for labels. The columns' corpus is the training data, so its classes come first.
std::vector<std::string> libsvm_labels(const Corpus& rows, const Corpus& columns) {
  Classes classes;
  classes.number(columns);
  const auto numbers = classes.number(rows);
  const auto& names = classes.names();
  const bool numeric = std::ranges::all_of(names, [](const std::string& name) {
    return name.empty() || parse_number(std::string_view(name).substr(name.starts_with('+') ? 1 : 0));
  });
  std::vector<std::string> codes;
  std::vector<std::string> legend;
  for (const std::string& name : names) {
    codes.push_back(name.empty() ? "0" : (numeric ? name : std::to_string(legend.size() + 1)));
    if (!name.empty()) legend.push_back(fmt::format("{} for {}", codes.back(), name));
  }
  if (!numeric) print_note(fmt::format("The labels are written as {}.", listed(legend, legend.size())));
  std::vector<std::string> labels;
  for (const std::uint32_t number : numbers) labels.push_back(codes[number]);
  return labels;
}

void note_featureless(const Corpus& corpus, const std::vector<bool>& featureless, std::size_t first) {
  std::vector<std::size_t> documents;
  for (std::size_t i = 0; i < corpus.documents.size(); ++i) {
    if (featureless[first + i]) documents.push_back(i);
  }
  if (!documents.empty()) print_note(featureless_note(corpus, documents));
}

struct KernelOptions {
  std::string corpus;
  std::string other;
  OutputChoice output{matrix_format_names()};
  std::string layer = "chars";
  KernelChoice kernel{"bounded:6"};
  bool raw = false;
  std::size_t memory = memory_limit() / 2;
  std::vector<std::string> pair;
  std::size_t top = 1000;
  Matching matching;
  ReadOptions reading{.lean = true};
};

void add_kernel_options(Arguments& arguments, KernelOptions& options) {
  arguments.positional("CORPUS", options.corpus, "The texts of the rows");
  arguments.positional("OTHER", options.other, "The texts of the columns, if they differ", Arguments::Need::kOptional);
  options.output.add_options(arguments);
  add_layer_option(arguments, options.layer, "Such as chars (default), tokens, pos or tree");
  options.kernel.add_options(arguments, "Such as bounded:6 (default) or subset-tree:0.4");
  arguments.flag("--no-normalize", options.raw, "Do not divide by the texts' norms");
  add_memory_option(arguments, options.memory, "half of all");
  arguments.repeatable(
      "--pair", "ID ID", [&](const std::string& id) { options.pair.push_back(id); },
      "List what these two texts share instead", 2);
  arguments.count("--top,--limit", options.top, 1, "The most substrings to list (default 1000)");
  add_matching_options(arguments, options.matching);
  add_read_options(arguments, options.reading);
}

}  // namespace

void kernel_verb(Arguments& arguments) {
  KernelOptions options;
  add_kernel_options(arguments, options);
  arguments.parse();
  const Layer layer = parse_layer(options.layer);
  const Kernel kernel = options.kernel.parse();
  options.matching.encoding = options.reading.encoding;
  if (options.pair.size() > 2) throw UsageError("--pair takes two IDs");
  if (!options.pair.empty()) options.output.formats = table_format_names();
  const std::string format = options.output.format(arguments);
  protect_inputs(arguments, options.output.path, {options.corpus, options.other, kernel.file});

  const ModelChoice model{options.matching.language, options.matching.model};
  split_sentences_with(model, options.reading);
  Corpus rows = read_aloud(options.corpus, options.reading);
  auto other = options.other.empty() ? std::nullopt : std::optional(read_aloud(options.other, options.reading));
  Corpus& columns = other ? *other : rows;
  for (const Corpus* corpus : {&rows, &columns}) {
    if (corpus->documents.empty()) throw InputError(corpus->source, 0, "there are no texts");
  }
  const auto corpora = other ? std::vector{&columns, &rows} : std::vector{&rows};
  std::vector<std::string> notes;
  options.matching.language = prepare_layer(corpora, layer, options.matching, notes);
  std::ranges::for_each(notes, print_note);
  if (Embedding* embedding = Embedding::current()) {
    if (!options.pair.empty()) throw UsageError("--pair needs the program");
    embedding->tiles =
        std::make_shared<GramTiles>(std::move(columns), other ? std::optional(std::move(rows)) : std::nullopt, layer,
                                    kernel, options.matching, !options.raw);
    return;
  }
  LayerKernels kernels({corpora.begin(), corpora.end()}, layer, options.matching);
  // It is an upper bound, and usual texts take more than half of it.
  if (const std::size_t least = kernels.working_bytes() / 2; least > memory_limit()) {
    throw InputError(options.corpus, 0,
                     fmt::format("the index takes over {} of memory, and there are {}; take a part with --where",
                                 bytes_text(least), bytes_text(memory_limit())));
  }
  kernels.prepare(kernel);
  GramRequest request = GramRequest::square({0, columns.documents.size()});
  if (other) request.rows = {request.columns.end, request.columns.end + rows.documents.size()};
  request.normalize = !options.raw;

  if (!options.pair.empty()) {
    const std::size_t row = request.rows.begin + find_document(rows, options.pair[0]);
    const std::size_t column = find_document(columns, options.pair[1]);
    request.rows = {row, row + 1};
    request.columns = {column, column + 1};
    const SharedSubstrings shared = shared_substrings(kernels, kernel, request, options.top);
    return format == "json" ? options.output.write(pair_json(shared))
                            : options.output.write(pair_table(shared), format);
  }
  if (kernels.working_bytes() > options.memory) {
    print_note(
        fmt::format("The index alone may take {}, which is more than --memory.", bytes_text(kernels.working_bytes())));
  }
  MatrixWriter writer(
      options.output.path, matrix_format(format),
      format == "libsvm" ? libsvm_labels(rows, columns) : std::vector<std::string>(rows.documents.size()),
      columns.documents.size());
  const std::vector<bool> featureless = write_gram(kernels, kernel, request, options.memory, writer);
  note_featureless(rows, featureless, request.rows.begin);
  if (other) note_featureless(columns, featureless, 0);
  options.output.print_summary();
}

}  // namespace wortkern
