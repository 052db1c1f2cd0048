#pragma once

#include <filesystem>

namespace wortkern {

/// Where the built-in models are: in WORTKERN_MODELS, else in the folder that was set, else beside the program.
std::filesystem::path model_folder();

/// For a library, whose program lies elsewhere. Call it before any other thread uses a model.
void set_model_folder(const std::filesystem::path& folder);

}  // namespace wortkern
