#include <gmock/gmock.h>
#include <hwy/targets.h>

#include "kernels/naive_kernels.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/base/random.hpp"
#include "wortkern/kernels/tree_gram.hpp"
#include "wortkern/kernels/wide_number.hpp"

namespace wortkern {
namespace {

struct Node {
  Symbol label;
  Symbol word = 0;
  std::vector<Node> children;
};
using Forest = std::vector<Node>;

void flatten(const Node& node, Forests& forests) {
  forests.nodes.push_back({node.label, node.word, static_cast<std::uint32_t>(node.children.size())});
  for (const Node& child : node.children) flatten(child, forests);
}

Forests flatten(const std::vector<Forest>& documents) {
  Forests forests;
  for (const Forest& forest : documents) {
    for (const Node& tree : forest) flatten(tree, forests);
    forests.starts.push_back(forests.nodes.size());
  }
  return forests;
}

double delta(const Node& a, const Node& b, const Kernel& kernel);

/// All ways to go on from the pair of children i and j, that pair included.
double sequences_from(const Node& a, const Node& b, std::size_t i, std::size_t j, const Kernel& kernel) {
  double ways = 1;
  for (std::size_t k = i + 1; k < a.children.size(); ++k) {
    for (std::size_t l = j + 1; l < b.children.size(); ++l) {
      ways += std::pow(kernel.decay, static_cast<double>(k - i + l - j)) * sequences_from(a, b, k, l, kernel);
    }
  }
  return delta(a.children[i], b.children[j], kernel) * ways;
}

double delta(const Node& a, const Node& b, const Kernel& kernel) {
  if (a.label != b.label) return 0;
  if (kernel.kind == KernelKind::kPartialTree) {
    const double leaf = kernel.decay * kernel.decay;
    double sum = a.word != 0 && a.word == b.word ? kernel.depth_decay * leaf : 0;
    for (std::size_t i = 0; i < a.children.size(); ++i) {
      for (std::size_t j = 0; j < b.children.size(); ++j) sum += sequences_from(a, b, i, j, kernel);
    }
    return kernel.depth_decay * (leaf + sum);
  }
  if (a.word != b.word || !std::ranges::equal(a.children, b.children, {}, &Node::label, &Node::label)) return 0;
  double product = kernel.decay;
  for (std::size_t i = 0; i < a.children.size(); ++i) {
    product *= (kernel.kind == KernelKind::kSubsetTree ? 1 : 0) + delta(a.children[i], b.children[i], kernel);
  }
  return product;
}

void collect(const Forest& forest, std::vector<const Node*>& nodes) {
  for (const Node& node : forest) {
    nodes.push_back(&node);
    collect(node.children, nodes);
  }
}

double naive_kernel(const Forest& x, const Forest& y, const Kernel& kernel) {
  std::vector<const Node*> in_x;
  std::vector<const Node*> in_y;
  collect(x, in_x);
  collect(y, in_y);
  double sum = 0;
  for (const Node* a : in_x) {
    for (const Node* b : in_y) sum += delta(*a, *b, kernel);
  }
  return sum;
}

Node random_tree(Random& random, std::size_t depth, bool with_words) {
  Node node{static_cast<Symbol>(1 + random.below(depth > 1 ? 2 : 3))};
  for (std::size_t i = depth == 0 ? 0 : random.below(5); i > 0; --i) {
    node.children.push_back(random_tree(random, random.below(depth), with_words));
  }
  if (with_words && node.children.empty()) node.word = 1 + random.below(2);
  return node;
}

std::vector<Forest> random_documents(Random& random, std::size_t size, bool with_words) {
  std::vector<Forest> documents(size);
  for (Forest& forest : documents) {
    for (std::size_t i = random.below(3); i > 0; --i) forest.push_back(random_tree(random, 3, with_words));
  }
  documents.back() = documents.front();
  return documents;
}

double value(const Forest& x, const Forest& y, const std::string& kernel, bool normalize = false) {
  return tree_gram<double>(flatten({x, y}), parse_kernel(kernel), {{0, 1}, {1, 2}, {}, normalize}).values[0][0];
}

const std::vector<std::string> kKernels{"subtree:0.7", "subset-tree:0.4", "subset-tree:1", "partial-tree:0.6,0.3",
                                        "partial-tree:1,1"};

TEST(TreeKernels, MatchTheDefinitionOnEveryInstructionSet) {
  Random random(1);
  for (const auto target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    for (const bool with_words : {false, true}) {
      const auto documents = random_documents(random, 14, with_words);
      for (const std::string& name : kKernels) {
        const Kernel kernel = parse_kernel(name);
        naive::Table table(documents.size());
        for (std::size_t x = 0; x < documents.size(); ++x) {
          for (const Forest& y : documents) table[x].push_back(naive_kernel(documents[x], y, kernel));
        }
        for (const GramRequest& request : naive::requests(random, documents.size())) {
          EXPECT_TRUE(naive::agrees(tree_gram<double>(flatten(documents), kernel, request), table, request)) << name;
          EXPECT_TRUE(naive::agrees(tree_gram<float>(flatten(documents), kernel, request), table, request)) << name;
        }
      }
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(TreeKernels, HandOverRowsOnlyWhenTheyAreFinal) {
  Random random(3);
  const auto documents = random_documents(random, 3000, false);
  GramRequest request = GramRequest::square({5, 3000});
  std::vector<std::vector<double>> early;
  request.on_rows = [&](const Matrix<double>& values, Range rows) {
    EXPECT_EQ(rows.begin, early.size());
    for (std::size_t row = rows.begin; row < rows.end; ++row)
      early.emplace_back(values[row], values[row] + values.columns());
  };
  set_thread_count(1);
  const auto gram = tree_gram<double>(flatten(documents), parse_kernel("subset-tree:0.4"), request);
  set_thread_count(0);
  ASSERT_FALSE(early.empty());
  for (std::size_t row = 0; row < early.size(); ++row)
    ASSERT_TRUE(std::equal(early[row].begin(), early[row].end(), gram.values[row])) << row;
}

TEST(TreeKernels, MatchTheDefinitionAcrossTiles) {
  Random random(2);
  const auto documents = random_documents(random, 2800, false);
  ASSERT_GT(flatten(documents).nodes.size(), 13'000);
  for (const char* name : {"subset-tree:0.4", "partial-tree:0.6,0.3"}) {
    const auto gram = tree_gram<float>(flatten(documents), parse_kernel(name), {{0, 2800}, {0, 2800}, {}, false});
    for (int i = 0; i < 500; ++i) {
      const std::size_t x = random.below(2800);
      const std::size_t y = random.below(2800);
      const double expected = naive_kernel(documents[x], documents[y], parse_kernel(name));
      ASSERT_NEAR(gram.values[x][y], expected, 1e-5 * expected);
    }
  }
}

TEST(TreeKernels, WorkedExample) {
  enum : Symbol { kNp = 1, kDet, kNoun, kThe, kDog, kCat };
  const Forest dog{{kNp, 0, {{kDet, kThe}, {kNoun, kDog}}}};
  const Forest cat{{kNp, 0, {{kDet, kThe}, {kNoun, kCat}}}};
  EXPECT_EQ(value(dog, cat, "subtree:0.5"), 0.5);                            // (Det the)
  EXPECT_EQ(value(dog, dog, "subtree:0.5"), 0.5 + 0.5 + 0.125);              // both preterminals, and the whole
  EXPECT_EQ(value(dog, cat, "subset-tree:0.5"), 0.5 + 0.5 * (1 + 0.5) * 1);  // (Det the); NP without and with "the"
  // Det: 2, without and with its word. Noun: 1. NP: alone 1, with Det 2, with Noun 1, with both 2.
  EXPECT_EQ(value(dog, cat, "partial-tree:1,1"), 2 + 1 + 6);
}

TEST(TreeKernels, DoNotOverflow) {
  // Each of 1,500 different children is in a fragment or not: 2^1500 fragments, and half of them lack the last word.
  Node wide{1};
  for (Symbol i = 0; i < 1500; ++i) wide.children.push_back({2 + i, 1});
  Node other = wide;
  other.children.back().word = 2;
  EXPECT_NEAR(value({wide}, {other}, "subset-tree:1", true), 0.5, 1e-12);
  EXPECT_NEAR(value({wide}, {other}, "partial-tree:1,1", true), 2.0 / 3, 1e-12);
  EXPECT_THROW(value({wide}, {other}, "subset-tree:1"), InputError);
  EXPECT_DOUBLE_EQ(static_cast<double>((WideNumber(1e300) * 1e300 * 4 + 1).inverse_root()), 0.5e-300);
}

TEST(TreeKernels, TakeVeryDeepTrees) {
  Forests forests;
  for (Symbol i = 1; i <= 50'000; ++i) forests.nodes.push_back({i, 0, i < 50'000 ? 1U : 0U});
  forests.starts.push_back(forests.nodes.size());
  EXPECT_EQ(tree_gram<double>(forests, parse_kernel("subset-tree:1"), {{0, 1}, {0, 1}, {}, false}).values[0][0],
            50'000.0 * 50'001 / 2);
}

}  // namespace
}  // namespace wortkern
