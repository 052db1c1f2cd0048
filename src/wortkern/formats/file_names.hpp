#pragma once

#include <filesystem>
#include <string>

namespace wortkern {

/// "a.csv" for "a.csv.gz".
std::filesystem::path without_compression(const std::filesystem::path& path);

/// In lower case, without the dot, and looking past compression: "csv" for "A.CSV.gz".
std::string content_extension(const std::filesystem::path& path);

/// Whether this is a hidden file or folder, a backup or lock file, or a system's own, such as Thumbs.db.
bool is_clutter(const std::filesystem::path& name);

}  // namespace wortkern
