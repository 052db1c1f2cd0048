#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "cli/arguments.hpp"

// What a verb checks about its outputs before it starts.
namespace wortkern {

/// Throws UsageError if `output` is, or lies inside, one of the `inputs` or of the command line's side inputs.
void protect_inputs(const Arguments& arguments, const std::filesystem::path& output, std::vector<std::string> inputs);

/// Throws InputError if the file could not be written.
void require_writable(const std::filesystem::path& output);
/// The same for a model, which cannot go to standard output.
void require_model_file(const std::filesystem::path& output);

/// For verbs whose --json is a summary beside the result. Throws UsageError if both would be printed.
void keep_json_apart(const Arguments& arguments, const std::string& output);

}  // namespace wortkern
