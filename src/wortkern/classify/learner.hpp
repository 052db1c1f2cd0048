#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "wortkern/classify/corpus_layers.hpp"
#include "wortkern/classify/scorer.hpp"
#include "wortkern/learn/kernel_rows.hpp"
#include "wortkern/learn/sparse_rows.hpp"

namespace wortkern {

/// How machines get at a kernel. All routes solve the same problem.
enum class Route { kMatrix, kCachedRows, kFeatures };

struct Plan {
  Setting setting;
  Route route;
  std::size_t memory;  ///< that it may use
  std::size_t bytes;   ///< that it is likely to use
};

/// Whether a setting of substring kernels takes the matrix, given the memory for it.
bool may_use_matrix(const Setting& setting, std::size_t texts);

/// Takes the fastest route that fits, and readies the layers, so that threads may then make learners at once.
/// Throws UsageError if a kernel does not go with its layer, and InputError if no route fits.
Plan plan_learning(CorpusLayers& layers, const Setting& setting, std::size_t memory);

/// The same for machines that need the kernel's rows. Only tree and subsequence kernels can do without the matrix.
Plan plan_kernel_rows(CorpusLayers& layers, const Setting& setting, std::size_t memory);

/// Throws InputError unless learning from the corpus may take so much.
void require_learning_memory(const Corpus& corpus, std::size_t needed, std::size_t memory);

/// One setting on the training texts, for any labels, folds and costs.
class Learner {
 public:
  Learner(CorpusLayers& layers, const Plan& plan);

  /// For each of the rising `costs`, every text's scores from the machines that did not see its fold.
  std::vector<Scores> cross_validate(const Task& task, std::span<const double> costs);
  std::unique_ptr<Scorer> train(const Task& task, double cost);

  /// For other machines than these, by the plan's route.
  KernelRows& kernel() { return *kernel_; }
  const SparseRows& features() const { return rows_; }
  std::unique_ptr<Scorer> scorer_for(const Machines& by_text);

  /// By text, whether the kernel finds nothing to count in it.
  std::vector<bool> featureless() const;

 private:
  void make_features();

  CorpusLayers& layers_;
  Plan plan_;
  std::optional<KernelRows> kernel_;
  std::shared_ptr<const FeatureMap> map_;
  SparseRows rows_;
};

}  // namespace wortkern
