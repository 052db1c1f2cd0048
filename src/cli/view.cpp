#include <fmt/core.h>

#include <cstdlib>
#include <utility>

#include "cli/common.hpp"
#include "cli/verbs.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/base/output_file.hpp"
#include "wortkern/serve/viewer.hpp"

namespace wortkern {

void view_verb(Arguments& arguments) {
  std::string path;
  std::string study;
  bool no_browser = false;
  ViewerOptions options{.on_note = print_note};
  ReadOptions reading;
  arguments.positional("CORPUS", path, "Plain or annotated texts");
  arguments.repeatable(
      "--classes", "A,B", [&](const std::string& list) { options.classes = split_list(list, true); },
      "The labels to give (default: those in use; the page can add more)");
  arguments.option("--study", "DIR", study, "Show the patterns and scores of this study");
  arguments.count("--port", options.port, 0, "Default: any that is free");
  arguments.flag("--no-browser", no_browser, "Only print the address");
  add_model_options(arguments, options.model.language, options.model.file);
  add_read_options(arguments, reading);
  arguments.parse();
  if (path == "-" && reading.labels.empty())
    throw UsageError("for standard input, name the file for the labels with --labels");
  options.store =
      reading.labels.empty() ? store_beside(path) : std::filesystem::path(std::exchange(reading.labels, ""));
  if (std::error_code ignored; std::filesystem::equivalent(options.store, path, ignored)) {
    throw UsageError("--labels names the corpus itself; the labels go into a file of their own");
  }
  const char* user = std::getenv("USER");
  options.annotator = !reading.annotator.empty() ? reading.annotator : (user != nullptr && *user != 0 ? user : "me");
  options.study = study;
  options.open_browser = !no_browser;
  options.seed = arguments.seed();
  options.on_ready = [&](const std::string& address) {
    write_file("-", arguments.json() ? fmt::format("{{\"address\": \"{}\"}}\n", address) : address + '\n');
    print_note(fmt::format("Labels are saved in {}. Ctrl-C stops the viewer.", options.store.string()));
  };
  split_sentences_with(options.model, reading);
  run_viewer(read_corpus(path, reading), options);
}

}  // namespace wortkern
