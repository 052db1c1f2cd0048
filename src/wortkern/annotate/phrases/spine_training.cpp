#include <algorithm>
#include <map>
#include <numeric>

#include "wortkern/annotate/phrases/category.hpp"
#include "wortkern/annotate/phrases/perceptron.hpp"
#include "wortkern/annotate/phrases/spine_model.hpp"
#include "wortkern/base/random.hpp"
#include "wortkern/formats/treebanks/builder.hpp"

namespace wortkern {
namespace {

constexpr int kTrialEpochs = 3;
constexpr int kEpochs = 12;
constexpr std::int32_t kMargin = 100;
constexpr std::size_t kMoveBytes = 1'000'000;
constexpr std::size_t kLabelBytes = 900'000;
/// The share of words whose head, and of words whose relation, is made wrong, as a parser's will be.
constexpr double kNoise = 0.04;

bool is_wrapper(const PhraseExample& example, const Phrase& node) {
  return node.parent == kRoot && node.token < 0 && is_root_category((*example.categories)[node.category]);
}

/// Knows the actions that build an example's tree. Each phrase is built by the last of its words to take a turn.
class Oracle {
 public:
  Oracle(const PhraseExample& example, const SpineBuilder& builder, const std::vector<std::string>& categories)
      : nodes_(example.phrases),
        leaf_(example.tokens.size(), kRoot),
        end_(nodes_.size()),
        last_turn_(nodes_.size(), -1),
        actions_(nodes_.size(), kStop),
        turn_(example.tokens.size(), -1) {
    for (std::size_t i = 0; i < builder.order().size(); ++i) turn_[builder.order()[i]] = static_cast<std::int32_t>(i);
    for (auto i = static_cast<std::int32_t>(nodes_.size()); i-- > 0;) {
      const Phrase& node = nodes_[i];
      end_[i] = std::max(end_[i], i + 1);
      if (node.token >= 0) {
        leaf_[node.token] = i;
        last_turn_[i] = turn_[node.token];
      } else if (!is_wrapper(example, node)) {
        const auto found = std::ranges::find(categories, bare_category((*example.categories)[node.category]));
        if (found != categories.end()) actions_[i] = static_cast<Action>(kOpen + (found - categories.begin()));
      }
      if (node.parent == kRoot) continue;
      end_[node.parent] = std::max(end_[node.parent], end_[i]);
      last_turn_[node.parent] = std::max(last_turn_[node.parent], last_turn_[i]);
    }
  }

  /// The builder must then apply it.
  Action next(const SpineBuilder& builder) {
    if (token_ != builder.token()) open_ = leaf_[token_ = builder.token()];
    if (open_ == kRoot) return kStop;
    for (const Action take : {kTakeRight, kTakeLeft}) {
      if (!builder.allows(take)) continue;
      if (const std::int32_t leaf = leaf_[builder.neighbour(take)]; leaf > open_ && leaf < end_[open_]) return take;
    }
    do {
      open_ = nodes_[open_].parent;
      if (open_ == kRoot || last_turn_[open_] != turn_[token_] || !builder.allows(kOpen)) return kStop;
    } while (actions_[open_] == kStop);
    return actions_[open_];
  }

 private:
  std::span<const Phrase> nodes_;
  std::vector<std::int32_t> leaf_;       ///< by token
  std::vector<std::int32_t> end_;        ///< by node: the first one after it that is not below it
  std::vector<std::int32_t> last_turn_;  ///< by node
  std::vector<Action> actions_;          ///< by node; kStop for one that is not built
  std::vector<std::int32_t> turn_;       ///< by token
  std::int32_t token_ = -1;
  std::int32_t open_ = kRoot;
};

/// Moves some words up to their head's head, which keeps the tree a tree, and gives some a neighbour's relation.
std::vector<Token> with_mistakes(std::span<const Token> given, Random& random) {
  std::vector<Token> tokens(given.begin(), given.end());
  for (Token& token : tokens) {
    if (random.fraction() < kNoise && token.head >= 0 && tokens[token.head].head >= 0)
      token.head = tokens[token.head].head;
    if (random.fraction() < kNoise) token.relation = given[random.below(given.size())].relation;
  }
  return tokens;
}

}  // namespace

void SpineModel::choose_categories(std::span<const PhraseExample> examples) {
  std::map<std::string, std::size_t> counts;
  root_ = "ROOT";
  for (const PhraseExample& example : examples) {
    for (const Phrase& node : example.phrases) {
      const std::string_view label = (*example.categories)[node.category];
      if (is_wrapper(example, node)) {
        root_ = label;
      } else if (node.token < 0) {
        ++counts[std::string(bare_category(label))];
      }
    }
  }
  for (const auto& entry : counts) categories_.push_back(entry.first);
  std::stable_sort(categories_.begin(), categories_.end(),
                   [&](const auto& a, const auto& b) { return counts[a] > counts[b]; });
  categories_.resize(std::min(categories_.size(), kMostCategories));
}

SpineModel::SpineModel(std::span<const PhraseExample> examples) {
  choose_categories(examples);
  std::map<const Annotation*, std::vector<std::uint32_t>> tag_hashes;
  for (const PhraseExample& example : examples) {
    if (!tag_hashes.contains(example.annotation)) tag_hashes[example.annotation] = hash_tags(*example.annotation);
  }
  Perceptron<kMoves> moves(kMargin);
  Perceptron<kMostCategories> labels(kMargin);
  std::vector<std::size_t> order(examples.size());
  std::iota(order.begin(), order.end(), 0);
  Random random(1);
  SpineBuilder builder;
  for (int epoch = 0; epoch < kTrialEpochs + kEpochs; ++epoch) {
    if (epoch == kTrialEpochs) {
      moves.allot_places(kMoveBytes);
      labels.allot_places(kLabelBytes);
    }
    random.shuffle(order);
    for (const std::size_t i : order) {
      const PhraseExample& example = examples[i];
      builder.start(*example.annotation, with_mistakes(example.tokens, random), tag_hashes[example.annotation]);
      for (Oracle oracle(example, builder, categories_); !builder.is_done();) {
        const Action right = oracle.next(builder);
        const SpineBuilder::Features features = builder.features();
        moves.learn(features, std::min(right, kOpen),
                    [&](std::size_t move) { return builder.allows(static_cast<Action>(move)); });
        if (right >= kOpen)
          labels.learn(features, right - kOpen, [&](std::size_t label) { return label < categories_.size(); });
        builder.apply(right);
      }
    }
  }
  moves_ = moves.finish();
  labels_ = labels.finish();
}

}  // namespace wortkern
