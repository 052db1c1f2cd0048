#pragma once

#include <string>
#include <vector>

#include "cli/arguments.hpp"
#include "wortkern/formats/read_corpus.hpp"
#include "wortkern/space/kernel_space.hpp"

namespace wortkern {

/// Declares --gram, --columns and --no-scale.
void add_source_options(Arguments& arguments, SpaceOptions& options);

/// The options of the verbs that work with any kernel.
struct SpaceArguments {
  KernelNames names;
  SpaceOptions options;
  ReadOptions reading{.lean = true};
  std::size_t sample = 0;
  std::uint64_t seed = 1;

  /// Declares them, reads the command line, and refuses an `output` that is an input.
  void parse(Arguments& arguments, const std::string& output, const std::vector<const std::string*>& inputs);
  /// Under --gram the path may be empty, and so is the corpus then. Applies --sample.
  Corpus read(const std::string& path) const;
  /// Prints its notes.
  KernelSpace open(Corpus& corpus, Corpus* fresh = nullptr) const;
};

}  // namespace wortkern
