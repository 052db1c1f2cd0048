#pragma once

#include "wortkern/kernels/gram.hpp"
#include "wortkern/kernels/kernel.hpp"
#include "wortkern/kernels/sequences.hpp"

namespace wortkern {

/// T is float or double.
template <class T>
Gram<T> subsequence_gram(const Sequences& sequences, const Kernel& kernel, const GramRequest& request);

}  // namespace wortkern
