#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "wortkern/classify/explanation.hpp"
#include "wortkern/formats/read_corpus.hpp"

namespace wortkern {

struct PredictOptions {
  enum class Format : std::uint8_t { kTsv, kCsv, kJsonLines };

  Format format = Format::kTsv;
  bool probabilities = false;
  std::optional<ExplainOptions> explain;
  ReadOptions reading{.lean = true};
  std::function<void(const std::string&)> on_note;
};

/// Writes a row for each text, batch by batch. If texts have labels, the last note scores the answers.
void predict_file(Classifier& classifier, const std::filesystem::path& input, const std::filesystem::path& output,
                  const PredictOptions& options);

}  // namespace wortkern
