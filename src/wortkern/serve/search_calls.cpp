#include "wortkern/kernels/layer_labels.hpp"
#include "wortkern/serve/calls.hpp"

namespace wortkern {
namespace {

constexpr std::size_t kLinesAtOnce = 50;

/// A string needs no annotation, so the plain texts stand in where there is none yet.
std::vector<SearchPart> fill_gaps(const std::vector<SearchPart>& ready, const Corpus& plain) {
  std::vector<SearchPart> parts;
  std::size_t next = 0;
  for (const SearchPart& part : ready) {
    if (next < part.first_number) parts.push_back({&plain, {next, part.first_number}, next});
    next = parts.emplace_back(part).first_number + part.documents.size();
  }
  parts.push_back({&plain, {next, plain.documents.size()}, next});
  return parts;
}

Reply search(Viewer viewer, const Request& request) {
  const std::string layer = request.text("layer");
  const SearchPattern pattern =
      parse_search(request.text("pattern"), {layer.empty() ? std::nullopt : std::optional(parse_layer(layer)),
                                             request.flag("any_case"), viewer.corpus.language()});
  const Corpus& plain = viewer.corpus.plain();
  // The first texts may well have no entity or features, and a fragment needs only one kind of tree.
  for (const Layer needed : pattern.layers) {
    const bool is_sure =
        needed != Layer::kEntities && needed != Layer::kMorph && !(layer.empty() && is_tree_layer(needed));
    if (is_sure) require_layer(needed, viewer.corpus.annotated(0).corpus);
  }
  std::vector<SearchPart> parts = viewer.corpus.ready_parts();
  if (pattern.layers.empty()) parts = fill_gaps(parts, plain);
  const std::size_t first = request.number("from", SIZE_MAX / 2);
  const Concordance concordance =
      make_concordance(pattern, parts, plain.documents.size(), {first, first + kLinesAtOnce});

  std::size_t searched = 0;
  for (const SearchPart& part : parts) searched += part.documents.size();
  Json json{{"hits", concordance.hits}, {"searched", searched}, {"classes", Json::array()}, {"lines", Json::array()}};
  viewer.labelling.with_labels([&](const std::vector<std::string>& labels) {
    for (const auto& [label, own] :
         hits_by_class(concordance, [&](std::size_t i) -> const std::string& { return labels[i]; })) {
      json["classes"].push_back(
          {{"label", label}, {"hits", own.hits}, {"withHit", own.texts_with_hit}, {"texts", own.texts}});
    }
    for (const auto& [hit, left, match, right] : concordance.lines) {
      json["lines"].push_back({{"text", hit.document},
                               {"sentence", hit.sentence},
                               {"marks", hit.tokens},
                               {"inPhrases", hit.in_phrases},
                               {"label", labels[hit.document]},
                               {"left", left},
                               {"match", match},
                               {"right", right}});
    }
  });
  return json_reply(json);
}

}  // namespace

void add_search_calls(LocalServer& server, Viewer viewer) {
  server.on_get("search", [viewer](const Request& request) { return search(viewer, request); });
}

}  // namespace wortkern
