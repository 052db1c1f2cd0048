#include <optional>

#include "cli/common.hpp"
#include "cli/embedding.hpp"
#include "cli/output_choice.hpp"
#include "cli/space_arguments.hpp"
#include "cli/verbs.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/explore/reports.hpp"

namespace wortkern {

void project_verb(Arguments& arguments) {
  constexpr std::size_t kMostAxes = 500;
  std::string path;
  std::string fresh_path;
  std::size_t axes = 2;
  MapStyle style;
  OutputChoice output;
  output.formats.insert(output.formats.end(), {"svg", "html"});
  SpaceArguments input;
  arguments.positional("CORPUS", path, "The texts; labels, if any, colour the map", Arguments::Need::kOptional);
  output.add_options(arguments);
  arguments.count("--axes", axes, 1, "How many coordinates (default 2)");
  arguments.input("--new", "CORPUS", fresh_path, "Place these texts too; under --gram, their rows of the kernel");
  arguments.count("--dots", style.most_dots, 1, "The most texts to draw (default 10000)");
  input.parse(arguments, output.path, {&path});
  const std::string format = output.format(arguments);
  if (axes > kMostAxes) throw UsageError("--axes may be at most " + std::to_string(kMostAxes));
  style.seed = arguments.seed();

  Corpus corpus = input.read(path);
  std::optional<Corpus> held;
  if (!fresh_path.empty())
    held = input.options.gram.empty() ? read_aloud(fresh_path, input.reading) : Corpus{.source = fresh_path};
  Corpus* fresh = held ? &*held : nullptr;
  const KernelSpace space = input.open(corpus, fresh);
  const TextMap map(space, axes);
  if (format == "json") return output.write(map_json(space, map, map_table(corpus, fresh, map)));
  const std::string summary = arguments.json() ? map_json(space, map, {}) : map_summary(space, map);
  if (Embedding* embedding = Embedding::current()) embedding->texts["svg"] = map_svg(map, corpus, fresh, style);
  if (format == "html") return output.write(map_html(map, corpus, fresh, space, style), summary);
  if (format != "svg") return output.write(map_table(corpus, fresh, map), format, summary);
  if (corpus.documents.size() > style.most_dots) print_note("The map shows a sample of the texts; --dots draws more.");
  output.write(map_svg(map, corpus, fresh, style) + '\n', summary);
}

}  // namespace wortkern
