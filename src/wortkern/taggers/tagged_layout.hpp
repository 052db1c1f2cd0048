#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "wortkern/formats/read_corpus.hpp"

// Taggers write files of any name, so only the content tells tagged words from a table or from prose.
namespace wortkern {

inline constexpr std::string_view kSentenceEnd = "<utt>";

struct TaggedLayout {
  std::string format;       ///< as for --from; empty for running words, and for prose
  bool is_running = false;  ///< tokens parted by spaces, with tags or with <utt>
  char joint = 0;           ///< the sign between a running word and its tag
};

/// `start` is the start of a file, in whole lines.
TaggedLayout find_layout(std::string_view start, const ReadOptions& options);

std::vector<std::string_view> split_at_spaces(std::string_view line);

}  // namespace wortkern
