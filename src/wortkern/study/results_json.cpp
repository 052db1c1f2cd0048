#include <nlohmann/json.hpp>

#include "wortkern/base/version.hpp"
#include "wortkern/study/report.hpp"

namespace wortkern {
namespace {

using Json = nlohmann::ordered_json;

void add_estimate(Json& object, const Estimate& estimate) {
  object["accuracy"] = estimate.accuracy;
  object["interval"] = {estimate.low, estimate.high};
}

Json cell_json(const StudyCell& cell, const Estimate& estimate) {
  Json object = {{"layer", cell.layer}, {"kernel", cell.family}, {"setting", cell.setting}, {"cost", cell.cost}};
  add_estimate(object, estimate);
  return object;
}

/// In `confusion`, rows are the actual classes and columns the predicted ones.
void add_scores(Json& object, const Confusion& confusion, const std::vector<std::string>& labels) {
  Json classes = Json::array();
  std::vector counts(confusion.classes(), std::vector<std::size_t>(confusion.classes()));
  for (std::size_t label = 0; label < confusion.classes(); ++label) {
    const ClassScores scores = confusion.scores(label);
    classes.push_back({{"label", labels.at(label)},
                       {"precision", scores.precision},
                       {"recall", scores.recall},
                       {"f1", scores.f1},
                       {"support", scores.support}});
    for (std::size_t other = 0; other < confusion.classes(); ++other)
      counts[label][other] = confusion.count(label, other);
  }
  object["macro_f1"] = confusion.macro_f1();
  object["classes"] = classes;
  object["confusion"] = counts;
}

Json test_json(const StudyTest& test) {
  Json object = {{"source", test.source},
                 {"texts", test.confusion.total()},
                 {"labels", test.labels},
                 {"majority_baseline", test.majority_baseline}};
  add_estimate(object, test.estimate);
  add_scores(object, test.confusion, test.labels);
  return object;
}

}  // namespace

std::string results_json(const StudyResult& result) {
  Json root = {
      {"finding", finding(result)},
      {"version", version()},
      {"command", result.command},
      {"seed", result.seed},
      {"source", result.source},
      {"texts", result.confusion.total()},
      {"labels", result.labels},
      {"groups", result.group_count},
      {"folds", result.fold_count},
      {"resamples", result.resamples},
      {"costs", result.costs},
      {"class_weights", result.class_weights.empty() ? std::vector(result.labels.size(), 1.0) : result.class_weights},
      {"majority_baseline", result.majority_baseline},
      {"best", cell_json(result.cells.at(result.best_cell), result.best)}};
  if (!result.stemmer.empty()) root["stemmer"] = result.stemmer;
  root["cross_validation"]["uncorrected_accuracy"] = result.confusion.accuracy();
  add_scores(root["cross_validation"], result.confusion, result.labels);
  root["best"]["mean_recall"] = result.mean_recall.accuracy;
  if (result.test) root["test"] = test_json(*result.test);
  for (const StudyCell& cell : result.cells) {
    Json object = cell_json(cell, cell.estimate);
    object["settings_tried"] = cell.settings_tried;
    root["cells"].push_back(object);
  }
  root["notes"] = result.notes;
  // File names, unlike texts, need not be UTF-8.
  return root.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace wortkern
