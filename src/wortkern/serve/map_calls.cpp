#include "wortkern/serve/calls.hpp"
#include "wortkern/space/text_map.hpp"

namespace wortkern {

void add_map_calls(LocalServer& server, Viewer viewer) {
  server.on_get("map", [viewer](const Request& request) {
    constexpr std::size_t kMostDots = 3000;
    std::vector<std::string> labels;
    // Other annotators' labels would sway this one.
    for (const Document& document : viewer.corpus.plain().documents) {
      const std::string own = viewer.labelling.label_by(labels.size(), request.text("annotator"));
      labels.push_back(own.empty() ? document.label : own);
    }
    const Matching matching{
        .fold_case = true, .language = viewer.corpus.language(), .model = viewer.options.model.file};
    const MapStyle style{kMostDots, labels, viewer.options.seed};
    return json_reply(
        {{"svg", sample_map_svg(viewer.corpus.plain(), parse_layer(request.text("layer")), matching, style)},
         {"caption", map_caption(labels.size(), kMostDots)}});
  });
}

}  // namespace wortkern
