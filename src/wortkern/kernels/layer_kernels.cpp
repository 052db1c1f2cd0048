#include "wortkern/kernels/layer_kernels.hpp"

#include "wortkern/base/error.hpp"
#include "wortkern/kernels/feature_gram.hpp"
#include "wortkern/kernels/layer_labels.hpp"
#include "wortkern/kernels/subsequence_gram.hpp"
#include "wortkern/kernels/substring_features.hpp"
#include "wortkern/kernels/tree_gram.hpp"

namespace wortkern {

template <class T>
Gram<T> structure_gram(const EncodedLayer& encoded, const Kernel& kernel, const GramRequest& request) {
  return is_tree_kernel(kernel.kind) ? tree_gram<T>(encoded.forests, kernel, request)
                                     : subsequence_gram<T>(encoded.sequences, kernel, request);
}

template Gram<float> structure_gram(const EncodedLayer&, const Kernel&, const GramRequest&);
template Gram<double> structure_gram(const EncodedLayer&, const Kernel&, const GramRequest&);

LayerKernels::LayerKernels(const std::vector<const Corpus*>& corpora, Layer layer, const Matching& matching)
    : encoder_(layer, matching), encoding_(matching.encoding) {
  for (const Corpus* corpus : corpora) {
    require_layer(layer, *corpus);
    encoder_.append(*corpus, *encoded_);
  }
}

void LayerKernels::prepare(const Kernel& kernel) {
  if (is_substring_kernel(kernel.kind)) {
    index_for(kernel);
  } else if (kernel.idf || kernel.counts != Counts::kRaw) {
    throw UsageError("--counts and --idf go only with substring kernels, such as spectrum and bounded");
  } else if (is_tree_kernel(kernel.kind) && encoded_->forests.size() != sequences().size()) {
    throw UsageError(to_string(kernel) + " needs a tree layer, such as tree or phrases, without --unit char");
  }
}

const Dictionary& LayerKernels::dictionary_for(const Kernel& kernel) {
  if (!dictionaries_.contains(kernel.file))
    dictionaries_[kernel.file] = read_dictionary(kernel.file, encoding_, encoder_);
  return dictionaries_.at(kernel.file);
}

const SubstringIndex& LayerKernels::index_for(const Kernel& kernel) {
  const std::size_t depth =
      kernel.kind == KernelKind::kDictionary ? dictionary_for(kernel).longest : LengthWeights(kernel).longest();
  // A second build is the last: whoever asks twice is trying many kernels.
  if (!index_ || index_->depth() < depth) index_.emplace(sequences(), index_ ? kAnyLength : depth);
  return *index_;
}

template <class T>
Gram<T> LayerKernels::gram(const Kernel& kernel, const GramRequest& request) {
  prepare(kernel);
  if (!is_substring_kernel(kernel.kind)) return structure_gram<T>(*encoded_, kernel, request);
  const SubstringIndex& index = index_for(kernel);
  const CountWeights counts(kernel, request.reference);
  return feature_gram<T>(kernel.kind == KernelKind::kDictionary
                             ? dictionary_features(index, dictionary_for(kernel), counts)
                             : substring_features(index, LengthWeights(kernel), counts),
                         {sequences().size(), sequences().symbols.size()}, request);
}

template Gram<float> LayerKernels::gram(const Kernel&, const GramRequest&);
template Gram<double> LayerKernels::gram(const Kernel&, const GramRequest&);

std::size_t LayerKernels::working_bytes() const {
  constexpr std::size_t kProgram = std::size_t{32} << 20U;
  return kProgram + 90 * sequences().symbols.size() + 1000 * sequences().size();
}

}  // namespace wortkern
