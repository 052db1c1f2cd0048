#include <algorithm>
#include <optional>
#include <utility>

#include "wortkern/base/threads.hpp"
#include "wortkern/classify/features/feature_map.hpp"
#include "wortkern/classify/scorer.hpp"
#include "wortkern/learn/lane_products.hpp"

namespace wortkern {
namespace {

class FeatureScorer final : public Scorer {
 public:
  FeatureScorer(std::shared_ptr<const FeatureMap> map, Buffer<float> weights, const Scores& own_bias)
      : map_(std::move(map)), weights_(std::move(weights)) {
    bias = own_bias;
  }

  Scores score(const EncodedTexts& texts) const override {
    Scores scores(texts.size(), bias.classes());
    parallel_ranges(texts.size(), 32, [&](std::size_t begin, std::size_t end) {
      Buffer<Feature> features;
      for (std::size_t text = begin; text < end; ++text) {
        map_->read(texts, text, features);
        std::ranges::copy(bias.values, scores[text].begin());
        add_products(features, weights_.data(), scores[text]);
      }
    });
    return scores;
  }

  void explain(const EncodedTexts& texts, std::size_t text, std::size_t machine,
               const std::function<void(const Share&)>& on_share) const override {
    map_->locate(texts, text, [&](Layer layer, Feature part, Range symbols) {
      on_share({layer, symbols, false, part.value * weights_[part.column * bias.machines + machine]});
    });
  }

  // The texts take the place of machines, so one pass over the training texts serves several.
  void compare(const EncodedTexts& texts, const EncodedTexts& training, const OnSimilarities& use) override {
    if (!rows_) rows_ = map_->training_rows(training);
    const std::size_t passes = (texts.size() + kMachineLanes - 1) / kMachineLanes;
    parallel_ranges(passes, passes / thread_count() + 1, [&](std::size_t first_pass, std::size_t end_pass) {
      Buffer<LaneColumn> columns(map_->columns(), LaneColumn{});
      Matrix<float> similarities(kMachineLanes, rows_->size());
      for (std::size_t first = first_pass * kMachineLanes; first < end_pass * kMachineLanes; first += kMachineLanes) {
        std::vector<Buffer<Feature>> features(std::min(kMachineLanes, texts.size() - first));
        for (std::size_t lane = 0; lane < features.size(); ++lane) {
          map_->read(texts, first + lane, features[lane]);
          for (const auto [column, value] : features[lane])
            columns[column].weight[lane] += value * rows_->weights[column];
        }
        for (std::size_t row = 0; row < rows_->size(); ++row) {
          const Lanes products = multiply((*rows_)[row], columns.data());
          for (std::size_t lane = 0; lane < kMachineLanes; ++lane) similarities[lane][row] = products[lane];
        }
        for (std::size_t lane = 0; lane < features.size(); ++lane) {
          use(first + lane, {similarities[lane], rows_->size()});
          for (const Feature feature : features[lane]) columns[feature.column].weight[lane] = 0;
        }
      }
    });
  }

  std::vector<Layer> layers() const override { return map_->layers(); }
  std::size_t training_texts() const override { return map_->training_texts(); }
  bool has_features() const override { return true; }

  void save(BinaryWriter& writer) const override {
    map_->save(writer);
    writer.write(weights_);
  }

 private:
  std::shared_ptr<const FeatureMap> map_;
  Buffer<float> weights_;  ///< as `add_products` takes them
  std::optional<SparseRows> rows_;
};

}  // namespace

std::unique_ptr<Scorer> make_feature_scorer(std::shared_ptr<const FeatureMap> map, Machines by_column) {
  const std::vector<float> values = std::move(by_column.weights.values);
  Buffer<float> weights(values.size() + kMachineLanes, 0);
  std::ranges::copy(values, weights.begin());
  return std::make_unique<FeatureScorer>(std::move(map), std::move(weights), by_column.bias);
}

std::unique_ptr<Scorer> load_feature_scorer(BinaryReader& reader, const Scores& bias) {
  auto map = std::make_shared<const FeatureMap>(reader);
  Buffer<float> weights;
  reader.read(weights);
  reader.require(weights.size() == map->columns() * bias.machines + kMachineLanes);
  return std::make_unique<FeatureScorer>(std::move(map), std::move(weights), bias);
}

}  // namespace wortkern
