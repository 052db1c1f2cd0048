#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "wortkern/base/binary.hpp"
#include "wortkern/base/matrix.hpp"
#include "wortkern/kernels/dictionary.hpp"
#include "wortkern/kernels/kernel.hpp"
#include "wortkern/learn/sparse_rows.hpp"

namespace wortkern {

using Feature = SparseRows::Entry;
using Symbols = std::span<const Symbol>;

/// A substring kernel as columns, fixed by the training texts, in which any text can be looked up in linear time.
///
/// About half of all substrings occur just once. An SVM's weights for those of one text are bound to be proportional,
/// so they share a private column, which has the number of that text. The other columns follow.
class FeatureSpace {
 public:
  /// One occurrence, with its part of the feature's value.
  using OnMatch = std::function<void(Feature part, Range symbols)>;

  virtual ~FeatureSpace() = default;

  /// Appends the text's features, and returns its kernel value with itself. A private column may come many times, and
  /// its values include their weight: their sum is that part of the kernel value with the training text.
  virtual double read(Symbols text, Buffer<Feature>& features) const = 0;
  virtual void locate(Symbols text, const OnMatch& on_match) const = 0;

  virtual void save(BinaryWriter& writer) const = 0;

  /// Of the columns that are not private. Empty once loaded.
  std::vector<float> weights;
};

/// For a kernel with few lengths. `dictionary` is null unless it is that kernel.
std::unique_ptr<FeatureSpace> make_ngram_space(const Sequences& texts, const Kernel& kernel,
                                               const Dictionary* dictionary);
std::unique_ptr<FeatureSpace> load_ngram_space(BinaryReader& reader, const Kernel& kernel, std::size_t texts,
                                               std::size_t columns);

/// For any lengths.
std::unique_ptr<FeatureSpace> make_automaton_space(const Sequences& texts, const Kernel& kernel);
std::unique_ptr<FeatureSpace> load_automaton_space(BinaryReader& reader, const Kernel& kernel, std::size_t texts,
                                                   std::size_t columns);

}  // namespace wortkern
