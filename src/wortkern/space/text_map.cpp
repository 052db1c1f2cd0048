#include "wortkern/space/text_map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "wortkern/base/random.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/corpus/excerpt.hpp"
#include "wortkern/corpus/merge.hpp"
#include "wortkern/draw/page.hpp"
#include "wortkern/draw/scatter_plot.hpp"

namespace wortkern {
namespace {

/// In a random order, so that no class covers another.
std::vector<std::size_t> draw_dots(std::size_t count, const MapStyle& style) {
  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  Random(style.seed).shuffle(order);
  order.resize(std::min(count, style.most_dots));
  return order;
}

ScatterPlot::Dot make_dot(const Vectors& coordinates, std::size_t i, const Document& document,
                          const std::string& label) {
  return {{coordinates[0][i], coordinates.rows() > 1 ? coordinates[1][i] : 0},
          label,
          fmt::format("{}{}{}{}", document.id, label.empty() ? "" : " (" + label + ")",
                      document.text.empty() ? "" : ": ", excerpt(document.text, 200)),
          i};
}

ScatterPlot empty_plot(const Projection& projection) {
  const auto title = [&](std::size_t axis) {
    return axis < projection.explained.size()
               ? fmt::format("axis {}: {} of the variance", axis + 1, percent(projection.explained[axis]))
               : "";
  };
  return {.description = "A map of the texts", .x_title = title(0), .y_title = title(1)};
}

}  // namespace

TextMap::TextMap(const KernelSpace& space, std::size_t axes) : projection(*space.kernel, axes) {
  if (space.fresh_times) fresh = projection.place(*space.kernel, space.fresh_times);
}

std::string map_svg(const TextMap& map, const Corpus& corpus, const Corpus* fresh, const MapStyle& style) {
  ScatterPlot plot = empty_plot(map.projection);
  for (const std::size_t i : draw_dots(corpus.documents.size(), style))
    plot.dots.push_back(make_dot(map.projection.coordinates, i, corpus.documents[i], corpus.documents[i].label));
  for (const std::size_t i : draw_dots(map.fresh.columns(), style)) {
    plot.dots.emplace_back(make_dot(map.fresh, i, fresh->documents[i], fresh->documents[i].label)).ringed = true;
    plot.ring_title = "new text";
  }
  return to_svg(plot);
}

std::string map_caption(std::size_t texts, std::size_t dots) {
  return fmt::format(
      "Each dot is a text{}; point at one to read it. The axes are the two directions in which the texts differ most "
      "(kernel PCA), found without the labels. Classes that overlap here may still be apart in other directions.",
      dots < texts ? fmt::format(", in a sample of {} of the {}", with_commas(dots), with_commas(texts)) : "");
}

std::string map_html(const TextMap& map, const Corpus& corpus, const Corpus* fresh, const KernelSpace& space,
                     const MapStyle& style) {
  Page page("A map of " + corpus.source,
            fmt::format("{} · {}", counted(corpus.documents.size(), "text"), space.options.name()));
  page.figure(map_svg(map, corpus, fresh, style), map_caption(corpus.documents.size(), style.most_dots), "map");
  if (!space.notes.empty()) page.list(space.notes);
  return page.html();
}

std::string sample_map_svg(const Corpus& corpus, Layer layer, const Matching& matching, const MapStyle& style) {
  const std::vector<std::size_t> picks = draw_dots(corpus.documents.size(), style);
  Corpus sample = copy_documents(corpus, picks);
  SpaceOptions options{.matching = matching};
  choose_kernel({.layer = std::string(layer_name(layer))}, options);
  const Projection projection(*make_space(sample, nullptr, options).kernel, 2);
  ScatterPlot plot = empty_plot(projection);
  for (std::size_t i = 0; i < picks.size(); ++i) {
    const Document& document = sample.documents[i];
    plot.dots.push_back(
        make_dot(projection.coordinates, i, document, style.labels.empty() ? document.label : style.labels[picks[i]]));
    plot.dots.back().key = picks[i];
  }
  return to_svg(plot);
}

}  // namespace wortkern
