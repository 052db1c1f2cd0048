#pragma once

#include "wortkern/kernels/forests.hpp"
#include "wortkern/kernels/gram.hpp"
#include "wortkern/kernels/kernel.hpp"

namespace wortkern {

/// For subtree, subset-tree and partial-tree. T is float or double.
/// Throws InputError if a value that is not to be normalized exceeds T.
template <class T>
Gram<T> tree_gram(const Forests& forests, const Kernel& kernel, const GramRequest& request);

}  // namespace wortkern
