#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "wortkern/classify/features/feature_space.hpp"
#include "wortkern/classify/setting.hpp"

namespace wortkern {

/// The columns of a sum of substring kernels. The terms share the private ones, one for each training text.
class FeatureMap {
 public:
  /// About how much memory the features of the training texts take.
  static std::size_t bytes_for(const Setting& setting, const EncodedTexts& texts);
  static std::size_t bytes_for(const Kernel& kernel, const Sequences& sequences);
  /// The part of that which no repetition saves.
  static std::size_t bytes_per_symbol(const Kernel& kernel);

  /// Also gives the training texts' rows. `dictionaries` has one for each layer that a dictionary kernel reads.
  FeatureMap(const Setting& setting, const EncodedTexts& texts, const std::map<Layer, const Dictionary*>& dictionaries,
             SparseRows& rows);
  explicit FeatureMap(BinaryReader& reader);
  void save(BinaryWriter& writer) const;

  std::size_t columns() const { return weights_.size(); }
  std::size_t training_texts() const { return texts_; }
  bool is_private(std::size_t column) const { return column < texts_; }
  std::vector<Layer> layers() const;

  /// Replaces `features` with those of the text. A private column may come many times.
  void read(const EncodedTexts& texts, std::size_t text, Buffer<Feature>& features) const;
  /// The parts of all matches add up to the features.
  void locate(const EncodedTexts& texts, std::size_t text,
              const std::function<void(Layer, Feature part, Range symbols)>& on_match) const;
  /// `texts` are the training texts.
  SparseRows training_rows(const EncodedTexts& texts) const;

 private:
  struct Term {
    Setting::Term setting;
    std::unique_ptr<FeatureSpace> space;
    std::uint32_t offset = 0;  ///< of its columns that are not private
    std::vector<float> norms;  ///< by training text: the factor that normalizes and weighs it
  };

  /// Appends features as the space numbers them, and returns the factor for their values.
  static float read_term(const Term& term, const EncodedTexts& texts, std::size_t text, Buffer<Feature>& features);
  Feature placed(const Term& term, Feature feature, float norm) const;
  SparseRows make_rows(const EncodedTexts& texts,
                       const std::function<void(std::size_t, std::size_t, float)>& on_norm) const;

  std::size_t texts_ = 0;
  std::vector<Term> terms_;
  Buffer<float> weights_;
};

}  // namespace wortkern
