#include "wortkern/study/grid.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <initializer_list>

#include "wortkern/base/error.hpp"
#include "wortkern/base/suggestion.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/classify/setting.hpp"

namespace wortkern {
namespace {

KernelFamily family(const std::string& name, std::initializer_list<const char*> parameters) {
  KernelFamily result{name};
  for (const char* parameter : parameters) result.kernels.push_back(parse_kernel(name + parameter));
  return result;
}

KernelFamily tf_idf(std::initializer_list<std::size_t> lengths) {
  KernelFamily result{"tf-idf"};
  for (const std::size_t length : lengths) {
    result.kernels.push_back({.kind = KernelKind::kBounded, .length = length, .counts = Counts::kLog, .idf = true});
  }
  return result;
}

std::vector<KernelFamily> all_families(bool letters) {
  return {
      family("bag", {""}),
      letters ? family("spectrum", {":2", ":3", ":4", ":5", ":6"}) : family("spectrum", {":2", ":3"}),
      letters ? family("bounded", {":3", ":4", ":5", ":6", ":8"}) : family("bounded", {":2", ":3", ":4"}),
      letters ? family("exponential", {":1.2", ":1.5", ":2"}) : family("exponential", {":1.5", ":2", ":4"}),
      family("constant", {""}),
      family("length", {""}),
      letters ? tf_idf({3, 4, 5, 6}) : tf_idf({1, 2, 3}),
      {std::string(kContrast)},
      family("subtree", {":0.4", ":1"}),
      family("subset-tree", {":0.1", ":0.4"}),
      family("partial-tree", {":0.4,0.4", ":0.8,0.4"}),
      letters ? family("subsequence", {":3,0.5", ":4,0.5"}) : family("subsequence", {":2,0.5", ":3,0.5"}),
  };
}

KernelFamily named_family(const std::vector<KernelFamily>& all, const std::string& text) {
  if (const auto known = std::ranges::find(all, text, &KernelFamily::name); known != all.end()) return *known;
  const std::string name = text.substr(0, text.find_first_of(": "));
  if (name != text) {
    const Kernel kernel = parse_kernel(text);
    return {kernel.idf ? "tf-idf" : name, {kernel}};
  }
  std::vector<std::string> names;
  for (const KernelFamily& each : all) names.push_back(each.name);
  throw UsageError(fmt::format("unknown kernel family '{}'{}; there are {}, or name one kernel, as in spectrum:4", text,
                               suggestion(text, names), listed(names)));
}

}  // namespace

std::vector<KernelFamily> kernel_families(Layer layer, const Matching& matching,
                                          const std::vector<std::string>& wanted) {
  const bool has_trees = is_tree_layer(layer) && !matching.spell_out;
  const std::vector<KernelFamily> all = all_families(layer == Layer::kChars || matching.spell_out);
  std::vector<KernelFamily> families;
  const auto add = [&](const KernelFamily& more) {
    if (more.needs_trees() && !has_trees) return;
    auto target = std::ranges::find(families, more.name, &KernelFamily::name);
    if (target == families.end()) target = families.insert(target, {more.name});
    for (const Kernel& kernel : more.kernels) {
      if (std::ranges::count(target->kernels, kernel) == 0) target->kernels.push_back(kernel);
    }
  };
  for (const std::string& text : wanted) add(named_family(all, text));
  for (const KernelFamily& each : all) {
    // Subsequences cost the square of a text's length, so they are tried only on request.
    if (wanted.empty() && each.name != "subsequence") add(each);
  }
  return families;
}

}  // namespace wortkern
