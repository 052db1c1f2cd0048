// Adam with weight decay, a short warm-up and a linear fall to 0. Word vectors are updated only when they are used,
// each by its own mean squared gradient. A step has a fixed number of shards, so threads do not change the result.
#include "wortkern/annotate/network/training.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "wortkern/annotate/network/backpropagation.hpp"
#include "wortkern/base/model_file.hpp"
#include "wortkern/base/progress.hpp"
#include "wortkern/base/threads.hpp"

namespace wortkern {
namespace {

constexpr ModelKind kCheckpoint{"training checkpoint", 1};
constexpr std::size_t kShards = 2;
constexpr std::size_t kShardWords = 500;
constexpr double kVectorRate = 0.06;

struct Schedule {
  std::size_t epochs;
  double dropout;
  double rate;
  double weight_decay;
};

/// A small treebank is seen many times, and needs more against overfitting.
Schedule schedule_for(std::size_t words, const TrainingOptions& options) {
  const std::size_t epochs = std::clamp<std::size_t>(20'000'000 / words, 5, 40);
  Schedule schedule = words < 1'000'000 ? Schedule{epochs, 0.25, 0.008, 0.08} : Schedule{epochs, 0.1, 0.004, 0.03};
  if (options.epochs > 0) schedule.epochs = options.epochs;
  if (options.dropout >= 0) schedule.dropout = options.dropout;
  return schedule;
}

/// Shards of sentences of like length, the longest first, in random order.
std::vector<std::vector<Span>> deal(std::vector<Span> pieces, Random& random) {
  random.shuffle(pieces);
  constexpr std::size_t kPool = 100;  // larger pools would be faster, but each step would see less variety
  for (std::size_t first = 0; first < pieces.size(); first += kPool) {
    const auto pool = std::span(pieces).subspan(first, std::min(kPool, pieces.size() - first));
    std::ranges::stable_sort(pool, std::greater(), &Span::size);
  }
  std::vector<std::vector<Span>> shards;
  std::size_t words = kShardWords;
  for (const Span piece : pieces) {
    if (words + piece.size() / 2 >= kShardWords) {
      shards.emplace_back();
      words = 0;
    }
    shards.back().push_back(piece);
    words += piece.size();
  }
  for (auto& shard : shards) std::ranges::stable_sort(shard, std::greater(), &Span::size);
  random.shuffle(shards);
  return shards;
}

class Trainer {
 public:
  Trainer(const NetworkDesign& design, const Examples& examples, Schedule schedule, std::uint64_t seed)
      : parameters(design, seed),
        schedule_(schedule),
        passes_(kShards, Backpropagation(design, examples, parameters)),
        means_(parameters.weights.size(), 0),
        squares_(means_),
        vector_squares_(design.vocabulary.size()) {}

  /// `pace` scales the learning rates. Returns the loss.
  double step(std::span<const std::vector<Span>> shards, double pace, std::uint64_t seed) {
    std::array<double, kShards> losses{};
    for (Backpropagation& pass : passes_) pass.feature_uses.clear();
    parallel_for(shards.size(), [&](std::size_t i) {
      losses[i] = passes_[i].run(shards[i], static_cast<float>(schedule_.dropout), seed + i);
    });
    update_weights(pace);
    parallel_for(kShards, [&](std::size_t share) { update_vectors(share, pace); });
    return std::accumulate(losses.begin(), losses.end(), 0.0);
  }

  template <class Transfer>
  void transfer_state(Transfer&& transfer) {
    transfer(parameters.weights, parameters.vectors, means_, squares_, vector_squares_);
    parameters.transpose_weights();
  }

  Parameters parameters;

 private:
  void update_weights(double pace) {
    constexpr std::size_t kPart = 1U << 16U;
    Buffer<float>& gradients = passes_[0].gradients;
    std::vector<float> norms(gradients.size() / kPart + 1);
    parallel_ranges(gradients.size(), kPart, [&](std::size_t begin, std::size_t end) {
      const std::span part(&gradients[begin], end - begin);
      for (std::size_t i = 1; i < kShards; ++i) {
        add_to(part, &passes_[i].gradients[begin]);
        std::fill_n(&passes_[i].gradients[begin], part.size(), 0.0F);
      }
      norms[begin / kPart] = squared_norm(part);
    });
    // Gradients are scaled to one length, so no single batch can throw the weights off.
    const float norm = std::sqrt(std::accumulate(norms.begin(), norms.end(), 1e-12F));
    const AdamStep adam{1 / norm, static_cast<float>(pace * schedule_.rate),
                        static_cast<float>(1 - pace * schedule_.rate * schedule_.weight_decay)};
    parallel_ranges(gradients.size(), kPart, [&](std::size_t begin, std::size_t end) {
      run_adam(adam, {&parameters.weights[begin], end - begin}, &gradients[begin], &means_[begin], &squares_[begin]);
    });
    parameters.transpose_weights();
  }

  void update_vectors(std::size_t share, double pace) {
    std::vector<std::uint64_t> uses;  // feature, shard, row
    for (std::uint64_t i = 0; i < kShards; ++i) {
      for (const auto use : passes_[i].feature_uses) {
        if (use.feature % kShards == share) uses.push_back(std::uint64_t{use.feature} << 32U | i << 24U | use.row);
      }
    }
    std::ranges::sort(uses);
    std::array<float, kWordWidth> gradient{};
    for (std::size_t i = 0; i < uses.size(); ++i) {
      const std::size_t feature = uses[i] >> 32U;
      add_to(gradient, passes_[uses[i] >> 24U & 0xFFU].word_gradient(uses[i] & 0xFFFFFFU));
      if (i + 1 < uses.size() && uses[i + 1] >> 32U == feature) continue;
      float& square = vector_squares_[feature];
      const float latest = squared_norm(gradient) / kWordWidth;
      square = square == 0 ? latest : 0.97F * square + 0.03F * latest;
      // The floor keeps a word that is already right from taking full steps.
      add_to({&parameters.vectors[feature * kWordWidth], kWordWidth}, gradient.data(),
             static_cast<float>(-pace * kVectorRate / (std::sqrt(square) + 0.01)));
      gradient = {};
    }
  }

  Schedule schedule_;
  std::vector<Backpropagation> passes_;
  Buffer<float> means_;
  Buffer<float> squares_;
  std::vector<float> vector_squares_;
};

/// Tells one training from another.
std::uint64_t fingerprint(const NetworkDesign& design, const Examples& examples, Schedule schedule,
                          std::uint64_t seed) {
  BinaryWriter writer;
  design.save(writer);
  writer.write(examples.pieces, schedule, seed);
  for (const Examples::Word& word : examples.words)
    writer.write(word.type, word.tags, word.features, word.head, word.relation, word.entity);
  return checksum(writer.bytes());
}

/// Returns the number of epochs that are done.
std::size_t resume(const std::filesystem::path& checkpoint, std::uint64_t expected, Trainer& trainer) {
  if (checkpoint.empty() || !std::filesystem::exists(checkpoint)) return 0;
  const ModelFile file(checkpoint, kCheckpoint);
  BinaryReader reader = file.content();
  std::uint64_t found = 0;
  std::uint64_t epochs = 0;
  reader.read(found, epochs);
  if (found != expected) return 0;
  trainer.transfer_state([&](auto&... state) {
    const std::array sizes{state.size()...};
    reader.read(state...);
    reader.require(sizes == std::array{state.size()...});
  });
  return epochs;
}

}  // namespace

Network train_network(std::span<const Corpus> corpora, const TrainingOptions& options) {
  NetworkDesign design{.layers = static_cast<std::uint32_t>(options.layers),
                       .cells = static_cast<std::uint32_t>(padded_width(options.cells))};
  const Examples examples(corpora, design);
  const std::size_t words = examples.words.size();
  const Schedule schedule = schedule_for(words, options);
  const std::size_t epochs = schedule.epochs;
  const auto tell = [&](const std::string& news) {
    if (options.on_news) options.on_news(news);
  };

  Trainer trainer(design, examples, schedule, options.seed);
  const std::uint64_t identity = fingerprint(design, examples, schedule, options.seed);
  const std::size_t done = resume(options.checkpoint, identity, trainer);
  if (done == 0 && !options.checkpoint.empty() && std::filesystem::exists(options.checkpoint)) {
    tell(
        fmt::format("{} is from a training with other data or options, so this one starts anew and replaces it after "
                    "the first epoch. To keep it, stop now and name another model with -o.",
                    options.checkpoint.string()));
  }
  if (done > 0) tell(fmt::format("Going on after epoch {}, from {}.", done, options.checkpoint.string()));
  for (std::size_t epoch = done; epoch < epochs; ++epoch) {
    Random random(Random(options.seed).next() + epoch);
    const auto shards = deal(examples.pieces, random);
    double loss = 0;
    {
      Progress progress(fmt::format("epoch {} of {}", epoch + 1, epochs), shards.size());
      for (std::size_t first = 0; first < shards.size(); first += kShards) {
        const double time =
            (static_cast<double>(epoch) + static_cast<double>(first + 1) / static_cast<double>(shards.size() + 1)) /
            static_cast<double>(epochs);
        loss += trainer.step(std::span(shards).subspan(first, std::min(kShards, shards.size() - first)),
                             std::min(time / 0.02, 1 - time), random.next());
        progress.advance(kShards);
      }
    }
    if (!options.checkpoint.empty()) {
      BinaryWriter writer;
      writer.write(identity, std::uint64_t{epoch + 1});
      trainer.transfer_state([&](const auto&... state) { writer.write(state...); });
      write_model_file(options.checkpoint, kCheckpoint, writer);
    }
    tell(fmt::format("Epoch {} of {}: loss {:.3f} a word.", epoch + 1, epochs, loss / static_cast<double>(words)));
  }
  return {std::move(design), trainer.parameters};
}

}  // namespace wortkern
