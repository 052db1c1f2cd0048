#pragma once

#include <map>
#include <utility>
#include <vector>

#include "wortkern/classify/setting.hpp"
#include "wortkern/kernels/layer_kernels.hpp"

namespace wortkern {

/// The layers of a training corpus, each encoded when it is first used. Threads may share those that exist.
class CorpusLayers {
 public:
  CorpusLayers(const Corpus& corpus, Matching matching) : corpus_(corpus), matching_(std::move(matching)) {}

  const Corpus& corpus() const { return corpus_; }
  const Matching& matching() const { return matching_; }

  LayerKernels& operator[](Layer layer) {
    return layers_.try_emplace(layer, std::vector{&corpus_}, layer, matching_).first->second;
  }

  EncodedTexts texts(const Setting& setting) {
    EncodedTexts texts;
    for (const Layer layer : setting.layers()) texts.layers[layer] = (*this)[layer].encoded();
    return texts;
  }

 private:
  const Corpus& corpus_;
  Matching matching_;
  std::map<Layer, LayerKernels> layers_;
};

}  // namespace wortkern
