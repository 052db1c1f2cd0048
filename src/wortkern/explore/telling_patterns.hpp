#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "wortkern/corpus/corpus.hpp"
#include "wortkern/space/space_options.hpp"
#include "wortkern/study/patterns/pattern.hpp"

namespace wortkern {

/// What speaks for each of some sets of documents, on the kernel's layer, or on the words if it has none. Nothing if
/// there are no texts. A large corpus is sampled, with a note.
std::vector<Pattern> telling_patterns(const Corpus& corpus, std::span<const std::uint32_t> sets,
                                      const SpaceOptions& options, std::uint64_t seed, std::vector<std::string>& notes);

}  // namespace wortkern
