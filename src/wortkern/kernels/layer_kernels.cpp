#include "wortkern/kernels/layer_kernels.hpp"

#include "wortkern/kernels/feature_gram.hpp"
#include "wortkern/kernels/substring_features.hpp"

namespace wortkern {

LayerKernels::LayerKernels(const std::vector<const Corpus*>& corpora, Layer layer, const Matching& matching)
    : encoder_(layer, matching) {
  for (const Corpus* corpus : corpora) encoder_.append(*corpus, sequences_);
}

const Dictionary& LayerKernels::dictionary_for(const Kernel& kernel) {
  if (!dictionaries_.contains(kernel.file)) dictionaries_[kernel.file] = read_dictionary(kernel.file, encoder_);
  return dictionaries_.at(kernel.file);
}

const SubstringIndex& LayerKernels::index_for(const Kernel& kernel) {
  const std::size_t depth =
      kernel.kind == KernelKind::kDictionary ? dictionary_for(kernel).longest : LengthWeights(kernel).longest();
  // A second build is the last: whoever asks twice is trying many kernels.
  if (!index_ || index_->depth() < depth) index_.emplace(sequences_, index_ ? kAnyLength : depth);
  return *index_;
}

template <class T>
Gram<T> LayerKernels::gram(const Kernel& kernel, const GramRequest& request) {
  const SubstringIndex& index = index_for(kernel);
  const CountWeights counts(kernel, request.reference);
  return feature_gram<T>(kernel.kind == KernelKind::kDictionary
                             ? dictionary_features(index, dictionary_for(kernel), counts)
                             : substring_features(index, LengthWeights(kernel), counts),
                         {sequences_.size(), sequences_.symbols.size()}, request);
}

template Gram<float> LayerKernels::gram(const Kernel&, const GramRequest&);
template Gram<double> LayerKernels::gram(const Kernel&, const GramRequest&);

std::size_t LayerKernels::working_bytes() const {
  constexpr std::size_t kProgram = std::size_t{32} << 20U;
  return kProgram + 90 * sequences_.symbols.size() + 1000 * sequences_.size();
}

}  // namespace wortkern
