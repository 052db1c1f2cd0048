#include "wortkern/classify/tally.hpp"

#include <fmt/core.h>

#include <cmath>
#include <map>
#include <unordered_map>

#include "wortkern/base/numbers.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/corpus/classes.hpp"
#include "wortkern/learn/regression.hpp"
#include "wortkern/metrics/confusion.hpp"

namespace wortkern {
namespace {

std::string share(std::size_t part, std::size_t whole) {
  return percent(static_cast<double>(part) / static_cast<double>(whole));
}

class ClassTally final : public Tally {
 public:
  explicit ClassTally(const std::vector<std::string>& labels) : confusion_(labels.size() + 1) {
    for (const std::string& label : labels) by_key_.emplace(label_key(label), by_key_.size());
  }

  void add(const Corpus& batch, const Answers& answers) override {
    for (std::size_t i = 0; i < batch.documents.size(); ++i) {
      const std::string& label = batch.documents[i].label;
      if (trim(label).empty()) continue;
      const auto [spelling, is_new] = by_spelling_.try_emplace(label, by_key_.size());
      if (const auto known = is_new ? by_key_.find(label_key(label)) : by_key_.end(); known != by_key_.end()) {
        spelling->second = known->second;
      } else if (is_new) {
        unknown_.push_back(label);
      }
      confusion_.add(spelling->second, answers.scores.winner(i));
    }
  }

  std::vector<std::string> notes() const override {
    std::vector<std::string> notes;
    if (!unknown_.empty()) {
      notes.push_back(
          fmt::format("The classifier does not know the labels {}; their texts count as wrong.", listed(unknown_)));
    }
    if (confusion_.total() > 0) {
      notes.push_back(fmt::format("Accuracy {:.2f}% and macro F1 {:.2f}% on {}.", 100 * confusion_.accuracy(),
                                  100 * confusion_.macro_f1(), counted(confusion_.total(), "labelled text")));
    }
    return notes;
  }

 private:
  std::unordered_map<std::string, std::uint32_t> by_key_;
  std::unordered_map<std::string, std::uint32_t> by_spelling_;
  std::vector<std::string> unknown_;
  Confusion confusion_;  ///< the last class stands for all unknown ones
};

class NoveltyTally final : public Tally {
 public:
  void add(const Corpus& batch, const Answers& answers) override {
    for (std::size_t i = 0; i < batch.documents.size(); ++i) {
      const std::string& label = batch.documents[i].label;
      all_.add(answers.scores.winner(i));
      if (!trim(label).empty()) by_label_[label].add(answers.scores.winner(i));
    }
  }

  std::vector<std::string> notes() const override {
    if (all_.texts == 0) return {};
    std::vector<std::string> parts;
    for (const auto& [label, count] : by_label_) parts.push_back(share(count.novel, count.texts) + " of " + label);
    return {fmt::format("Called {} of {} novel{}{}.", share(all_.novel, all_.texts), counted(all_.texts, "text"),
                        parts.empty() ? "" : ": ", listed(parts))};
  }

 private:
  struct Count {
    void add(std::size_t is_novel) {
      ++texts;
      novel += is_novel;
    }

    std::size_t texts = 0;
    std::size_t novel = 0;
  };

  Count all_;
  std::map<std::string, Count> by_label_;
};

class NumberTally final : public Tally {
 public:
  explicit NumberTally(const Outcome& outcome) : outcome_(outcome) {}

  void add(const Corpus& batch, const Answers& answers) override {
    std::vector<std::string_view> cells;
    for (const Document& document : batch.documents) cells.push_back(trim(document.label));
    const bool doubts_commas = find_doubtful_comma(cells) < cells.size();
    has_deviations_ = !answers.deviations.empty();
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (cells[i].empty()) continue;
      const auto truth = doubts_commas ? parse_number(cells[i]) : parse_number_with_comma(cells[i]);
      if (!truth && unread_++ == 0) first_unread_ = cells[i];
      if (!truth) continue;
      const double error = outcome_.number(answers.scores[i][0]) - *truth;
      errors_.add(error);
      guessing_.add(outcome_.mean - *truth);
      if (has_deviations_ && std::abs(error) <= 2 * answers.deviations[i]) ++covered_;
    }
  }

  std::vector<std::string> notes() const override {
    std::vector<std::string> notes;
    if (unread_ > 0) {
      notes.push_back(fmt::format("Did not score {} with a label that is no clear number, such as '{}'.",
                                  counted(unread_, "text"), first_unread_));
    }
    if (errors_.count == 0) return notes;
    notes.push_back(outcome_.describe(errors_, guessing_, "labelled text"));
    if (has_deviations_)
      notes.back() += fmt::format(" {} lie within 2 sd of the answer.", share(covered_, errors_.count));
    return notes;
  }

 private:
  const Outcome& outcome_;
  Errors errors_;
  Errors guessing_;
  bool has_deviations_ = false;
  std::size_t covered_ = 0;
  std::size_t unread_ = 0;
  std::string first_unread_;
};

}  // namespace

std::unique_ptr<Tally> make_tally(const Outcome& outcome) {
  if (outcome.goal == Goal::kNovelty) return std::make_unique<NoveltyTally>();
  if (outcome.goal == Goal::kNumber) return std::make_unique<NumberTally>(outcome);
  return std::make_unique<ClassTally>(outcome.labels);
}

}  // namespace wortkern
