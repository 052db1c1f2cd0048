#pragma once

#include <cstdint>

#include "wortkern/annotate/senses/word_net.hpp"

namespace wortkern {

/// From 0 to 1: how odd it is to call the noun `topic` by the noun or adjective `image`. Both are synsets.
double field_distance(const WordNet& net, std::uint32_t topic, std::uint32_t image);

}  // namespace wortkern
