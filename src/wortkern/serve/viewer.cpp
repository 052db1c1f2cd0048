#include "wortkern/serve/viewer.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <csignal>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/serve/calls.hpp"

namespace wortkern {
namespace {

std::string saving_problem(const std::filesystem::path& store) {
  const std::filesystem::path folder = std::filesystem::absolute(store).parent_path();
  if (access(folder.c_str(), W_OK) == 0 && (access(store.c_str(), W_OK) == 0 || errno == ENOENT)) return "";
  return fmt::format(
      "Labels cannot be saved in {}: {}. To label, start again with --labels FILE in a folder that can be written.",
      store.string(), system_error_text());
}

}  // namespace

std::filesystem::path store_beside(const std::filesystem::path& corpus) {
  // Inside a folder of texts, it would be read as one.
  const bool is_folder = std::filesystem::is_directory(corpus);
  return (is_folder ? std::filesystem::canonical(corpus) : corpus).string() + ".labels.sqlite";
}

void run_viewer(Corpus corpus, const ViewerOptions& options) {
  if (corpus.documents.empty()) throw InputError(corpus.source, 0, "there are no texts");
  std::signal(SIGXFSZ, SIG_IGN);  // so that a file past its quota is an error on the page, like a full disk
  LocalServer server(options.port);
  GrowingCorpus texts(std::move(corpus), options.model);
  Labelling labelling(texts.plain(), options.store, options.classes);
  Adviser adviser(texts.plain(), labelling, options.seed);
  const Viewer viewer{options, texts, labelling, adviser};
  for (const auto add : {add_text_calls, add_label_calls, add_search_calls, add_map_calls, add_study_calls})
    add(server, viewer);

  std::vector<std::string> warnings;
  if (const std::string problem = saving_problem(options.store); !problem.empty()) warnings.push_back(problem);
  if (const std::size_t strays = labelling.store().strays(); strays > 0) {
    warnings.push_back(fmt::format("The store has labels for {} whose wording is not in the corpus now. They are kept.",
                                   counted(strays, "text")));
  }
  const Json about{{"source", texts.plain().source},
                   {"texts", texts.size()},
                   {"store", options.store.string()},
                   {"annotator", options.annotator},
                   {"warnings", warnings}};
  server.on_get("about", [&](const Request&) { return json_reply(about); });
  for (const std::string& note : texts.plain().notes) options.on_note(note);
  for (const std::string& warning : warnings) options.on_note(warning);
  options.on_ready(server.address());
  if (options.open_browser) server.open_in_browser();
  server.run();
}

}  // namespace wortkern
