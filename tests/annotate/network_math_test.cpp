#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <cmath>
#include <functional>

#include "wortkern/annotate/network/byte_layer.hpp"
#include "wortkern/annotate/network/spanning_tree.hpp"
#include "wortkern/base/random.hpp"

namespace wortkern {
namespace {

std::vector<float> random_values(Random& random, std::size_t count) {
  std::vector<float> values;
  while (count-- > 0) values.push_back(static_cast<float>(2 * random.fraction() - 1));
  return values;
}

/// Calls `check` for each instruction set of this machine, also those that only some files are built for.
void on_every_instruction_set(const std::function<void()>& check) {
  for (auto left = hwy::SupportedTargets(); left != 0; left &= left - 1) {
    hwy::SetSupportedTargetsForTest(left);
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(VectorMath, MultipliesLikePlainLoops) {
  Random random(1);
  on_every_instruction_set([&] {
    const ProductSize size{15, 131 + random.below(9), 16 * (4 + random.below(2))};
    const auto a = random_values(random, size.rows * size.inner);
    const auto b = random_values(random, size.inner * size.width);
    std::vector<float> flipped(a.size());
    transpose(size.rows, size.inner, {a.data(), size.inner}, {flipped.data(), size.rows});
    std::vector<float> c(size.rows * size.width, 1);
    add_product(size, {a.data(), size.inner}, {b.data(), size.width}, {c.data(), size.width});
    add_transposed_product(size, {flipped.data(), size.rows}, {b.data(), size.width}, {c.data(), size.width});
    for (std::size_t i = 0; i < c.size(); ++i) {
      double sum = 0;
      for (std::size_t k = 0; k < size.inner; ++k)
        sum += a[i / size.width * size.inner + k] * b[k * size.width + i % size.width];
      ASSERT_NEAR(c[i], 1 + 2 * sum, 1e-3);
    }
  });
}

TEST(VectorMath, IgnoresThePaddingInMaximaAndProbabilities) {
  on_every_instruction_set([] {
    std::vector<float> values(32, 99);
    std::fill_n(values.begin(), 18, 0.0F);
    values[17] = std::log(3.0F);
    EXPECT_EQ(arg_max(values.data(), 18), 17);
    softmax(values.data(), 18);
    EXPECT_NEAR(values[17], 0.15, 1e-6);
    EXPECT_EQ(values[31], 0);
  });
}

TEST(ByteLayer, IsExactForWholeWeightsEvenAtTheExtremes) {
  Random random(2);
  constexpr std::size_t kInputs = 24;
  constexpr std::size_t kOutputs = 50;
  std::vector<float> weights(kInputs * kOutputs, 63);
  for (std::size_t i = 4 * kOutputs; i < weights.size(); ++i) weights[i] = static_cast<float>(random.below(127)) - 63;
  std::vector<std::uint8_t> inputs(15 * kInputs, 255);
  for (std::size_t i = kInputs; i < inputs.size(); ++i) inputs[i] = random.below(256);
  const auto biases = random_values(random, kOutputs);
  const ByteLayer layer(kInputs, kOutputs, {weights.data(), kOutputs}, biases.data());
  on_every_instruction_set([&] {
    std::vector<float> outputs(15 * layer.width());
    layer.apply(15, {inputs.data(), kInputs}, {outputs.data(), layer.width()});
    for (std::size_t row = 0; row < 15; ++row) {
      for (std::size_t column = 0; column < kOutputs; ++column) {
        double sum = biases[column];
        for (std::size_t k = 0; k < kInputs; ++k)
          sum += (inputs[row * kInputs + k] - 128) / 64.0 * weights[k * kOutputs + column];
        ASSERT_NEAR(outputs[row * layer.width() + column], sum, 1e-3);
      }
    }
  });
}

/// Minus infinity unless the heads form a tree with one root.
double tree_score(const std::vector<std::int32_t>& heads, View<const float> scores) {
  double sum = 0;
  int roots = 0;
  for (std::int32_t word = 0; word < std::ssize(heads); ++word) {
    std::int32_t top = word;
    for (std::size_t i = 0; i < heads.size(); ++i) top = heads[top];
    roots += heads[word] == word ? 1 : 0;
    if (heads[top] != top || roots > 1) return -HUGE_VAL;
    sum += scores[word][heads[word]];
  }
  return sum;
}

TEST(SpanningTree, IsTheBestOfAllTreesWithOneRoot) {
  Random random(3);
  for (int round = 0; round < 150; ++round) {
    const auto size = static_cast<std::int32_t>(1 + random.below(5));
    const auto values = random_values(random, std::size_t{16} * size);
    const View<const float> scores{values.data(), 16};
    double best = -HUGE_VAL;
    std::vector<std::int32_t> heads(size);
    for (int code = 0; code < std::pow(size, size); ++code) {
      for (int word = 0, rest = code; word < size; ++word, rest /= size) heads[word] = rest % size;
      best = std::max(best, tree_score(heads, scores));
    }
    ASSERT_NEAR(tree_score(best_tree(size, scores), scores), best, 1e-5);
  }
}

}  // namespace
}  // namespace wortkern
