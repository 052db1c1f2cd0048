#include <algorithm>

#include "cli/common.hpp"
#include "cli/output_choice.hpp"
#include "cli/space_arguments.hpp"
#include "cli/verbs.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/explore/reports.hpp"
#include "wortkern/explore/telling_patterns.hpp"

namespace wortkern {

void cluster_verb(Arguments& arguments) {
  std::string path;
  std::string method;
  bool sweeps = false;
  bool finds_patterns = true;
  ClusterOptions options;
  OutputChoice output;
  SpaceArguments input;
  arguments.positional("CORPUS", path, "The texts; labels, if any, score the clusters", Arguments::Need::kOptional);
  output.add_options(arguments);
  arguments.count("-k", options.k, 1, "The number of clusters (default: suggested)");
  arguments.option("--method", "NAME", method, "kmeans (default) or spectral");
  arguments.count("--restarts", options.kmeans.restarts, 1, "Keep the best of so many runs (default 10)");
  arguments.number("--damping", options.damping, 0, 100,
                   "For spectral: against tiny clusters (default: 1 for texts, else 0)");
  arguments.flag("--sweep", sweeps, "Instead, a table of kernels and methods with agreement and time");
  arguments.flag_off("--no-patterns", finds_patterns, "Do not look for each cluster's patterns");
  input.parse(arguments, output.path, {&path});
  const std::string format = output.format(arguments);
  if (!method.empty()) options.method = parse_cluster_method(method);
  if (sweeps && (!method.empty() || !input.names.kernel.empty() || !input.names.counts.empty() || input.names.idf))
    throw UsageError("--sweep tries the methods and kernels itself; leave out --method, --kernel, --counts and --idf");
  options.kmeans.seed = arguments.seed();

  Corpus corpus = input.read(path);
  std::vector<std::string> notes;
  if (sweeps) {
    const auto layer = input.names.layer.empty() ? std::nullopt : std::optional(input.options.layer);
    if (!layer && input.options.reads_texts()) print_note("These kernels ignore letter case, as with --fold-case.");
    output.write(sweep_table(sweep_clusterings(corpus, input.options, layer, options, notes)), format);
    std::ranges::for_each(notes, print_note);
    return;
  }
  input.options = with_fitting_width(corpus, input.options, options);
  const KernelSpace space = input.open(corpus);
  Clustering clustering = cluster_documents(corpus, space, options);
  if (finds_patterns)
    clustering.patterns = telling_patterns(corpus, clustering.of_document, space.options, arguments.seed(), notes);
  std::ranges::for_each(notes, print_note);
  if (format == "json") return output.write(cluster_json(corpus, space, clustering, true));
  output.write(
      cluster_table(corpus, clustering), format,
      arguments.json() ? cluster_json(corpus, space, clustering, false) : cluster_summary(corpus, space, clustering));
}

}  // namespace wortkern
