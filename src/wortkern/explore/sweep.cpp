#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "wortkern/base/error.hpp"
#include "wortkern/base/progress.hpp"
#include "wortkern/corpus/classes.hpp"
#include "wortkern/explore/clustering.hpp"

namespace wortkern {
namespace {

std::vector<std::string> kernels_for(Layer layer, const Matching& matching) {
  const bool has_characters = layer == Layer::kChars || matching.spell_out;
  if (is_tree_layer(layer) && !has_characters)
    return {"subtree:0.4", "subset-tree:0.4", "partial-tree:0.4,0.4", "bounded:4 --counts log --idf"};
  std::vector<std::string> kernels;
  for (const char* weighting : {"", " --counts log --idf"}) {
    for (const int length : has_characters ? std::vector{2, 3, 4, 5, 6, 8, 10} : std::vector{1, 2, 3})
      kernels.push_back(fmt::format("spectrum:{}{}", length, weighting));
    for (const int length : has_characters ? std::vector{4, 6, 10} : std::vector{2, 3})
      kernels.push_back(fmt::format("bounded:{}{}", length, weighting));
    for (const char* name : {"exponential:1.5", "constant"}) kernels.push_back(std::string(name) + weighting);
  }
  return kernels;
}

std::vector<SpaceOptions> settings_for(const SpaceOptions& base, std::optional<Layer> named) {
  if (!base.gram.empty()) return {base};
  std::vector<SpaceOptions> settings;
  if (!base.columns.empty()) {
    for (const char* name : {"linear", "polynomial:2", "polynomial:3", "gaussian", "laplacian"})
      settings.emplace_back(base).vector_kernel = parse_vector_kernel(name);
    return settings;
  }
  for (const Layer layer : named ? std::vector{*named} : std::vector{Layer::kChars, Layer::kTokens}) {
    for (const std::string& kernel : kernels_for(layer, base.matching)) {
      settings.emplace_back(base).layer = layer;
      settings.back().kernel = parse_kernel(kernel);
    }
  }
  return settings;
}

}  // namespace

std::vector<SweepRow> sweep_clusterings(Corpus& corpus, const SpaceOptions& base, std::optional<Layer> layer,
                                        ClusterOptions options, std::vector<std::string>& notes) {
  using Clock = std::chrono::steady_clock;
  auto lap = [last = Clock::now()]() mutable {
    const Clock::time_point start = std::exchange(last, Clock::now());
    return std::chrono::duration<double>(last - start).count();
  };
  const std::vector<SpaceOptions> settings = settings_for(base, layer);
  if (Classes classes; options.k == 0) {
    classes.number(corpus);
    const std::size_t count = classes.names().size() - std::ranges::count(classes.names(), "");
    if (count > 1) options.k = count;
  }
  Progress progress("sweep", settings.size());
  std::vector<SweepRow> rows;
  for (const SpaceOptions& setting : settings) {
    lap();
    const KernelSpace space = make_space(corpus, nullptr, setting);
    if (rows.empty()) notes = space.notes;
    const double kernel_seconds = lap();
    for (const ClusterMethod method : {ClusterMethod::kKMeans, ClusterMethod::kSpectral}) {
      options.method = method;
      try {
        const SpaceOptions fitting = with_fitting_width(corpus, setting, options);
        std::optional<KernelSpace> own;
        if (fitting.vector_kernel.parameter != setting.vector_kernel.parameter)
          own = make_space(corpus, nullptr, fitting);
        const Clustering clustering = cluster_documents(corpus, own ? *own : space, options);
        options.k = clustering.clusters.size();
        rows.push_back({(own ? *own : space).options, method, clustering.agreement, kernel_seconds, lap()});
      } catch (const InputError& error) {
        if (rows.empty() && &setting == &settings.back()) throw;
        notes.push_back(
            fmt::format("Left out {} with {}: {}.", method_name(method), space.options.name(), error.what()));
      }
    }
    progress.advance();
  }
  return rows;
}

}  // namespace wortkern
