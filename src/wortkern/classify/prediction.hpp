#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>

#include "wortkern/base/output_file.hpp"
#include "wortkern/classify/tally.hpp"
#include "wortkern/formats/read_corpus.hpp"
#include "wortkern/formats/row_writer.hpp"

namespace wortkern {

struct PredictOptions {
  TableFormat format = TableFormat::kTsv;
  bool probabilities = false;
  std::optional<ExplainOptions> explain;
  ReadOptions reading{.lean = true};
  std::function<void(const std::string&)> on_note;
};

/// Writes a row for each text, batch by batch. It refers to its arguments; `precedents` may be null.
class AnswerFile {
 public:
  AnswerFile(const Outcome& outcome, const Precedents* precedents, const std::filesystem::path& output,
             const PredictOptions& options);

  void add(const Corpus& batch, const Answers& answers);
  /// If texts have labels, the last note scores the answers.
  void finish();

 private:
  void start(bool has_deviations);

  const Outcome& outcome_;
  const Precedents* precedents_;
  const PredictOptions& options_;
  OutputFile file_;
  std::unique_ptr<RowWriter> table_;  ///< one of these two, from the first batch on
  std::optional<JsonRowWriter> objects_;
  std::unique_ptr<Tally> tally_;
  std::set<std::string> told_;
  std::size_t blank_ = 0;
  std::string first_blank_;
};

}  // namespace wortkern
