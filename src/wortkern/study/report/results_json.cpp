#include <nlohmann/json.hpp>

#include "wortkern/base/unicode.hpp"
#include "wortkern/base/version.hpp"
#include "wortkern/formats/json_text.hpp"
#include "wortkern/study/report/pattern_json.hpp"
#include "wortkern/study/report/report.hpp"
#include "wortkern/study/report/sections.hpp"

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

Json layer_json(const StudyResult& result, const LayerResult& layer) {
  const auto test = [](PairedDifference paired) { return Json{{"difference", paired.difference}, {"p", paired.p}}; };
  Json object = {{"layer", result.cells[layer.cell].layer}, {"accuracy", layer.accuracy}};
  for (std::size_t i = 0; i < layer.against.size(); ++i) {
    object["against"][result.cells[result.layers[i].cell].layer] = test(layer.against[i]);
  }
  if (!layer.against.empty()) object["added_to_best"] = test(layer.added);
  return object;
}

Json checks_json(const Checks& checks) {
  const auto duplicates = [](const NearDuplicates& found) {
    return Json{{"ids", found.ids},
                {"accuracy_without", found.accuracy_without ? Json(*found.accuracy_without) : Json()}};
  };
  Json object;
  add_estimate(object["length_only"], checks.length_alone);
  if (checks.without_names)
    add_estimate(object["names_masked"] = {{"words", checks.masked_names}}, *checks.without_names);
  object["near_duplicates"]["across_folds"] = duplicates(checks.across_folds);
  if (checks.in_test) object["near_duplicates"]["in_test"] = duplicates(*checks.in_test);
  for (const CurvePoint& point : checks.learning_curve) {
    add_estimate(object["learning_curve"].emplace_back(Json{{"texts", point.texts}}), point.estimate);
  }
  return object;
}

void add_reasons(Json& root, const StudyResult& result) {
  const std::vector<std::string>& labels = result.labels;
  for (const char* list : {"layers", "patterns", "keywords", "breakdowns", "doubtful"}) root[list] = Json::array();
  for (const LayerResult& layer : result.layers) root["layers"].push_back(layer_json(result, layer));
  for (const Pattern& pattern : result.patterns) root["patterns"].push_back(pattern_json(pattern, labels));
  for (const Keyword& keyword : result.keywords) {
    root["keywords"].push_back({{"word", keyword.word},
                                {"label", labels[keyword.label]},
                                {"count", keyword.inside},
                                {"count_elsewhere", keyword.outside},
                                {"log_ratio", keyword.log_ratio},
                                {"log_likelihood", keyword.log_likelihood}});
  }
  for (const Breakdown& breakdown : result.breakdowns) {
    for (const Breakdown::Row& row : breakdown.rows) {
      root["breakdowns"].push_back(
          {{"column", breakdown.column}, {"value", row.value}, {"texts", row.texts}, {"accuracy", row.accuracy()}});
    }
  }
  for (const Doubt& doubt : result.doubts) {
    root["doubtful"].push_back({{"id", doubt.text.id},
                                {"label", labels[doubt.label]},
                                {"predicted", labels[doubt.predicted]},
                                {"probability", doubt.probability},
                                {"text", doubt.text.text}});
  }
  if (result.checks) root["checks"] = checks_json(*result.checks);
}

}  // namespace

Json pattern_json(const Pattern& pattern, const std::vector<std::string>& labels) {
  Json object = {{"layer", pattern.layer},
                 {"pattern", pattern.text},
                 {"label", labels[pattern.label]},
                 {"weight", pattern.weight},
                 {"log_ratio", pattern.log_ratio},
                 {"groups", pattern.groups},
                 {"groups_in_class", pattern.groups_in_class},
                 {"largest_group", pattern.largest_group},
                 {"one_group", pattern.one_group},
                 {"p", pattern.p},
                 {"q", pattern.q},
                 {"significant", pattern.q <= kSignificant}};
  for (std::size_t label = 0; label < labels.size(); ++label) {
    if (pattern.counts[label] > 0 || labels.size() <= 20) object["counts"][labels[label]] = pattern.counts[label];
  }
  for (const Example& example : pattern.examples) {
    const auto code_points = [&](std::size_t bytes) { return to_code_points(example.text.substr(0, bytes)).size(); };
    Json marks = Json::array();
    for (const Span mark : example.marks) marks.push_back({code_points(mark.begin), code_points(mark.end)});
    object["examples"].push_back({{"id", example.id}, {"text", example.text}, {"marks", marks}});
  }
  return object;
}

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
    object["costs"] = cell.costs;
    root["cells"].push_back(object);
  }
  add_reasons(root, result);
  root["methods"] = methods_paragraph(result);
  root["notes"] = result.notes;
  // File names, unlike texts, need not be UTF-8.
  return json_text(root);
}

}  // namespace wortkern
