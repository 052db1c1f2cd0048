#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "wortkern/base/buffer.hpp"
#include "wortkern/memory/memory_options.hpp"
#include "wortkern/memory/timbl/data_file.hpp"

namespace wortkern {

/// In the order of `FeatureWeighting`.
inline constexpr std::array<std::string_view, 6> kWeightingNames{"nw", "gr", "ig", "x2", "sv", "sd"};

enum class Normalization : std::uint8_t { kNone, kProbability, kAddFactor, kLogProbability };

/// What +v asks for.
struct Verbosity {
  bool silent = false;
  bool weights = true;
  bool distribution = false;
  bool distance = false;
  bool neighbours = false;
  bool rings = false;
  bool depth = false;
  bool confidence = false;
  bool averages = false;
  bool class_scores = false;
  bool confusion = false;
};

/// TiMBL's command line.
struct TimblCommand {
  /// Throws UsageError, which names any option that is left out.
  static TimblCommand parse(const std::vector<std::string>& words);

  /// What -m says of each feature, on top of `known` ones from an instance base.
  std::vector<Metric> metrics(std::size_t feature_count, const std::vector<Metric>& known = {}) const;
  /// The name that TiMBL gives the output for this test file.
  std::string output_for(const std::string& tested) const;
  std::string input_path(const std::string& name) const;
  std::string output_path(const std::string& name) const;

  bool leaves_one_out() const { return test == "leave_one_out"; }
  bool cross_validates() const { return test == "cross_validate"; }

  MemoryOptions options;
  DataFormat format;
  LineEnding training_ending = LineEnding::kNothing;
  LineEnding test_ending = LineEnding::kNothing;
  /// As typed, since they become part of the output's name.
  std::string metric_text = "O";
  std::string decay_text;
  std::string threshold_text;

  std::string training;
  std::string test;
  std::string output;
  std::string base_in;
  std::string base_out;
  std::string weights_in;
  std::string weights_out;
  std::string input_folder;
  std::string output_folder;

  Verbosity shows;
  Normalization normalization = Normalization::kNone;
  double added_factor = 1;
  std::size_t most_neighbours = 500;
  bool keeps_distributions = false;
  bool hashes_base = true;
  bool saves_accuracy = false;
  std::optional<std::size_t> threads;
  std::size_t memory = memory_limit();
  bool wants_help = false;
  bool wants_version = false;
};

}  // namespace wortkern
