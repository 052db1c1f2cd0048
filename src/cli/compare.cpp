#include <algorithm>

#include "cli/common.hpp"
#include "cli/output_choice.hpp"
#include "cli/space_arguments.hpp"
#include "cli/verbs.hpp"
#include "wortkern/explore/reports.hpp"

namespace wortkern {

void compare_verb(Arguments& arguments) {
  std::string first;
  std::string second;
  std::size_t permutations = 999;
  bool is_unpaired = false;
  OutputChoice output{{"txt", "json"}};
  SpaceArguments input;
  arguments.positional("A", first, "A corpus");
  arguments.positional("B", second, "Another; without it, the two labels of A are compared",
                       Arguments::Need::kOptional);
  output.add_options(arguments);
  arguments.count("--permutations", permutations, 1, "More allow a smaller p (default 999)");
  arguments.flag("--unpaired", is_unpaired, "Groups of one name on both sides are not the same");
  input.parse(arguments, output.path, {&first, &second});
  const std::string format = output.format(arguments);

  input.reading.labelled = second.empty() && input.options.gram.empty();
  input.reading.grouped = true;
  Corpus corpus = input.read(first);
  const TwoSides sides = second.empty() ? split_by_label(corpus) : join_corpora(corpus, input.read(second));
  if (is_unpaired) separate_groups(corpus, sides);
  const KernelSpace space = input.open(corpus);
  const CorpusComparison comparison = compare_sides(corpus, space, sides, permutations, arguments.seed());
  std::ranges::for_each(comparison.notes, print_note);
  output.write((format == "json" ? comparison_json : comparison_summary)(space, comparison));
}

}  // namespace wortkern
