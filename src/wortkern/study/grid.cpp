#include "wortkern/study/grid.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <initializer_list>

#include "wortkern/base/error.hpp"
#include "wortkern/base/wording.hpp"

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

std::vector<KernelFamily> default_families(bool letters) {
  return {
      family("bag", {""}),
      letters ? family("spectrum", {":2", ":3", ":4", ":5", ":6"}) : family("spectrum", {":2", ":3"}),
      letters ? family("bounded", {":3", ":4", ":5", ":6", ":8"}) : family("bounded", {":2", ":3", ":4"}),
      letters ? family("exponential", {":1.2", ":1.5", ":2"}) : family("exponential", {":1.5", ":2", ":4"}),
      family("constant", {""}),
      family("length", {""}),
      letters ? tf_idf({3, 4, 5, 6}) : tf_idf({1, 2, 3}),
  };
}

}  // namespace

std::vector<KernelFamily> kernel_families(Layer layer, const Matching& matching,
                                          const std::vector<std::string>& wanted) {
  std::vector<KernelFamily> defaults = default_families(layer == Layer::kChars || matching.spell_out);
  if (wanted.empty()) return defaults;
  std::vector<KernelFamily> families;
  for (const std::string& text : wanted) {
    const std::string name = text.substr(0, text.find(':'));
    const auto known = std::ranges::find(defaults, text, &KernelFamily::name);
    if (known == defaults.end() && name == text) {
      std::vector<std::string> names;
      for (const KernelFamily& each : defaults) names.push_back(each.name);
      throw UsageError(fmt::format("unknown kernel family '{}'; there are {}, or name one kernel, as in spectrum:4",
                                   text, listed(names)));
    }
    auto target = std::ranges::find(families, name, &KernelFamily::name);
    if (target == families.end()) target = families.insert(target, {name});
    const std::vector<Kernel> kernels = known == defaults.end() ? std::vector{parse_kernel(text)} : known->kernels;
    target->kernels.insert(target->kernels.end(), kernels.begin(), kernels.end());
  }
  return families;
}

}  // namespace wortkern
