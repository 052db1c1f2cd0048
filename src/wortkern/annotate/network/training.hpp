#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>

#include "wortkern/annotate/network/network.hpp"
#include "wortkern/corpus/corpus.hpp"

namespace wortkern {

struct TrainingOptions {
  std::size_t epochs = 0;  ///< 0 chooses by the amount of data
  double dropout = -1;     ///< likewise if negative
  std::size_t layers = NetworkDesign().layers;
  std::size_t cells = NetworkDesign().cells;
  std::uint64_t seed = 1;
  /// Written after each epoch, if it is named. The same training goes on from there after an interruption.
  std::filesystem::path checkpoint;
  std::function<void(const std::string&)> on_news;
};

/// Learns whatever of tags, features, dependencies and entities the corpora have.
Network train_network(std::span<const Corpus> corpora, const TrainingOptions& options);

}  // namespace wortkern
