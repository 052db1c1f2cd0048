#include "cli/space_arguments.hpp"

#include <algorithm>

#include "cli/common.hpp"
#include "cli/embedding.hpp"
#include "cli/protection.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/classify/labelled_texts.hpp"

namespace wortkern {

void add_source_options(Arguments& arguments, SpaceOptions& options) {
  arguments.input("--gram", "FILE", options.gram, "A ready kernel matrix (.npy, .tsv, .csv) in place of the texts");
  arguments.repeatable(
      "--columns", "A,B", [&](const std::string& list) { options.columns = split_list(list, true); },
      "Compare these columns of numbers, or all");
  arguments.flag_off("--no-scale", options.scale, "Do not standardize the columns");
}

void SpaceArguments::parse(Arguments& arguments, const std::string& output,
                           const std::vector<const std::string*>& inputs) {
  arguments.heading("Kernel");
  add_layer_option(arguments, names.layer, "Such as chars, pos or tree (default: tokens in any case)");
  add_kernel_option(arguments, names.kernel, "Such as spectrum:6 or gaussian (default: by the layer)");
  arguments.option("--counts", "HOW", names.counts, "raw, log or presence");
  arguments.flag("--idf", names.idf, "Weigh substrings by their rarity");
  add_source_options(arguments, options);
  add_size_options(arguments, sample, options.memory);
  add_matching_options(arguments, options.matching);
  add_read_options(arguments, reading);
  arguments.parse();
  choose_kernel(names, options);
  if (sample > 0 && !options.gram.empty()) throw UsageError("--sample goes with texts or columns, not with --gram");
  seed = arguments.seed();
  options.matching.encoding = reading.encoding;
  adapt_reading(options, reading);
  split_sentences_with({options.matching.language, options.matching.model}, reading);
  protect_inputs(arguments, output, {options.kernel.file});
  for (const std::string* input : inputs) protect_inputs(arguments, output, {*input});
}

Corpus SpaceArguments::read(const std::string& path) const {
  if (path.empty() && options.gram.empty()) throw UsageError("name a CORPUS, or a matrix with --gram");
  if (path.empty()) return {};
  Corpus corpus = read_aloud(path, reading);
  const std::size_t notes_shown = corpus.notes.size();
  take_sample(corpus, sample, seed);
  if (corpus.notes.size() > notes_shown) print_note(path + ": " + corpus.notes.back());
  return corpus;
}

KernelSpace SpaceArguments::open(Corpus& corpus, Corpus* fresh) const {
  Embedding* embedding = Embedding::current();
  const bool has_matrix = embedding != nullptr && embedding->gram;
  if (has_matrix && fresh != nullptr) throw UsageError("--new goes with a matrix in a file");
  KernelSpace space =
      has_matrix ? make_space(corpus, std::move(*embedding->gram), options) : make_space(corpus, fresh, options);
  std::ranges::for_each(space.notes, print_note);
  return space;
}

}  // namespace wortkern
