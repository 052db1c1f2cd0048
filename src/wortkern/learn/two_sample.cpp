// The maximum mean discrepancy (Gretton et al. 2012) with a permutation test. In a centred kernel the sums within each
// side equal the sum across them, negated, so a permutation costs one product.
#include "wortkern/learn/two_sample.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

#include "wortkern/base/random.hpp"

namespace wortkern {
namespace {

class Shuffler {
 public:
  Shuffler(std::span<const std::uint32_t> sides, std::span<const std::uint32_t> groups, std::uint64_t seed)
      : sides_(sides), groups_(groups), random_(seed), swapped_(std::ranges::max(groups) + 1) {
    std::vector<unsigned> present(swapped_.size());
    for (std::size_t i = 0; i < sides.size(); ++i) present[groups[i]] |= 1U << sides[i];
    for (std::uint32_t group = 0; group < present.size(); ++group) {
      if (present[group] == 3) shared_.push_back(group);
      if (present[group] != 1 && present[group] != 2) continue;
      own_.push_back(group);
      own_sides_.push_back(present[group] - 1);
    }
  }

  /// The first draw is the sides as they are.
  void draw(float* sides) {
    for (std::size_t i = 0; i < sides_.size(); ++i) sides[i] = static_cast<float>(sides_[i] ^ swapped_[groups_[i]]);
    std::vector<std::uint32_t> dealt = own_sides_;
    random_.shuffle(dealt);
    for (std::size_t i = 0; i < own_.size(); ++i) swapped_[own_[i]] = dealt[i] ^ own_sides_[i];
    for (const std::uint32_t group : shared_) swapped_[group] = random_.below(2);
  }

  TwoSampleTest describe(std::size_t permutations) const {
    const auto all = static_cast<double>(own_.size());
    const auto second = static_cast<double>(std::ranges::count(own_sides_, 1));
    const double ways = std::exp2(shared_.size()) *
                        std::exp(std::lgamma(all + 1) - std::lgamma(second + 1) - std::lgamma(all - second + 1));
    const double mirror_images = 2 * second == all ? 2 : 1;
    return {.least_p = std::max(mirror_images / ways, 1 / static_cast<double>(permutations + 1)),
            .groups = own_.size() + shared_.size(),
            .shared_groups = shared_.size()};
  }

 private:
  std::span<const std::uint32_t> sides_;
  std::span<const std::uint32_t> groups_;
  Random random_;
  std::vector<std::uint32_t> swapped_;
  std::vector<std::uint32_t> shared_;
  std::vector<std::uint32_t> own_;
  std::vector<std::uint32_t> own_sides_;
};

double discrepancy(const CentredProducts& kernel, const float* sides, const float* products) {
  const double second = std::accumulate(sides, sides + kernel.size(), 0.0);
  const double first = static_cast<double>(kernel.size()) - second;
  const double sum = dot(sides, products, kernel.size());
  const double own = dot(sides, kernel.diagonal().data(), kernel.size());
  const auto mean_within = [](double total, double size) { return size > 1 ? total / (size * (size - 1)) : 0; };
  return mean_within(sum - own, second) + mean_within(sum - kernel.total_variance() + own, first) +
         2 * sum / (first * second);
}

}  // namespace

TwoSampleTest test_two_samples(const KernelProducts& kernel, std::span<const std::uint32_t> sides,
                               std::span<const std::uint32_t> groups, std::size_t permutations, std::uint64_t seed) {
  constexpr std::size_t kAtOnce = 64;
  const CentredProducts centred(kernel);
  Shuffler shuffler(sides, groups, seed);
  TwoSampleTest test = shuffler.describe(permutations);
  if (centred.total_variance() == 0) return test;
  std::vector<double> values;
  while (values.size() <= permutations) {
    Vectors drawn(std::min(kAtOnce, permutations + 1 - values.size()), kernel.size());
    for (std::size_t i = 0; i < drawn.rows(); ++i) shuffler.draw(drawn[i]);
    const Vectors products = centred.times(drawn);
    for (std::size_t i = 0; i < drawn.rows(); ++i) values.push_back(discrepancy(centred, drawn[i], products[i]));
  }
  test.discrepancy = values.front();
  // Draws that equal the observed one but for rounding must count.
  const double slack = 1e-5 * (std::abs(test.discrepancy) + centred.total_variance() / std::pow(kernel.size(), 2));
  const auto reaching = std::ranges::count_if(values, [&](double value) { return value >= test.discrepancy - slack; });
  test.p = static_cast<double>(reaching) / static_cast<double>(values.size());
  return test;
}

}  // namespace wortkern
