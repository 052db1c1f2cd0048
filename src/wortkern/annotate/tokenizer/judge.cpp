#include "wortkern/annotate/tokenizer/judge.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "wortkern/base/random.hpp"

namespace wortkern::tokens {
namespace {

constexpr float kScale = 1024;  // of stored weights
constexpr int kEpochs = 6;
constexpr float kRate = 0.15F;

std::span<const std::uint16_t> features_of(const Doubt& doubt) { return {doubt.features.data(), doubt.size}; }

float prior_log_odds(const Doubt& doubt) { return doubt.guess ? 1.5F : -2.5F; }

}  // namespace

Judge Judge::train(std::vector<Precedent> precedents) {
  if (precedents.empty()) return {};
  std::vector<float> weights(kWeights);
  std::vector<float> squares(kWeights, 0.1F);  // AdaGrad
  Random random(1);
  for (int epoch = 0; epoch < kEpochs; ++epoch) {
    random.shuffle(precedents);
    for (const auto& [doubt, answer] : precedents) {
      float score = prior_log_odds(doubt);
      for (const std::uint16_t feature : features_of(doubt)) score += weights[feature];
      const float error = (answer ? 1.0F : 0.0F) - 1 / (1 + std::exp(-score));
      for (const std::uint16_t feature : features_of(doubt)) {
        squares[feature] += error * error;
        weights[feature] += kRate * error / std::sqrt(squares[feature]);
      }
    }
  }
  Judge judge;
  for (const float weight : weights) {
    judge.weights.push_back(static_cast<std::int16_t>(std::lround(std::clamp(weight, -30.0F, 30.0F) * kScale)));
  }
  return judge;
}

bool Judge::decide(const Doubt& doubt) const {
  if (weights.empty()) return doubt.guess;
  int sum = 0;
  for (const std::uint16_t feature : features_of(doubt)) sum += weights[feature];
  return static_cast<float>(sum) / kScale + prior_log_odds(doubt) > 0;
}

}  // namespace wortkern::tokens
