#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "wortkern/base/binary.hpp"
#include "wortkern/base/matrix.hpp"
#include "wortkern/classify/setting.hpp"
#include "wortkern/learn/task.hpp"

namespace wortkern {

class FeatureMap;

/// Trained machines, with all that it takes to apply them to encoded texts.
class Scorer {
 public:
  /// `items` are symbols of the layer's sequence, or nodes of its forest.
  struct Share {
    Layer layer;
    Range items;
    bool of_nodes;
    double value;
  };
  /// Gets a text's kernel values with all training texts. Any thread may call it.
  using OnSimilarities = std::function<void(std::size_t text, std::span<const float>)>;

  virtual ~Scorer() = default;

  virtual Scores score(const EncodedTexts& texts) const = 0;
  /// With the bias, the shares add up to the machine's score.
  virtual void explain(const EncodedTexts& texts, std::size_t text, std::size_t machine,
                       const std::function<void(const Share&)>& on_share) const = 0;
  /// `training` must be the same in each call.
  virtual void compare(const EncodedTexts& texts, const EncodedTexts& training, const OnSimilarities& use) = 0;

  virtual std::vector<Layer> layers() const = 0;
  virtual std::size_t training_texts() const = 0;
  virtual bool has_features() const = 0;
  virtual void save(BinaryWriter& writer) const = 0;

  Scores bias;
};

/// For substring kernels: a weight on each column.
std::unique_ptr<Scorer> make_feature_scorer(std::shared_ptr<const FeatureMap> map, Machines by_column);
std::unique_ptr<Scorer> load_feature_scorer(BinaryReader& reader, const Scores& bias);

/// For tree and subsequence kernels: a weight on each training text.
std::unique_ptr<Scorer> make_kernel_scorer(const Setting::Term& term, const EncodedLayer& training,
                                           const Machines& by_text);
std::unique_ptr<Scorer> load_kernel_scorer(BinaryReader& reader, const Scores& bias);

}  // namespace wortkern
