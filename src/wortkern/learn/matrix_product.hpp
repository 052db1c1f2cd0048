#pragma once

#include "wortkern/base/matrix.hpp"

namespace wortkern {

/// `left` times `right`. It skips the zeros of `left`, and its sums do not depend on the number of threads.
Matrix<float> multiply(const Matrix<float>& left, const Matrix<float>& right);

Matrix<float> transposed(const Matrix<float>& matrix);

}  // namespace wortkern
