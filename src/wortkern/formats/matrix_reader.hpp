#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "wortkern/base/matrix.hpp"

namespace wortkern {

/// Reads what `MatrixWriter` writes, and the text tables of R, pandas and spreadsheets, with or without names for rows
/// and columns. Every value is finite. Throws InputError.
Matrix<float> read_matrix(const std::filesystem::path& path, const std::string& encoding,
                          std::vector<std::string>& row_names);

/// Throws InputError if so many values would not fit in memory.
void require_room_for_matrix(const std::string& name, std::size_t rows, std::size_t columns);

/// Throws InputError that names the first value that is not finite.
void require_finite(const std::string& name, const Matrix<float>& matrix);

}  // namespace wortkern
