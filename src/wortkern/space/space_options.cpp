#include "wortkern/space/space_options.hpp"

#include <fmt/format.h>

#include "wortkern/base/error.hpp"

namespace wortkern {
namespace {

/// Without labels to lean on, frequent substrings would drown the rest, so counts are damped and weighed by rarity.
Kernel usual_kernel(Layer layer, const Matching& matching) {
  const auto weighed = [](const char* name) {
    Kernel kernel = parse_kernel(name);
    kernel.counts = Counts::kLog;
    kernel.idf = true;
    return kernel;
  };
  if (layer == Layer::kChars || matching.spell_out) return weighed("spectrum:6");
  if (is_tree_layer(layer)) return parse_kernel("subset-tree:0.4");
  return weighed(layer <= Layer::kLemmas ? "bag" : "bounded:3");
}

}  // namespace

std::string SpaceOptions::name() const {
  if (!gram.empty()) return "--gram " + gram;
  if (!columns.empty()) {
    return fmt::format("--columns {} --kernel {}{}", fmt::join(columns, ","), to_string(vector_kernel),
                       scale ? "" : " --no-scale");
  }
  return fmt::format("--layer {} --kernel {}{}{}{}", layer_name(layer), to_string(kernel),
                     matching.fold_case ? " --fold-case" : "", matching.no_punctuation ? " --no-punctuation" : "",
                     matching.spell_out ? " --unit char" : "");
}

void choose_kernel(const KernelNames& names, SpaceOptions& options) {
  const bool is_about_texts = !names.layer.empty() || !names.counts.empty() || names.idf;
  if (!options.gram.empty()) {
    if (is_about_texts || !names.kernel.empty() || !options.columns.empty())
      throw UsageError("--gram is a ready kernel, so it goes without --layer, --kernel and --columns");
    return;
  }
  if (!options.columns.empty() || names_vector_kernel(names.kernel)) {
    if (!names.kernel.empty()) options.vector_kernel = parse_vector_kernel(names.kernel);
    if (is_about_texts) throw UsageError("--layer, --counts and --idf go with texts, not with columns of numbers");
    if (options.columns.empty())
      throw UsageError(names.kernel + " compares numbers; name their --columns, or say --columns all");
    return;
  }
  if (!names.layer.empty()) options.layer = parse_layer(names.layer);
  options.kernel = names.kernel.empty() ? usual_kernel(options.layer, options.matching) : parse_kernel(names.kernel);
  if (names.layer.empty() && !names.kernel.empty())
    options.layer = is_tree_kernel(options.kernel.kind) ? Layer::kTree : Layer::kChars;
  if (names.layer.empty() && names.kernel.empty()) options.matching.fold_case = true;
  if (!names.counts.empty()) options.kernel.counts = parse_counts(names.counts);
  options.kernel.idf = options.kernel.idf || names.idf;
}

}  // namespace wortkern
