#pragma once

#include <cstddef>
#include <vector>

#include "wortkern/learn/eigenpairs.hpp"

namespace wortkern {

/// Kernel PCA (Schölkopf, Smola and Müller 1998). An axis on which the items do not differ is 0 throughout.
struct Projection {
  Projection(const KernelProducts& kernel, std::size_t axes);

  /// The coordinates of other items. `times` multiplies with the kernel between them and the first.
  Vectors place(const KernelProducts& kernel, const Product& times) const;

  Vectors coordinates;  ///< a row for each axis
  std::vector<double> eigenvalues;
  std::vector<double> explained;  ///< each axis's share of the variance
};

}  // namespace wortkern
