#include "wortkern/kernels/kernel.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <vector>

#include "wortkern/base/error.hpp"
#include "wortkern/base/numbers.hpp"
#include "wortkern/base/suggestion.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/formats/text_file.hpp"
#include "wortkern/kernels/kernel_names.hpp"

namespace wortkern {
namespace {

enum class Parameters { kNone, kLength, kBase, kFile, kLengthAndDecay, kDecay, kTwoDecays };

struct Syntax {
  std::string_view name;
  Parameters parameters;
  std::string_view example;
};

/// In the order of KernelKind.
constexpr auto kSyntax = std::to_array<Syntax>({
    {"constant", Parameters::kNone, "constant"},
    {"length", Parameters::kNone, "length"},
    {"exponential", Parameters::kBase, "exponential:1.5"},
    {"spectrum", Parameters::kLength, "spectrum:4"},
    {"bounded", Parameters::kLength, "bounded:6"},
    {"bag", Parameters::kNone, "bag"},
    {"dictionary", Parameters::kFile, "dictionary:FILE"},
    {"subsequence", Parameters::kLengthAndDecay, "subsequence:3,0.5"},
    {"subtree", Parameters::kDecay, "subtree:0.4"},
    {"subset-tree", Parameters::kDecay, "subset-tree:0.4"},
    {"partial-tree", Parameters::kTwoDecays, "partial-tree:0.4,0.4"},
});

constexpr auto kCountNames = std::to_array<std::string_view>({"raw", "log", "presence"});

bool read_decay(std::string_view text, double& decay) {
  decay = parse_number(text).value_or(0);
  return decay > 0 && decay <= 1;
}

/// Returns what the parameters should have been, or nothing if they are fine.
std::string_view read_parameters(Parameters expected, std::string_view text, Kernel& kernel) {
  switch (expected) {
    case Parameters::kNone:
      return text.empty() ? "" : "no parameter";
    case Parameters::kLength:
      kernel.length = parse_count(text).value_or(0);
      return kernel.length >= 1 ? "" : "a whole length of at least 1";
    case Parameters::kBase:
      kernel.decay = parse_number(text).value_or(0);
      return kernel.decay >= 1 ? "" : "a number of at least 1";
    case Parameters::kFile:
      kernel.file = text;
      return text.empty() ? "a file" : "";
    case Parameters::kLengthAndDecay:
      kernel.length = parse_count(take_until(text, ',')).value_or(0);
      return kernel.length >= 1 && kernel.length <= kLongestSubsequence && read_decay(text, kernel.decay)
                 ? ""
                 : "a length from 1 to 20 and a decay above 0 and up to 1";
    case Parameters::kDecay:
      return read_decay(text, kernel.decay) ? "" : "a decay above 0 and up to 1";
    case Parameters::kTwoDecays:
      return read_decay(take_until(text, ','), kernel.decay) && read_decay(text, kernel.depth_decay)
                 ? ""
                 : "two decays above 0 and up to 1";
  }
  return "";
}

std::string parameters_text(Parameters parameters, const Kernel& kernel) {
  switch (parameters) {
    case Parameters::kNone:
      return "";
    case Parameters::kLength:
      return fmt::format(":{}", kernel.length);
    case Parameters::kLengthAndDecay:
      return fmt::format(":{},{}", kernel.length, kernel.decay);
    case Parameters::kTwoDecays:
      return fmt::format(":{},{}", kernel.decay, kernel.depth_decay);
    case Parameters::kBase:
    case Parameters::kDecay:
      return fmt::format(":{}", kernel.decay);
    case Parameters::kFile:
      return fmt::format(":{}", kernel.file);
  }
  return "";
}

}  // namespace

std::vector<std::string> kernel_examples() {
  std::vector<std::string> examples;
  for (const Syntax& known : kSyntax) examples.emplace_back(known.example);
  return examples;
}

Kernel parse_kernel(std::string_view text) {
  if (text.ends_with(" --idf")) {
    Kernel kernel = parse_kernel(text.substr(0, text.rfind(' ')));
    kernel.idf = true;
    return kernel;
  }
  if (const std::size_t option = text.find(" --counts "); option != std::string_view::npos) {
    Kernel kernel = parse_kernel(text.substr(0, option));
    kernel.counts = parse_counts(text.substr(text.rfind(' ') + 1));
    return kernel;
  }
  const std::string_view name = text.substr(0, text.find(':'));
  const auto* syntax = std::ranges::find(kSyntax, name, &Syntax::name);
  if (name == "tf-idf" || name == "contrast") {
    throw UsageError(
        fmt::format("{} is no single kernel; the nearest is one such as --kernel bounded:3 --counts log --idf", name));
  }
  if (syntax == kSyntax.end()) {
    std::vector<std::string> names;
    for (const Syntax& known : kSyntax) names.emplace_back(known.name);
    throw UsageError(fmt::format("unknown kernel '{}'{}; the kernels are written like {}", text,
                                 suggestion(name, names), listed(kernel_examples())));
  }
  Kernel kernel{.kind = static_cast<KernelKind>(syntax - kSyntax.begin())};
  const std::string_view wanted =
      read_parameters(syntax->parameters, text.substr(std::min(text.size(), name.size() + 1)), kernel);
  if (!wanted.empty()) {
    throw UsageError(fmt::format("'{}': the kernel {} takes {}, as in {}", text, name, wanted, syntax->example));
  }
  return kernel;
}

Counts parse_counts(std::string_view text) {
  const auto* name = std::ranges::find(kCountNames, text);
  if (name == kCountNames.end()) throw UsageError(fmt::format("--counts takes raw, log or presence, not '{}'", text));
  return static_cast<Counts>(name - kCountNames.begin());
}

std::string to_string(const Kernel& kernel) {
  const Syntax& syntax = kSyntax[static_cast<std::size_t>(kernel.kind)];
  std::string text = std::string(syntax.name) + parameters_text(syntax.parameters, kernel);
  if (kernel.counts != Counts::kRaw) {
    text += fmt::format(" --counts {}", kCountNames[static_cast<std::size_t>(kernel.counts)]);
  }
  return kernel.idf ? text + " --idf" : text;
}

}  // namespace wortkern
