#include "wortkern/classify/prediction.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "wortkern/base/unicode.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/corpus/excerpt.hpp"
#include "wortkern/learn/calibration.hpp"

namespace wortkern {
namespace {

using Json = nlohmann::ordered_json;

struct Answer {
  const Document& document;
  std::uint32_t label;
  double score;
  std::optional<double> deviation;
  std::vector<double> probabilities;  ///< empty unless asked for
  const Explanation* explanation;
};

std::string_view text_of(const Answer& answer, const Explanation::Piece& piece) {
  return std::string_view(answer.document.text).substr(piece.bytes.begin, piece.bytes.size());
}

Json object_of(const Outcome& outcome, const Precedents* known, const Answer& answer) {
  Json row = {{"id", answer.document.id}, {"predicted", outcome.labels[answer.label]}, {"score", answer.score}};
  if (outcome.goal == Goal::kNumber) row["predicted"] = outcome.number(answer.score);
  if (answer.deviation) row["sd"] = *answer.deviation;
  for (std::size_t c = 0; c < answer.probabilities.size(); ++c) {
    row["probabilities"][outcome.labels[c]] = answer.probabilities[c];
  }
  if (answer.explanation != nullptr) {
    row["bias"] = answer.explanation->bias;
    row["shares"] = row["nearest"] = Json::array();
    for (const Explanation::Piece& piece : answer.explanation->pieces) {
      row["shares"].push_back({{"text", text_of(answer, piece)}, {"share", piece.share}});
    }
    for (const auto [text, similarity] : answer.explanation->nearest) {
      row["nearest"].push_back({{"id", known->id(text)},
                                {"label", outcome.label_of(*known, text)},
                                {"similarity", similarity},
                                {"text", known->text(text)}});
    }
  }
  return row;
}

std::vector<TableColumn> columns_of(const Outcome& outcome, bool has_deviations, const PredictOptions& options) {
  std::vector<TableColumn> columns{{"id"}, {"predicted", outcome.goal == Goal::kNumber}, {"score", true}};
  if (has_deviations) columns.push_back({"sd", true});
  if (options.probabilities) {
    for (const std::string& label : outcome.labels) columns.push_back({"p_" + label, true});
  }
  if (options.explain) columns.insert(columns.end(), {{"bias", true}, {"shares"}, {"nearest"}});
  return columns;
}

std::vector<std::string> cells_of(const Outcome& outcome, const Precedents* known, const Answer& answer) {
  std::vector<std::string> cells{answer.document.id, outcome.labels[answer.label], fmt::format("{:.4f}", answer.score)};
  if (outcome.goal == Goal::kNumber) cells[1] = outcome.rounded(outcome.number(answer.score));
  if (answer.deviation) cells.push_back(outcome.rounded(*answer.deviation));
  for (const double probability : answer.probabilities) cells.push_back(fmt::format("{:.6f}", probability));
  if (answer.explanation == nullptr) return cells;
  std::string shares;
  for (const Explanation::Piece& piece : answer.explanation->pieces) {
    const std::string_view word = trim(text_of(answer, piece));
    shares += fmt::format("{}{} {:+.4f}", shares.empty() ? "" : " | ", word.empty() ? "␣" : word, piece.share);
  }
  std::string nearest;
  for (const auto [text, similarity] : answer.explanation->nearest) {
    nearest += fmt::format("{}{} ({}, {:.3f}): {}", nearest.empty() ? "" : " | ", known->id(text),
                           outcome.label_of(*known, text), similarity, excerpt(known->text(text), 200));
  }
  cells.insert(cells.end(), {fmt::format("{:.4f}", answer.explanation->bias), shares, nearest});
  return cells;
}

}  // namespace

AnswerFile::AnswerFile(const Outcome& outcome, const Precedents* precedents, const std::filesystem::path& output,
                       const PredictOptions& options)
    : outcome_(outcome), precedents_(precedents), options_(options), file_(output), tally_(make_tally(outcome)) {}

void AnswerFile::start(bool has_deviations) {
  if (table_ || objects_) return;
  if (options_.format >= TableFormat::kJson) {
    objects_.emplace(file_, options_.format);
  } else {
    table_ = RowWriter::open(file_, options_.format, columns_of(outcome_, has_deviations, options_));
  }
}

void AnswerFile::add(const Corpus& batch, const Answers& answers) {
  for (const std::string& note : batch.notes) {
    if (told_.insert(note).second) options_.on_note(note);
  }
  start(!answers.deviations.empty());
  const Scores& scores = answers.scores;
  for (std::size_t i = 0; i < scores.size(); ++i) {
    const Answer answer{batch.documents[i],
                        scores.winner(i),
                        scores.of(i, outcome_.goal == Goal::kClass ? scores.winner(i) : 0),
                        answers.deviations.empty() ? std::nullopt : std::optional(answers.deviations[i]),
                        options_.probabilities ? probabilities(scores, i, outcome_.calibration) : std::vector<double>(),
                        answers.explanations.empty() ? nullptr : &answers.explanations[i]};
    objects_ ? objects_->write_object(object_of(outcome_, precedents_, answer))
             : table_->write(cells_of(outcome_, precedents_, answer));
    if (options_.reading.needs_texts && trim(answer.document.text).empty() && blank_++ == 0)
      first_blank_ = answer.document.id;
  }
  tally_->add(batch, answers);
}

void AnswerFile::finish() {
  start(false);
  objects_ ? objects_->finish() : table_->finish();
  file_.commit();
  if (blank_ > 0) {
    options_.on_note(fmt::format("Found {} without a text, the first with the ID {}; such answers mean nothing.",
                                 counted(blank_, "row"), first_blank_));
  }
  std::ranges::for_each(tally_->notes(), options_.on_note);
}

}  // namespace wortkern
