#pragma once

#include <string>

#include "wortkern/base/matrix.hpp"

namespace wortkern {

/// Throws InputError unless the finite matrix is square, symmetric and positive semidefinite, as far as values that
/// were rounded for saving can be. `name` is for messages.
void check_gram(const std::string& name, const Matrix<float>& matrix);

}  // namespace wortkern
