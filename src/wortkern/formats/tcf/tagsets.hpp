#pragma once

#include <string_view>

#include "wortkern/corpus/annotation.hpp"

// Tells a layer's tagset from its labels, as most formats do not name it. Each gives nothing if it is in doubt.
namespace wortkern {

/// "tiger" or "ud".
std::string_view relation_tagset(const Annotation& annotation);
/// "tigertb" or "penntb".
std::string_view phrase_tagset(const Annotation& annotation);

}  // namespace wortkern
