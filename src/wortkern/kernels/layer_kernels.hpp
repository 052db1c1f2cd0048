#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "wortkern/corpus/corpus.hpp"
#include "wortkern/kernels/dictionary.hpp"
#include "wortkern/kernels/gram.hpp"
#include "wortkern/kernels/kernel.hpp"
#include "wortkern/kernels/layer_encoder.hpp"
#include "wortkern/kernels/substring_index.hpp"

namespace wortkern {

/// For the tree and subsequence kernels, which need no index. T is float or double.
template <class T>
Gram<T> structure_gram(const EncodedLayer& encoded, const Kernel& kernel, const GramRequest& request);

/// One layer of some corpora, encoded and indexed once for any number of kernels.
/// Documents are numbered through the corpora in order.
class LayerKernels {
 public:
  /// Throws InputError if a corpus lacks the layer.
  LayerKernels(const std::vector<const Corpus*>& corpora, Layer layer, const Matching& matching);

  /// T is float or double. Threads may call this at once for kernels that `prepare` has seen.
  template <class T>
  Gram<T> gram(const Kernel& kernel, const GramRequest& request);

  /// Throws UsageError if the kernel does not go with the layer.
  void prepare(const Kernel& kernel);

  /// The index, built or deepened so that it serves this kernel.
  const SubstringIndex& index_for(const Kernel& kernel);
  const Dictionary& dictionary_for(const Kernel& kernel);

  std::shared_ptr<const EncodedLayer> encoded() const { return encoded_; }
  const Sequences& sequences() const { return encoded_->sequences; }
  LayerEncoder& encoder() { return encoder_; }

  /// An upper estimate of the memory that a matrix takes to compute, apart from its values.
  std::size_t working_bytes() const;

 private:
  LayerEncoder encoder_;
  std::string encoding_;
  std::shared_ptr<EncodedLayer> encoded_ = std::make_shared<EncodedLayer>();
  std::optional<SubstringIndex> index_;
  std::map<std::string, Dictionary> dictionaries_;
};

}  // namespace wortkern
