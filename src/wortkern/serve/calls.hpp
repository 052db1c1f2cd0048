#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "wortkern/formats/json_text.hpp"
#include "wortkern/serve/adviser.hpp"
#include "wortkern/serve/growing_corpus.hpp"
#include "wortkern/serve/local_server.hpp"
#include "wortkern/serve/viewer.hpp"

// What the page can ask. web/page/api.js describes the replies. Texts and sentences count from 0.
namespace wortkern {

using Json = nlohmann::json;

inline Reply json_reply(const Json& json, int status = 200) {
  return {json_on_one_line(json), "application/json", status};
}

struct Viewer {
  const ViewerOptions& options;
  GrowingCorpus& corpus;
  Labelling& labelling;
  Adviser& adviser;
};

void add_text_calls(LocalServer& server, Viewer viewer);
void add_label_calls(LocalServer& server, Viewer viewer);
void add_search_calls(LocalServer& server, Viewer viewer);
void add_map_calls(LocalServer& server, Viewer viewer);
/// Throws InputError if the study cannot be read.
void add_study_calls(LocalServer& server, Viewer viewer);

/// What an annotator may know of a text's labels: others' and the model's only after giving one.
Json labels_json(Viewer viewer, std::size_t document, const std::string& annotator);

/// By document, whether it passes the request's `range`, `show` and `containing`.
std::vector<bool> selection(Viewer viewer, const Request& request);

}  // namespace wortkern
