#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <bit>

#include "kernels/naive_kernels.hpp"
#include "support/corpora.hpp"
#include "wortkern/kernels/layer_kernels.hpp"

namespace wortkern {
namespace {

std::map<naive::Substring, double> subsequences(std::span<const Symbol> text, const Kernel& kernel) {
  std::map<naive::Substring, double> features;
  for (unsigned chosen = 1; chosen < 1U << text.size(); ++chosen) {
    if (static_cast<std::size_t>(std::popcount(chosen)) != kernel.length) continue;
    naive::Substring symbols;
    for (std::size_t i = 0; i < text.size(); ++i) {
      if ((chosen >> i & 1U) != 0) symbols.push_back(text[i]);
    }
    features[symbols] += std::pow(kernel.decay, std::bit_width(chosen) - std::countr_zero(chosen));
  }
  return features;
}

TEST(SubsequenceKernel, MatchesTheDefinitionOnEveryInstructionSet) {
  Random random(1);
  Corpus corpus;
  for (int i = 0; i < 70; ++i)
    add_document(corpus, random_text(random, {"a", "a", "ä", std::string(1, '\0')}, random.below(9)));
  LayerKernels kernels({&corpus}, Layer::kChars, {});
  for (const char* name : {"subsequence:1,0.5", "subsequence:2,1", "subsequence:3,0.3", "subsequence:6,0.9"}) {
    const Kernel kernel = parse_kernel(name);
    std::vector<std::map<naive::Substring, double>> features;
    for (std::size_t i = 0; i < 70; ++i) features.push_back(subsequences(kernels.sequences()[i], kernel));
    naive::Table table(70, std::vector<double>(70));
    for (std::size_t x = 0; x < 70; ++x) {
      for (std::size_t y = 0; y < 70; ++y) {
        for (const auto& [symbols, value] : features[x])
          table[x][y] += features[y].contains(symbols) ? value * features[y][symbols] : 0;
      }
    }
    for (const auto target : hwy::SupportedAndGeneratedTargets()) {
      hwy::SetSupportedTargetsForTest(target);
      for (const GramRequest& request : naive::requests(random, 70)) {
        EXPECT_TRUE(naive::agrees(kernels.gram<double>(kernel, request), table, request)) << name;
      }
    }
    hwy::SetSupportedTargetsForTest(0);
  }
}

TEST(SubsequenceKernel, WorkedExample) {
  // "cat" has ca and at (span 2) and ct (span 3); "cart" has ca (2), at (3) and ct (4).
  const Corpus corpus = corpus_of({"cat", "cart"});
  const auto gram = LayerKernels({&corpus}, Layer::kChars, {})
                        .gram<double>(parse_kernel("subsequence:2,0.5"), {{0, 1}, {1, 2}, {}, false});
  EXPECT_EQ(gram.values[0][0], std::pow(0.5, 4) + std::pow(0.5, 5) + std::pow(0.5, 7));
}

}  // namespace
}  // namespace wortkern
