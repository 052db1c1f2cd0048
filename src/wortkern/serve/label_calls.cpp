#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <memory>
#include <sstream>

#include "wortkern/base/error.hpp"
#include "wortkern/base/temporary_file.hpp"
#include "wortkern/formats/write_corpus.hpp"
#include "wortkern/serve/calls.hpp"

namespace wortkern {
namespace {

Json overview_json(Viewer viewer, const Request& request) {
  const Labelling::Overview overview = viewer.labelling.overview();
  const std::vector<bool> done = viewer.labelling.done_by(request.text("annotator"));
  Json json{{"classes", overview.classes},
            {"done", std::count(done.begin(), done.end(), true)},
            {"annotators", Json::array()},
            {"pairs", Json::array()}};
  for (const auto& [name, texts] : overview.done) json["annotators"].push_back({{"name", name}, {"texts", texts}});
  for (const auto& [first, second, agreement] : overview.pairs) {
    json["pairs"].push_back({{"first", first},
                             {"second", second},
                             {"texts", agreement.items},
                             {"share", agreement.share},
                             {"kappa", agreement.kappa}});
  }
  return json;
}

Reply change_label(Viewer viewer, const Request& request) {
  const std::size_t number = request.number("text", viewer.corpus.size());
  const std::string annotator = request.text("annotator");
  const auto newer = viewer.labelling.change(number, annotator, request.text("label"), request.text("seen"));
  const Json labels = labels_json(viewer, number, annotator);
  if (!newer) viewer.adviser.note_change();
  return json_reply({{"saved", !newer}, {"labels", labels}, {"overview", overview_json(viewer, request)}});
}

/// Of the selected texts that the annotator has neither labelled nor `skipped`, the most uncertain or doubtful one.
Reply next_in_queue(Viewer viewer, const Request& request) {
  const std::shared_ptr<const Advice> advice = viewer.adviser.latest();
  if (!advice || advice->texts.empty())
    return json_reply({{"text", nullptr}, {"state", advice ? "too few labels" : "learning"}});
  std::vector<bool> open = selection(viewer, request);
  const std::vector<bool> done = viewer.labelling.done_by(request.text("annotator"));
  for (const Json& skipped : Json::parse("[" + request.text("skipped") + "]")) open.at(skipped) = false;
  const bool by_doubt = request.text("order") == "doubtful";
  std::optional<std::pair<std::pair<bool, float>, std::size_t>> best;
  for (std::size_t i = 0; i < open.size(); ++i) {
    const Advice::Text& text = advice->texts[i];
    // One's own labels can be the doubtful ones.
    if (!open[i] || (by_doubt ? text.doubt < 0 : done[i])) continue;
    const std::pair rank{by_doubt ? std::pair{bool{done[i]}, -text.doubt} : std::pair{text.is_labelled, text.margin},
                         i};
    if (!best || rank < *best) best = rank;
  }
  return json_reply({{"text", best ? Json(best->second) : Json()}, {"state", "ready"}});
}

Reply export_corpus(Viewer viewer, const Request& request) {
  const std::string format(output_format("", request.text("format")));
  Corpus corpus = viewer.corpus.plain();
  if (format == "conllu" || format == "tcf") viewer.corpus.annotate(corpus);
  viewer.labelling.apply_to(corpus, request.text("by"));
  const TemporaryFile file;
  for (const std::string& loss : write_corpus(corpus, file.path(), format)) viewer.options.on_note(loss);
  std::ostringstream bytes;
  bytes << std::ifstream(file.path(), std::ios::binary).rdbuf();
  return {std::move(bytes).str(), "application/octet-stream"};
}

}  // namespace

Json labels_json(Viewer viewer, std::size_t document, const std::string& annotator) {
  const std::string own = viewer.labelling.label_by(document, annotator);
  Json json{{"own", own}, {"all", Json::array()}, {"guess", nullptr}};
  if (own.empty()) return json;
  for (const auto& [name, label] : viewer.labelling.opinions(document))
    json["all"].push_back({{"name", name}, {"label", label}});
  if (const auto advice = viewer.adviser.latest(); advice && !advice->texts.empty()) {
    const Advice::Text& text = advice->texts[document];
    json["guess"] = {{"label", advice->classes[text.guess]}, {"probability", text.certainty}};
  }
  return json;
}

void add_label_calls(LocalServer& server, Viewer viewer) {
  server.on_get("overview", [viewer](const Request& request) { return json_reply(overview_json(viewer, request)); });
  server.on_get("queue", [viewer](const Request& request) { return next_in_queue(viewer, request); });
  server.on_get("export", [viewer](const Request& request) { return export_corpus(viewer, request); });
  server.on_post("label", [viewer](const Request& request) { return change_label(viewer, request); });
  server.on_post("class", [viewer](const Request& request) {
    viewer.labelling.add_class(request.text("name"));
    return json_reply(overview_json(viewer, request));
  });
}

}  // namespace wortkern
