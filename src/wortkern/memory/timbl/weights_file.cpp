#include "wortkern/memory/timbl/weights_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "wortkern/base/error.hpp"
#include "wortkern/base/numbers.hpp"
#include "wortkern/formats/text_file.hpp"
#include "wortkern/memory/timbl/command.hpp"

namespace wortkern {

std::string weights_text(const Memory& memory, bool with_chi_square) {
  const std::vector<std::uint32_t>& counts = memory.class_counts;
  std::string text = fmt::format("# DB Entropy: {:g}\n# Classes: {}\n# Lines of data: {}\n", class_entropy(counts),
                                 counts.size() - 1, std::accumulate(counts.begin(), counts.end(), std::size_t{0}));
  using enum FeatureWeighting;
  for (const FeatureWeighting weighting : {kNone, kGainRatio, kInfoGain, kSharedVariance, kChiSquare, kDeviation}) {
    if ((weighting == kSharedVariance || weighting == kChiSquare) && !with_chi_square) continue;
    if (weighting == kDeviation && memory.options.weighting != kDeviation) continue;
    if (weighting != kNone) text += "#\n";
    text += fmt::format("# {}\n# Fea.\tWeight\n", kWeightingNames.at(static_cast<std::size_t>(weighting)));
    for (std::size_t i = 0; i < memory.features.size(); ++i) {
      text += memory.features[i].metric == Metric::kIgnore
                  ? fmt::format("{}\tIgnore\n", i + 1)
                  : fmt::format("{}\t{:.15g}\n", i + 1, memory.scores[i][weighting]);
    }
  }
  return with_chi_square ? text + "#\n" : text;
}

std::vector<double> read_weights(const std::string& path, FeatureWeighting weighting, std::size_t feature_count) {
  const std::string bytes = read_bytes(path);
  const std::string_view wanted = kWeightingNames.at(static_cast<std::size_t>(weighting));
  std::vector<double> weights(feature_count, -1);
  bool in_section = true;
  std::string_view rest = bytes;
  for (std::size_t number = 1; !rest.empty(); ++number) {
    const std::string_view line = strip(take_until(rest, '\n'));
    if (line.starts_with('#')) {
      const std::string_view name = strip(line.substr(1));
      if (std::ranges::count(kWeightingNames, name) > 0) in_section = name == wanted;
    } else if (in_section && !line.empty()) {
      const std::size_t blank = std::min(line.find_first_of(" \t"), line.size());
      const std::size_t feature = parse_count(line.substr(0, blank)).value_or(0);
      const std::string_view text = strip(line.substr(blank));
      const double weight = text == "Ignore" ? 0 : feature_number(text).value_or(-1);
      if (feature == 0 || feature > feature_count || weight < 0 || weight > 1e100 || weights[feature - 1] >= 0) {
        throw InputError(
            path, number,
            fmt::format("write each feature from 1 to {} once, with a weight of 0 or more", feature_count));
      }
      weights[feature - 1] = weight;
    }
  }
  if (const auto missing = std::ranges::find(weights, -1.0); missing != weights.end()) {
    throw InputError(path, 0,
                     fmt::format("it has no {} weight for feature {}; add it, or pick a section with -w FILE:N", wanted,
                                 missing - weights.begin() + 1));
  }
  return weights;
}

}  // namespace wortkern
