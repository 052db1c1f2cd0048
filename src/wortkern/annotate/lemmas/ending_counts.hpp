#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

namespace wortkern {

/// A word that takes an edit script.
struct EndingExample {
  std::string reversed;  ///< its bytes from the last one on, as many as an ending may have
  std::uint16_t script;
};

/// Scripts with their probabilities, the likeliest first.
using ScriptShares = std::vector<std::pair<std::uint16_t, double>>;

/// Visits the endings that say more about the script than the next shorter ones, with their `hash_text`.
/// Each ending's counts are smoothed with its shorter ending's shares, after Witten and Bell.
void for_each_telling_ending(std::vector<EndingExample> examples,
                             const std::function<void(std::uint64_t, const ScriptShares&)>& visit);

}  // namespace wortkern
