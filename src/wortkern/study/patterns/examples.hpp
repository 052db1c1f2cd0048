#pragma once

#include <vector>

#include "wortkern/corpus/corpus.hpp"
#include "wortkern/study/patterns/pattern.hpp"

namespace wortkern {

/// The stretch of a text around some of its bytes, with these marked. Without any, its beginning.
Example make_example(const Document& document, std::vector<Span> marks);

}  // namespace wortkern
