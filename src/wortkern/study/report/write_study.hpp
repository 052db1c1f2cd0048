#pragma once

#include <filesystem>
#include <vector>

#include "wortkern/study/result.hpp"

namespace wortkern {

/// The files that `write_study` makes in a folder; the report comes first.
std::vector<std::filesystem::path> study_files(const std::filesystem::path& folder);

/// Throws InputError if the folder cannot be made or written to. It leaves nothing behind.
void check_study_folder(const std::filesystem::path& folder);

void write_study(const StudyResult& result, const std::filesystem::path& folder);

}  // namespace wortkern
