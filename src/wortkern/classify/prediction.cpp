#include "wortkern/classify/prediction.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <unordered_map>

#include "wortkern/base/output_file.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/corpus/classes.hpp"
#include "wortkern/corpus/excerpt.hpp"
#include "wortkern/formats/table_writer.hpp"
#include "wortkern/learn/calibration.hpp"
#include "wortkern/metrics/confusion.hpp"

namespace wortkern {
namespace {

using Json = nlohmann::ordered_json;

struct Answer {
  const Document& document;
  std::uint32_t label;
  double score;
  std::vector<double> probabilities;  ///< empty unless asked for
  const Explanation* explanation;
};

std::string_view text_of(const Answer& answer, const Explanation::Piece& piece) {
  return std::string_view(answer.document.text).substr(piece.bytes.begin, piece.bytes.size());
}

std::string json_line(const Classifier& classifier, const Answer& answer) {
  Json row = {{"id", answer.document.id}, {"predicted", classifier.labels[answer.label]}, {"score", answer.score}};
  for (std::size_t c = 0; c < answer.probabilities.size(); ++c) {
    row["probabilities"][classifier.labels[c]] = answer.probabilities[c];
  }
  if (answer.explanation != nullptr) {
    row["bias"] = answer.explanation->bias;
    row["shares"] = row["nearest"] = Json::array();
    for (const Explanation::Piece& piece : answer.explanation->pieces) {
      row["shares"].push_back({{"text", text_of(answer, piece)}, {"share", piece.share}});
    }
    for (const auto [text, similarity] : answer.explanation->nearest) {
      const Precedents& known = *classifier.precedents;
      row["nearest"].push_back({{"id", known.id(text)},
                                {"label", classifier.labels[known.labels[text]]},
                                {"similarity", similarity},
                                {"text", known.text(text)}});
    }
  }
  return row.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

std::vector<std::string> header_cells(const Classifier& classifier, const PredictOptions& options) {
  std::vector<std::string> cells{"id", "predicted", "score"};
  if (options.probabilities) {
    for (const std::string& label : classifier.labels) cells.push_back("p_" + label);
  }
  if (options.explain) cells.insert(cells.end(), {"bias", "shares", "nearest"});
  return cells;
}

/// On one line, and cut if it is long.
std::string excerpt(std::string_view text) {
  const std::size_t size = cut_near(text, 200);
  return on_one_line(text.substr(0, size)) + (size < text.size() ? "…" : "");
}

std::vector<std::string> cells_of(const Classifier& classifier, const Answer& answer) {
  std::vector<std::string> cells{answer.document.id, classifier.labels[answer.label],
                                 fmt::format("{:.4f}", answer.score)};
  for (const double probability : answer.probabilities) cells.push_back(fmt::format("{:.6f}", probability));
  if (answer.explanation == nullptr) return cells;
  std::string shares;
  for (const Explanation::Piece& piece : answer.explanation->pieces) {
    const std::string_view word = trim(text_of(answer, piece));
    shares += fmt::format("{}{} {:+.4f}", shares.empty() ? "" : " | ", word.empty() ? "␣" : word, piece.share);
  }
  std::string nearest;
  for (const auto [text, similarity] : answer.explanation->nearest) {
    const Precedents& known = *classifier.precedents;
    nearest += fmt::format("{}{} ({}, {:.3f}): {}", nearest.empty() ? "" : " | ", known.id(text),
                           classifier.labels[known.labels[text]], similarity, excerpt(known.text(text)));
  }
  cells.insert(cells.end(), {fmt::format("{:.4f}", answer.explanation->bias), shares, nearest});
  return cells;
}

/// Scores the answers for texts that have labels, and counts those that have no text.
class Tally {
 public:
  explicit Tally(const std::vector<std::string>& labels) : confusion_(labels.size() + 1) {
    for (const std::string& label : labels) by_key_.emplace(label_key(label), by_key_.size());
  }

  void add(const Answer& answer) {
    const Document& document = answer.document;
    if (trim(document.text).empty() && blank_++ == 0) first_blank_ = document.id;
    if (trim(document.label).empty()) return;
    const auto [spelling, is_new] = by_spelling_.try_emplace(document.label, by_key_.size());
    if (const auto known = is_new ? by_key_.find(label_key(document.label)) : by_key_.end(); known != by_key_.end()) {
      spelling->second = known->second;
    } else if (is_new) {
      unknown_.push_back(document.label);
    }
    confusion_.add(spelling->second, answer.label);
  }

  std::vector<std::string> notes() const {
    std::vector<std::string> notes;
    if (blank_ > 0) {
      notes.push_back(fmt::format("Found {} without a text, the first with the ID {}; such answers mean nothing.",
                                  counted(blank_, "row"), first_blank_));
    }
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
  std::size_t blank_ = 0;
  std::string first_blank_;
};

}  // namespace

void predict_file(Classifier& classifier, const std::filesystem::path& input, const std::filesystem::path& output,
                  const PredictOptions& options) {
  using enum PredictOptions::Format;
  const char separator = options.format == kCsv ? ',' : '\t';
  OutputFile file(output);
  std::string rows = options.format == kJsonLines ? "" : table_row(header_cells(classifier, options), separator);
  Tally tally(classifier.labels);
  std::set<std::string> told;
  read_corpus_in_batches(input, options.reading, [&](Corpus& batch) {
    const EncodedTexts texts = classifier.encode(batch);
    for (const std::string& note : batch.notes) {
      if (told.insert(note).second) options.on_note(note);
    }
    const Scores scores = classifier.scorer->score(texts);
    const auto explanations =
        options.explain ? explain(classifier, batch, texts, scores, *options.explain) : std::vector<Explanation>();
    for (std::size_t i = 0; i < texts.size(); ++i) {
      const Answer answer{
          batch.documents[i], scores.winner(i), scores.of(i, scores.winner(i)),
          options.probabilities ? probabilities(scores, i, classifier.calibration) : std::vector<double>(),
          options.explain ? &explanations[i] : nullptr};
      rows += options.format == kJsonLines ? json_line(classifier, answer)
                                           : table_row(cells_of(classifier, answer), separator);
      tally.add(answer);
    }
    file.write(rows);
    rows.clear();
  });
  file.write(rows);
  file.commit();
  std::ranges::for_each(tally.notes(), options.on_note);
}

}  // namespace wortkern
