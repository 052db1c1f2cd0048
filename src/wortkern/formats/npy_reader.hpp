#pragma once

#include <filesystem>

#include "wortkern/base/matrix.hpp"

namespace wortkern {

/// A NumPy file with two dimensions, of 32-bit or 64-bit numbers. Throws InputError.
Matrix<float> read_npy(const std::filesystem::path& path);

}  // namespace wortkern
