#include <fmt/core.h>

#include <algorithm>

#include "bindings.hpp"
#include "wortkern/learn/calibration.hpp"
#include "wortkern/memory/memory.hpp"
#include "wortkern/memory/timbl/experiment.hpp"
#include "wortkern/space/models/predictor.hpp"

namespace wortkern {
namespace {

py::dict to_dict(const Outcome& outcome, const Answers& answers) {
  const Scores& scores = answers.scores;
  Matrix<double> by_class(scores.size(), scores.classes());
  Matrix<double> shares(scores.size(), outcome.goal == Goal::kClass ? scores.classes() : 0);
  std::vector<double> numbers;
  for (std::size_t i = 0; i < scores.size(); ++i) {
    for (std::size_t label = 0; label < scores.classes(); ++label) by_class[i][label] = scores.of(i, label);
    if (outcome.goal == Goal::kClass) std::ranges::copy(probabilities(scores, i, outcome.calibration), shares[i]);
    if (outcome.goal == Goal::kNumber) numbers.push_back(outcome.number(scores.of(i, 0)));
  }
  return py::dict(py::arg("scores") = to_array(std::move(by_class)),
                  py::arg("probabilities") = to_array(std::move(shares)), py::arg("numbers") = numbers,
                  py::arg("deviations") = answers.deviations);
}

py::dict answer_texts(Predictor& predictor, const py::handle& source, std::size_t threads) {
  const bool is_path = py::isinstance<py::str>(source);
  const auto read =
      is_path ? [path = source.cast<std::string>()](const ReadOptions& options) { return read_corpus(path, options); }
              : corpus_reader("<data>", source);
  Corpus corpus;
  py::dict result = to_dict(
      predictor.outcome, computed(threads, [&] {
        corpus = read({.needs_texts = predictor.texts.has_value(),
                       .lean = true,
                       .kept_columns = predictor.columns ? predictor.columns->names : std::vector<std::string>()});
        return predictor.answer(corpus);
      }));
  std::vector<std::string_view> ids(corpus.documents.size());
  std::ranges::transform(corpus.documents, ids.begin(), &Document::id);
  result["ids"] = ids;
  result["notes"] = corpus.notes;
  return result;
}

void bind_predictor(py::module_& module) {
  py::class_<Predictor, std::shared_ptr<Predictor>>(module, "Predictor")
      .def_static("load",
                  [](const std::string& path) {
                    return std::make_shared<Predictor>(computed(0, [&] { return Predictor::load(path); }));
                  })
      .def("save",
           [](const Predictor& predictor, const std::string& path) { compute(0, [&] { predictor.save(path); }); })
      .def_property_readonly("labels", [](const Predictor& predictor) { return predictor.outcome.labels; })
      .def_property_readonly("task",
                             [](const Predictor& predictor) {
                               return std::array{"classification", "novelty", "regression"}.at(
                                   static_cast<std::size_t>(predictor.outcome.goal));
                             })
      .def_property_readonly("takes_matrix", &Predictor::takes_matrix)
      .def_property_readonly("has_deviations",
                             [](const Predictor& predictor) { return predictor.uncertainty.has_value(); })
      .def("answer", answer_texts)
      .def("answer_matrix", [](const Predictor& predictor, const Array& array, const std::vector<double>& diagonal) {
        const Matrix<float> block = to_matrix(array, "<gram>");
        return to_dict(predictor.outcome, computed(0, [&] { return predictor.answer(block, diagonal, "<gram>"); }));
      });
}

/// Row by row, from a list for each feature.
struct Cells {
  explicit Cells(const std::vector<py::list>& features) {
    for (const py::list& values : features)
      columns.push_back(to_strings(values, fmt::format("feature {}", columns.size()), py::none()));
    for (std::size_t row = 0; row < columns.at(0).size(); ++row) {
      for (const auto& column : columns) views.emplace_back(column.at(row));
    }
  }

  std::vector<std::vector<std::string>> columns;
  std::vector<std::string_view> views;
};

const TimblConsole kSilent{[](const std::string&) {}, [](const std::string&) {}};

std::pair<MemoryLearner, std::vector<std::string>> train_memory(const std::vector<std::string>& flags,
                                                                const std::vector<py::list>& features,
                                                                const py::list& y) {
  const Cells cells(features);
  const std::vector<std::string> labels = to_strings(y, "y", py::none());
  std::vector<std::string> notes;
  MemoryLearner learner = computed(0, [&] {
    Instances instances(features.size());
    for (std::size_t i = 0; i < cells.columns[0].size(); ++i)
      instances.add(std::span(cells.views).subspan(i * features.size(), features.size()), labels.at(i));
    return train_learner(TimblCommand::parse(flags), std::move(instances),
                         {kSilent.print, [&](const std::string& note) { notes.push_back(note); }});
  });
  return {std::move(learner), notes};
}

/// Each row's class and votes, in the order of `classes`.
py::tuple classify(const MemoryLearner& learner, const std::vector<py::list>& features, std::size_t threads) {
  if (features.size() != learner.weights().size())
    throw py::value_error(
        fmt::format("X has {} features, but the model has {}", features.size(), learner.weights().size()));
  const Cells cells(features);
  const std::vector<Answer> answers = computed(threads, [&] { return learner.classify_all(cells.views); });
  Matrix<double> votes(answers.size(), learner.memory().class_counts.size());
  std::vector<Symbol> labels;
  for (std::size_t i = 0; i < answers.size(); ++i) {
    labels.push_back(answers[i].label);
    for (const Vote vote : answers[i].votes) votes[i][vote.label] = vote.weight;
  }
  return py::make_tuple(labels, to_array(std::move(votes)));
}

void bind_memory(py::module_& module) {
  py::class_<MemoryLearner>(module, "MemoryLearner")
      .def_static("train", train_memory)
      .def_static("load",
                  [](const std::vector<std::string>& flags) {
                    return computed(0, [&] { return load_learner(TimblCommand::parse(flags), kSilent); });
                  })
      .def("save",
           [](const MemoryLearner& learner, const std::vector<std::string>& flags) {
             compute(0, [&] { save_learner(TimblCommand::parse(flags), learner, kSilent); });
           })
      .def_property_readonly("weights", &MemoryLearner::weights)
      .def_property_readonly("classes",
                             [](const MemoryLearner& learner) {
                               std::vector<std::string_view> names;
                               for (Symbol label = 0; label < learner.memory().class_counts.size(); ++label)
                                 names.push_back(learner.class_name(label));
                               return names;
                             })
      .def("classify", classify);
}

}  // namespace

void bind_models(py::module_& module) {
  bind_predictor(module);
  bind_memory(module);
}

}  // namespace wortkern
