#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "wortkern/learn/kernel_products.hpp"

namespace wortkern {

/// A symmetric matrix times each vector.
using Product = std::function<Vectors(const Vectors&)>;

struct Eigenpairs {
  std::vector<double> values;  ///< falling
  Vectors vectors;             ///< of length 1; the value of the largest size in each is positive
};

/// The `count` largest, of at most `size`. `scale` is a positive size beside which smaller eigenvalues count as 0.
Eigenpairs largest_eigenpairs(std::size_t size, const Product& times, std::size_t count, double scale);

/// The lowest eigenvalue of a small matrix. Of a large one, a value that is no lower, and close if it stands apart.
double lowest_eigenvalue_bound(std::size_t size, const Product& times);

}  // namespace wortkern
