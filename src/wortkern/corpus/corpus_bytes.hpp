#pragma once

#include <string>
#include <string_view>

#include "wortkern/corpus/corpus.hpp"

// A corpus on its way to another process. It is no file format: only the same version may read it, and it is trusted.
namespace wortkern {

std::string to_bytes(const Corpus& corpus);
Corpus corpus_from_bytes(std::string_view bytes);

}  // namespace wortkern
