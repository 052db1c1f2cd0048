#pragma once

#include <string>

#include "wortkern/draw/page.hpp"
#include "wortkern/study/result.hpp"

namespace wortkern {

/// The finding in plain text, as the report opens with it.
std::string finding(const StudyResult& result);

Page report_page(const StudyResult& result);

/// The content of results.json.
std::string results_json(const StudyResult& result);

}  // namespace wortkern
