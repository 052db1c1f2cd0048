#pragma once

#include <string>

#include "wortkern/study/result.hpp"

namespace wortkern {

/// The finding in plain text, as the report opens with it.
std::string finding(const StudyResult& result);

/// One self-contained HTML page.
std::string report_html(const StudyResult& result);

/// The content of results.json.
std::string results_json(const StudyResult& result);

}  // namespace wortkern
