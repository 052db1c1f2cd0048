#pragma once

#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "wortkern/serve/labelling.hpp"

namespace wortkern {

/// What a classifier makes of each text. A labelled text is judged by one that did not see it.
struct Advice {
  struct Text {
    std::uint32_t guess = 0;
    float certainty = 0;  ///< the guess's probability
    float margin = 0;     ///< of its score over the next best
    float doubt = -1;  ///< how far the best score is above that of its label; negative if it has none or that is best
    bool is_labelled = false;
  };

  std::vector<std::string> classes;
  std::vector<Text> texts;  ///< empty until two classes have two texts each
};

/// `labels` has one for each document, or an empty string.
Advice advise(const Corpus& corpus, const std::vector<std::string>& labels, std::uint64_t seed);

/// Renews the advice in the background.
class Adviser {
 public:
  Adviser(const Corpus& corpus, const Labelling& labelling, std::uint64_t seed);

  void note_change();
  /// Null until the first is ready, for which this asks.
  std::shared_ptr<const Advice> latest();

 private:
  void work(const std::stop_token& stop, const Corpus& corpus, const Labelling& labelling, std::uint64_t seed);

  std::mutex mutex_;
  std::condition_variable_any changed_;
  bool is_stale_ = false;
  bool was_asked_ = false;
  std::shared_ptr<const Advice> advice_;
  std::jthread worker_;
};

}  // namespace wortkern
