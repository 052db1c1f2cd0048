#include <algorithm>
#include <cmath>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/classify/kernel_block.hpp"
#include "wortkern/classify/scorer.hpp"
#include "wortkern/classify/stored_terms.hpp"

namespace wortkern {
namespace {

/// Parts of a text such that the kernel sum of part i, less those of the parts `within` it, is the share of item i.
struct Parts {
  EncodedLayer texts;
  std::vector<std::vector<std::size_t>> within;
};

/// A subsequence belongs to its last symbol.
Parts prefixes(std::span<const Symbol> symbols) {
  Parts parts{.within = std::vector<std::vector<std::size_t>>(symbols.size())};
  for (std::size_t i = 0; i < symbols.size(); ++i) {
    append_text(symbols.first(i + 1), {}, parts.texts);
    if (i > 0) parts.within[i] = {i - 1};
  }
  return parts;
}

/// A fragment belongs to its root.
Parts subtrees(std::span<const ForestNode> nodes) {
  Parts parts{.within = std::vector<std::vector<std::size_t>>(nodes.size())};
  std::vector<std::size_t> sizes(nodes.size(), 1);
  for (std::size_t i = nodes.size(); i-- > 0;) {
    for (std::uint32_t child = 0; child < nodes[i].arity; ++child) {
      parts.within[i].push_back(i + sizes[i]);
      sizes[i] += sizes[i + sizes[i]];
    }
  }
  for (std::size_t i = 0; i < nodes.size(); ++i) append_text({}, nodes.subspan(i, sizes[i]), parts.texts);
  return parts;
}

class KernelScorer final : public Scorer {
 public:
  KernelScorer(Setting::Term term, std::size_t training_texts, EncodedLayer support, Machines machines)
      : term_(std::move(term)),
        training_texts_(training_texts),
        support_(std::move(support)),
        weights_(std::move(machines.weights)) {
    bias = machines.bias;
  }

  Scores score(const EncodedTexts& texts) const override {
    Scores scores(texts.size(), bias.classes());
    for_each_row(texts[term_.layer], support_, [&](std::size_t text, std::span<const float> row) {
      for (std::size_t machine = 0; machine < bias.machines; ++machine) {
        double sum = bias.values[machine];
        for (std::size_t i = 0; i < row.size(); ++i) sum += row[i] * weights_[i][machine];
        scores[text][machine] = static_cast<float>(sum);
      }
    });
    return scores;
  }

  // The last row, the whole text, has the same values as in `score`, and so tells how to normalize the parts.
  void explain(const EncodedTexts& texts, std::size_t text, std::size_t machine,
               const std::function<void(const Share&)>& on_share) const override {
    const EncodedLayer& layer = texts[term_.layer];
    const bool of_nodes = is_tree_kernel(term_.kernel.kind);
    Parts parts = of_nodes ? subtrees(layer.forests[text]) : prefixes(layer.sequences[text]);
    EncodedLayer whole;
    append_text(layer, text, whole);
    append_text(layer, text, parts.texts);
    const Matrix<double> normalized = kernel_block<double>(std::move(whole), support_, term_.kernel);
    const Matrix<double> raw = kernel_block<double>(std::move(parts.texts), support_, term_.kernel, false);
    std::vector<double> sums(parts.within.size());
    for (std::size_t i = 0; i < raw.columns(); ++i) {
      if (normalized[0][i] == 0) continue;
      const double factor = weights_[i][machine] * normalized[0][i] / raw[sums.size()][i];
      for (std::size_t part = 0; part < sums.size(); ++part) sums[part] += factor * raw[part][i];
    }
    for (std::size_t part = 0; part < sums.size(); ++part) {
      double own = sums[part];
      for (const std::size_t smaller : parts.within[part]) own -= sums[smaller];
      on_share({term_.layer, {part, part + 1}, of_nodes, own});
    }
  }

  void compare(const EncodedTexts& texts, const EncodedTexts& training, const OnSimilarities& use) override {
    for_each_row(texts[term_.layer], training[term_.layer], use);
  }

  std::vector<Layer> layers() const override { return {term_.layer}; }
  std::size_t training_texts() const override { return training_texts_; }
  bool has_features() const override { return false; }

  void save(BinaryWriter& writer) const override {
    write_setting_term(term_, writer);
    write_encoded(support_, writer);
    writer.write(training_texts_, weights_.values);
  }

 private:
  void for_each_row(const EncodedLayer& rows, const EncodedLayer& columns, const OnSimilarities& use) const {
    const auto has_trees = [](const EncodedLayer& layer) { return layer.forests.size() == layer.sequences.size(); };
    if (is_tree_kernel(term_.kernel.kind) && !(has_trees(rows) && has_trees(columns)))
      throw InputError("this classifier is damaged, as its tree kernel has no trees; copy or train it again");
    constexpr std::size_t kValuesAtOnce = 16'000'000;
    const std::size_t tile = kValuesAtOnce / (columns.sequences.size() + 1) + 1;
    for (std::size_t first = 0; first < rows.sequences.size(); first += tile) {
      EncodedLayer some;
      for (std::size_t i = first; i < std::min(first + tile, rows.sequences.size()); ++i) append_text(rows, i, some);
      const Matrix<float> block = kernel_block<float>(std::move(some), columns, term_.kernel);
      for (std::size_t i = 0; i < block.rows(); ++i) use(first + i, {block[i], block.columns()});
    }
  }

  Setting::Term term_;
  std::size_t training_texts_;
  EncodedLayer support_;
  Scores weights_;
};

}  // namespace

std::unique_ptr<Scorer> make_kernel_scorer(const Setting::Term& term, const EncodedLayer& training,
                                           const Machines& by_text) {
  EncodedLayer support;
  Machines machines{Scores(0, by_text.bias.classes()), by_text.bias};
  for (std::size_t i = 0; i < by_text.weights.size(); ++i) {
    const auto weights = by_text.weights[i];
    if (std::ranges::count(weights, 0.0F) == std::ssize(weights)) continue;
    append_text(training, i, support);
    machines.weights.values.insert(machines.weights.values.end(), weights.begin(), weights.end());
  }
  return std::make_unique<KernelScorer>(term, by_text.weights.size(), std::move(support), std::move(machines));
}

std::unique_ptr<Scorer> load_kernel_scorer(BinaryReader& reader, const Scores& bias) {
  Setting::Term term = read_setting_term(reader);
  EncodedLayer support = read_encoded(reader);
  std::size_t training_texts = 0;
  Machines machines{Scores(0, bias.classes()), bias};
  reader.read(training_texts, machines.weights.values);
  reader.require(!is_substring_kernel(term.kernel.kind) &&
                 machines.weights.values.size() == support.sequences.size() * bias.machines);
  return std::make_unique<KernelScorer>(std::move(term), training_texts, std::move(support), std::move(machines));
}

}  // namespace wortkern
