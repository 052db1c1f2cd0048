#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "wortkern/chain/model_choice.hpp"
#include "wortkern/corpus/corpus.hpp"

namespace wortkern {

struct ViewerOptions {
  std::filesystem::path store;
  std::filesystem::path study;  ///< may be empty
  std::vector<std::string> classes;
  std::string annotator;
  ModelChoice model;
  std::size_t port = 0;
  bool open_browser = true;
  std::uint64_t seed = 1;
  std::function<void(const std::string&)> on_note;
  std::function<void(const std::string& address)> on_ready;
};

/// Where the labels of a corpus are kept, unless the user names a place.
std::filesystem::path store_beside(const std::filesystem::path& corpus);

/// Serves the page until the program is stopped.
void run_viewer(Corpus corpus, const ViewerOptions& options);

}  // namespace wortkern
