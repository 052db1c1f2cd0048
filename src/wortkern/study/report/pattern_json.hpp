#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "wortkern/study/patterns/pattern.hpp"

namespace wortkern {

nlohmann::ordered_json pattern_json(const Pattern& pattern, const std::vector<std::string>& labels);

}  // namespace wortkern
