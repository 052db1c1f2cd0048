#pragma once

#include <filesystem>
#include <functional>
#include <optional>

#include "wortkern/formats/read_corpus.hpp"

namespace wortkern {

/// Each call gives the next batch; nothing at the end.
using CorpusBatches = std::function<std::optional<Corpus>()>;

/// The batches of `read_corpus_in_batches`, for a caller that sets the pace itself.
CorpusBatches open_batches(const std::filesystem::path& path, const ReadOptions& options);

}  // namespace wortkern
