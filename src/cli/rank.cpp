#include <algorithm>

#include "cli/common.hpp"
#include "cli/output_choice.hpp"
#include "cli/space_arguments.hpp"
#include "cli/verbs.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/explore/reports.hpp"

namespace wortkern {

void rank_verb(Arguments& arguments) {
  std::string path;
  std::string examples_path;
  std::string ids;
  std::string method = "manifold";
  std::size_t top = SIZE_MAX;
  RankOptions options;
  OutputChoice output;
  SpaceArguments input;
  arguments.positional("CORPUS", path, "The texts to rank", Arguments::Need::kOptional);
  arguments.positional("EXAMPLES", examples_path, "Texts like those that you are looking for",
                       Arguments::Need::kOptional);
  output.add_options(arguments);
  arguments.option("--ids", "A,B", ids, "Take these texts of the corpus as the examples");
  arguments.option("--method", "NAME", method, "manifold (default), or closeness to the examples alone");
  arguments.number("--spread", options.spread, 0, 0.999, "How far closeness is passed on (default 0.5)");
  arguments.number("--damping", options.damping, 0, 100, "As for cluster");
  arguments.count("--top,--limit", top, 1, "The most texts to list");
  input.parse(arguments, output.path, {&path, &examples_path});
  const std::string format = output.format(arguments);
  if (method != "manifold" && method != "closeness")
    throw UsageError("--method takes manifold or closeness, not '" + method + "'");
  options.manifold = method == "manifold";
  if (ids.empty() == examples_path.empty())
    throw UsageError("name either a file of EXAMPLES after the CORPUS, or their --ids");
  if (!ids.empty() && input.sample > 0) throw UsageError("--sample could leave out the --ids; name a file of EXAMPLES");

  Corpus corpus = input.read(path);
  std::vector<std::uint32_t> examples;
  if (!examples_path.empty()) {
    input.reading.where.clear();
    input.reading.labels.clear();
    const TwoSides sides = join_corpora(corpus, read_aloud(examples_path, input.reading));
    for (std::uint32_t i = 0; i < sides.of_document.size(); ++i) {
      if (sides.of_document[i] == 1) examples.push_back(i);
    }
  }
  const KernelSpace space = input.open(corpus);
  if (!ids.empty()) {
    for (const std::string& id : split_list(ids, true)) examples.push_back(find_document(corpus, id));
  }
  std::vector<Ranked> ranking = rank_documents(corpus, space, examples, options);
  if (!ranking.empty() && ranking.front().score == 0)
    print_note("No text has anything in common with the examples, so the order means nothing.");
  ranking.resize(std::min(ranking.size(), top));
  output.write(ranking_table(corpus, ranking), format);
}

}  // namespace wortkern
