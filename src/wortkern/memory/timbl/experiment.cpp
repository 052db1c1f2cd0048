#include "wortkern/memory/timbl/experiment.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <numeric>

#include "wortkern/base/error.hpp"
#include "wortkern/base/output_file.hpp"
#include "wortkern/formats/text_file.hpp"
#include "wortkern/memory/memory_learner.hpp"
#include "wortkern/memory/timbl/answer_file.hpp"
#include "wortkern/memory/timbl/base_file.hpp"
#include "wortkern/memory/timbl/score_sheet.hpp"
#include "wortkern/memory/timbl/weights_file.hpp"

namespace wortkern {
namespace {

std::string statistics_text(const Memory& memory) {
  const std::vector<std::uint32_t>& counts = memory.class_counts;
  std::string text = fmt::format(
      "Lines of data     : {}\nDB Entropy        : {:#.8g}\nNumber of Classes : "
      "{}\n\nFeats\tVals\tInfoGain\tGainRatio\n",
      std::accumulate(counts.begin(), counts.end(), std::size_t{0}), class_entropy(counts),
      std::ranges::count_if(counts, [](std::uint32_t count) { return count > 0; }));
  for (std::size_t i = 0; i < memory.features.size(); ++i) {
    const FeatureScores& scores = memory.scores[i];
    const Metric metric = memory.features[i].metric;
    text += metric == Metric::kIgnore
                ? fmt::format("{:5} (ignored) \n", i + 1)
                : fmt::format("{:5}{:7}\t{:#.8g}\t{:#.8g}{}\n", i + 1, scores.values, scores.info_gain,
                              scores.gain_ratio, compares_numbers(metric) ? " NUMERIC" : "");
  }
  return text + fmt::format("\nFeature Permutation :\n{}\n", permutation_text(memory, ','));
}

class Experiment {
 public:
  Experiment(TimblCommand command, const TimblConsole& console) : command_(std::move(command)), console_(console) {}

  void run() {
    if (command_.cross_validates()) return cross_validate();
    const bool has_test_file = !command_.test.empty() && !command_.leaves_one_out();
    std::optional<DataFile> tested;
    const bool is_loaded = !command_.base_in.empty();
    InstanceBase base;
    if (is_loaded) {
      base = load_base();
    } else {
      DataFile training(input(command_.training), command_.format, command_.training_ending);
      base.instances = start_instances();
      training.read_into(base.instances, command_.options.metrics, command_.memory);
      training.rewind();
      if (command_.leaves_one_out()) tested.emplace(std::move(training));
    }
    if (has_test_file) tested.emplace(input(command_.test), command_.format, command_.test_ending);
    const bool has_statistics = !base.pruned;
    const MemoryLearner learner = learner_for(std::move(base));
    save(learner.memory(), has_statistics);
    if (tested) test(learner, *tested);
  }

  MemoryLearner learner_for(InstanceBase base) const {
    if (!base.pruned) return train(std::move(base.instances));
    return MemoryLearner(
        std::make_shared<Memory>(std::move(*base.pruned), std::move(base.instances), command_.options));
  }

  std::string input(const std::string& name) { return inputs_.emplace_back(command_.input_path(name)); }

  std::string output(std::string path) const {
    for (const std::string& other : inputs_) {
      std::error_code missing;
      if (std::filesystem::equivalent(path, other, missing))
        throw UsageError(fmt::format("{} is an input; write to another file", path));
    }
    return path;
  }

  void tell(const std::string& text) const {
    if (!command_.shows.silent) console_.print(text);
  }

  Instances start_instances(const std::vector<Metric>& known = {}) {
    const std::size_t count = command_.format.feature_count;
    MemoryOptions& options = command_.options;
    options.metrics = command_.metrics(count, known);
    if (!command_.weights_in.empty())
      options.weights = read_weights(input(command_.weights_in), options.weighting, count);
    return Instances(count);
  }

  InstanceBase load_base() {
    const std::string path = input(command_.base_in);
    InstanceBase base = read_base(path);
    MemoryOptions& options = command_.options;
    command_.format.feature_count = base.metrics.size();
    start_instances(base.metrics);
    options.permutation = base.permutation;
    options.bins = base.bins;
    // IB2 has done its choosing.
    options.bootstrap = base.instances.size();
    if (!base.pruned) return base;
    if (options.algorithm != MemoryAlgorithm::kIgTree)
      throw InputError(path, 0, "this instance base is pruned; use it with -a IGTREE");
    const DecisionTree& tree = *base.pruned;
    if (command_.keeps_distributions && tree.root.child_count > 0 && tree.children(tree.root)[0].cell_count == 0) {
      throw InputError(path, 0, "this instance base has no distributions; leave out +D, or write it anew with +D");
    }
    options.metrics = base.metrics;
    if (options.weights.empty())
      options.weights = read_weights(input(path + ".wgt"), options.weighting, base.metrics.size());
    return base;
  }

  MemoryLearner train(Instances instances) const {
    MemoryLearner learner(std::move(instances), command_.options);
    const Memory& memory = learner.memory();
    for (std::size_t i = 0; i < memory.features.size(); ++i) {
      if (memory.features[i].metric == command_.options.metrics[i]) continue;
      console_.note(fmt::format("feature {} has values that are not numbers, so it is compared by overlap", i + 1));
    }
    if (command_.shows.weights) tell(statistics_text(memory));
    return learner;
  }

  void save(const Memory& memory, bool has_statistics) const {
    if (!has_statistics && !(command_.weights_out + command_.base_out).empty())
      throw UsageError("-W and -I cannot be made from a pruned instance base; use -f");
    if (!command_.weights_out.empty())
      write_file(output(command_.output_path(command_.weights_out)), weights_text(memory, true));
    if (command_.base_out.empty()) return;
    const std::string path = output(command_.output_path(command_.base_out));
    tell(fmt::format("Writing Instance-Base in: {}\n", path));
    write_base(memory, path, {command_.hashes_base, command_.keeps_distributions});
    if (memory.options.algorithm != MemoryAlgorithm::kIgTree) return;
    const bool with_chi_square =
        !command_.weights_out.empty() || memory.options.weighting >= FeatureWeighting::kChiSquare;
    write_file(output(path + ".wgt"), weights_text(memory, with_chi_square));
  }

 private:
  void test(const MemoryLearner& learner, DataFile& file) {
    const std::string path = output(command_.output_for(file.path()));
    tell(fmt::format("\nStarting to test, Testfile: {}\nWriting output in:          {}\n", file.path(), path));
    for (std::size_t i = 0; command_.shows.weights && i < learner.weights().size(); ++i) {
      tell(fmt::format("Feature {}\t : {:.15f}\n", i + 1, learner.weights()[i]));
    }
    const auto start = std::chrono::steady_clock::now();
    OutputFile out(path);
    const ScoreSheet scores = answer_file(learner, file, command_, out, after_tie_);
    out.commit();
    const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    tell(fmt::format("Seconds taken: {:.4f} ({:.2f} p/s)\n\n", seconds, static_cast<double>(scores.size()) / seconds));
    console_.print(scores.text(command_.shows));
    if (!command_.saves_accuracy) return;
    const std::string stem =
        command_.cross_validates() ? path : std::filesystem::path(path).replace_extension().string();
    write_file(output(stem + ".%"), scores.accuracy_text());
  }

  // As in TiMBL, the first fold fixes the order of the features, values and classes for all.
  void cross_validate() {
    const std::string list = read_bytes(input(command_.training));
    std::vector<DataFile> files;
    for (std::string_view rest = list; !rest.empty();) {
      const std::string name(strip(take_until(rest, '\n')));
      if (!name.empty()) files.emplace_back(input(name), command_.format, command_.training_ending);
    }
    if (files.size() < 2)
      throw InputError(command_.training, 0, "cross-validation needs a list of at least two files, one a line");
    Instances all = start_instances();
    std::vector<std::pair<std::ptrdiff_t, std::ptrdiff_t>> rows(files.size());
    const auto read = [&](std::size_t fold) {
      rows[fold].first = std::ssize(all);
      files[fold].read_into(all, command_.options.metrics, command_.memory);
      files[fold].rewind();
      rows[fold].second = std::ssize(all);
      all.counts.resize(all.size(), 1);
    };
    for (std::size_t fold = 1; fold < files.size(); ++fold) read(fold);
    for (std::size_t fold = 0; fold < files.size(); ++fold) {
      if (fold == 1) read(0);
      Instances others = all;
      std::fill(others.counts.begin() + rows[fold].first, others.counts.begin() + rows[fold].second, 0);
      const MemoryLearner learner = train(std::move(others));
      command_.options.permutation = learner.memory().permutation;
      test(learner, files[fold]);
    }
  }

  TimblCommand command_;
  const TimblConsole& console_;
  std::vector<std::string> inputs_;
  bool after_tie_ = false;
};

}  // namespace

void run_timbl(TimblCommand command, const TimblConsole& console) { Experiment(std::move(command), console).run(); }

MemoryLearner train_learner(TimblCommand command, Instances instances, const TimblConsole& console) {
  command.format.feature_count = instances.columns.size();
  Experiment experiment(std::move(command), console);
  experiment.start_instances();
  return experiment.train(std::move(instances));
}

MemoryLearner load_learner(TimblCommand command, const TimblConsole& console) {
  Experiment experiment(std::move(command), console);
  return experiment.learner_for(experiment.load_base());
}

void save_learner(TimblCommand command, const MemoryLearner& learner, const TimblConsole& console) {
  Experiment(std::move(command), console).save(learner.memory(), !learner.memory().scores.empty());
}

}  // namespace wortkern
