#include "wortkern/serve/adviser.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <numeric>
#include <optional>
#include <utility>

#include "wortkern/classify/grouping.hpp"
#include "wortkern/classify/labelled_texts.hpp"
#include "wortkern/classify/learner.hpp"
#include "wortkern/corpus/classes.hpp"
#include "wortkern/learn/calibration.hpp"
#include "wortkern/metrics/folds.hpp"

namespace wortkern {
namespace {

/// More would not be done before the next labels come.
constexpr std::size_t kMostTexts = 10'000;
constexpr std::size_t kFolds = 4;
constexpr double kCost = 3;

Corpus texts_at(const Corpus& corpus, const std::vector<std::string>& labels, std::span<const std::size_t> indices) {
  Corpus some;
  for (const std::size_t i : indices) some.documents.push_back({.text = corpus.documents[i].text, .label = labels[i]});
  return some;
}

Advice::Text judge(const Scores& scores, std::size_t row, double calibration, std::optional<std::uint32_t> label) {
  const std::uint32_t guess = scores.winner(row);
  Advice::Text text{guess, static_cast<float>(probabilities(scores, row, calibration)[guess]), HUGE_VALF};
  for (std::uint32_t other = 0; other < scores.classes(); ++other) {
    if (other == guess) continue;
    const float gap = scores.of(row, guess) - scores.of(row, other);
    text.margin = std::min(text.margin, gap);
    if (other == label) text.doubt = gap;
  }
  text.is_labelled = label.has_value();
  return text;
}

}  // namespace

Advice advise(const Corpus& corpus, const std::vector<std::string>& labels, std::uint64_t seed) {
  std::vector<std::size_t> all(labels.size());
  std::iota(all.begin(), all.end(), 0);
  std::vector<std::size_t> labelled = all;
  std::erase_if(labelled, [&](std::size_t i) { return labels[i].empty(); });
  Corpus training = texts_at(corpus, labels, labelled);
  Classes classes;
  const Partition numbers = classes.number(training);
  Advice advice{classes.names()};
  if (std::ranges::count_if(set_sizes(numbers), [](std::size_t size) { return size >= 2; }) < 2 ||
      advice.classes.size() > kMostClasses)
    return advice;

  const std::vector<std::size_t> sample = stratified_sample(numbers, std::min(numbers.size(), kMostTexts), seed);
  keep_documents(training, sample);
  Task task{.classes = advice.classes.size(),
            .labels = classes.number(training),
            .weights = std::vector<double>(sample.size(), 1),
            .fold_count = kFolds,
            .seed = seed};
  SymbolTable known;
  task.folds = stratified_folds(task.labels, equal_texts(training, known), kFolds, seed);
  CorpusLayers layers(training, {});
  Learner learner(layers, plan_learning(layers, contrast_setting({{Layer::kChars}}, {}), memory_limit() / 2));
  const Scores held_out = learner.cross_validate(task, {&kCost, 1}).front();
  const double calibration = calibrate({&held_out}, task).factors[0];
  const std::unique_ptr<Scorer> scorer = learner.train(task, kCost);

  std::vector<std::optional<std::uint32_t>> label_of(labels.size());
  for (std::size_t i = 0; i < labelled.size(); ++i) label_of[labelled[i]] = numbers[i];
  for (std::size_t first = 0; first < all.size(); first += kMostTexts) {
    EncodedTexts texts;
    texts.add(Layer::kChars, layers[Layer::kChars].encoder(),
              texts_at(corpus, labels, std::span(all).subspan(first, std::min(kMostTexts, all.size() - first))));
    const Scores scores = scorer->score(texts);
    for (std::size_t i = 0; i < scores.size(); ++i)
      advice.texts.push_back(judge(scores, i, calibration, label_of[first + i]));
  }
  for (std::size_t i = 0; i < sample.size(); ++i)
    advice.texts[labelled[sample[i]]] = judge(held_out, i, calibration, task.labels[i]);
  return advice;
}

Adviser::Adviser(const Corpus& corpus, const Labelling& labelling, std::uint64_t seed)
    : worker_([this, &corpus, &labelling, seed](const std::stop_token& stop) { work(stop, corpus, labelling, seed); }) {
}

void Adviser::note_change() {
  const std::lock_guard lock(mutex_);
  is_stale_ = was_asked_ = true;
  changed_.notify_one();
}

std::shared_ptr<const Advice> Adviser::latest() {
  const std::lock_guard lock(mutex_);
  is_stale_ = is_stale_ || !std::exchange(was_asked_, true);
  changed_.notify_one();
  return advice_;
}

void Adviser::work(const std::stop_token& stop, const Corpus& corpus, const Labelling& labelling, std::uint64_t seed) {
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, stop, [&] { return is_stale_; }) && !stop.stop_requested()) {
    is_stale_ = false;
    lock.unlock();
    const auto start = std::chrono::steady_clock::now();
    std::vector<std::string> labels;
    labelling.with_labels([&](const auto& current) { labels = current; });
    auto advice = std::make_shared<Advice>();
    try {
      *advice = advise(corpus, labels, seed);
    } catch (const std::exception&) {
      // Labelling must go on, if need be without advice.
    }
    lock.lock();
    advice_ = advice;
    // It rests as long as it has worked, so that the page stays quick.
    changed_.wait_for(lock, stop, std::chrono::steady_clock::now() - start, [] { return false; });
  }
}

}  // namespace wortkern
