#pragma once

#include <filesystem>
#include <vector>

#include "wortkern/study/result.hpp"

namespace wortkern {

/// The files that `write_study` makes in a folder; the report comes first.
std::vector<std::filesystem::path> study_files(const std::filesystem::path& folder);

/// Makes the folder if need be, and throws InputError if nothing can be written there.
void prepare_study_folder(const std::filesystem::path& folder);

void write_study(const StudyResult& result, const std::filesystem::path& folder);

}  // namespace wortkern
