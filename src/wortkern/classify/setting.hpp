#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "wortkern/kernels/kernel.hpp"
#include "wortkern/kernels/layer.hpp"
#include "wortkern/kernels/layer_encoder.hpp"

namespace wortkern {

struct WeightedLayer {
  Layer layer;
  double weight = 1;
};

/// Reads "pos" or "pos=0.5". Throws UsageError.
WeightedLayer parse_weighted_layer(std::string_view text);

/// A weighted sum of normalized kernels.
struct Setting {
  struct Term {
    Layer layer;
    Kernel kernel;
    double weight = 1;  ///< they add up to 1
  };

  std::vector<Term> terms;
  bool supervised = false;  ///< as for LinearSolver
  std::string name;         ///< as `train` takes it

  std::vector<Layer> layers() const;
};

/// One kernel on each of the layers. Throws UsageError if there are several and it is no substring kernel.
Setting kernel_setting(const std::vector<WeightedLayer>& layers, const Kernel& kernel);

/// The name of the next setting, where a kernel may be named.
inline constexpr std::string_view kContrast = "contrast";

/// Our own recipe: n-grams with log counts and IDF, normalized length by length, and scaled by the labels.
Setting contrast_setting(const std::vector<WeightedLayer>& layers, const Matching& matching);

/// The sums of layers among which `train` chooses, the plainest first.
std::vector<std::vector<WeightedLayer>> usual_sums();

/// The values of C to try.
std::vector<double> usual_costs(const Setting& setting, std::size_t texts);

/// Some texts on each layer of a setting.
struct EncodedTexts {
  std::map<Layer, std::shared_ptr<const EncodedLayer>> layers;

  std::size_t size() const { return layers.begin()->second->sequences.size(); }
  const EncodedLayer& operator[](Layer layer) const { return *layers.at(layer); }
  void add(Layer layer, LayerEncoder& encoder, const Corpus& corpus);
};

}  // namespace wortkern
