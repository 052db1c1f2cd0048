#include <memory>
#include <mutex>

#include "wortkern/base/error.hpp"
#include "wortkern/classify/explanation.hpp"
#include "wortkern/formats/text_file.hpp"
#include "wortkern/serve/calls.hpp"

namespace wortkern {
namespace {

Json read_study(const std::filesystem::path& folder) {
  const std::filesystem::path path = folder / "results.json";
  const Json results = Json::parse(read_text(path), nullptr, false);
  if (!results.contains("patterns") || !results.contains("finding"))
    throw InputError(path.string(), 0, "this is no result of wortkern study");
  return {{"finding", results["finding"]},
          {"patterns", results["patterns"]},
          {"explains", std::filesystem::exists(folder / "best.model")}};
}

/// It is loaded when it is first needed, and then learns the words of each text, so one thread at a time has it.
struct SharedClassifier {
  std::mutex mutex;
  std::optional<Classifier> classifier;
};

Reply explain_text(Viewer viewer, SharedClassifier& shared, const Request& request) {
  Corpus corpus = viewer.corpus.copy_of(request.number("text", viewer.corpus.size()));
  const std::lock_guard lock(shared.mutex);
  if (!shared.classifier) shared.classifier = Classifier::load(viewer.options.study / "best.model");
  Classifier& classifier = *shared.classifier;
  const EncodedTexts texts = classifier.encode(corpus);
  const Scores scores = classifier.scorer->score(texts);
  const Explanation explanation = explain(classifier, corpus, texts, scores, {.nearest = 0}).front();
  Json json{{"label", classifier.labels[scores.winner(0)]},
            {"score", scores.of(0, scores.winner(0))},
            {"bias", explanation.bias},
            {"pieces", Json::array()}};
  for (const auto& [bytes, share] : explanation.pieces) {
    json["pieces"].push_back({{"text", corpus.documents[0].text.substr(bytes.begin, bytes.size())}, {"share", share}});
  }
  return json_reply(json);
}

}  // namespace

void add_study_calls(LocalServer& server, Viewer viewer) {
  const Reply study = json_reply(viewer.options.study.empty() ? Json() : read_study(viewer.options.study));
  server.on_get("study", [study](const Request&) { return study; });
  if (viewer.options.study.empty()) return;
  server.on_get("explain", [viewer, shared = std::make_shared<SharedClassifier>()](const Request& request) {
    return explain_text(viewer, *shared, request);
  });
}

}  // namespace wortkern
