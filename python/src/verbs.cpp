#include "cli/verbs.hpp"

#include "bindings.hpp"
#include "cli/embedding.hpp"
#include "wortkern/corpus/corpus_bytes.hpp"
#include "wortkern/corpus/language.hpp"
#include "wortkern/corpus/merge.hpp"
#include "wortkern/corpus/sentence.hpp"
#include "wortkern/draw/sentence_drawings.hpp"
#include "wortkern/formats/token_table.hpp"
#include "wortkern/formats/write_corpus.hpp"
#include "wortkern/kernels/gram_tiles.hpp"
#include "wortkern/space/models/predictor.hpp"
#include "wortkern/study/report/report.hpp"
#include "wortkern/study/report/write_study.hpp"
#include "wortkern/study/split_study.hpp"

namespace wortkern {
namespace {

std::unique_ptr<Embedding> run_verb(const std::string& verb, const std::vector<std::string>& words,
                                    const py::dict& inputs, const std::optional<Array>& gram, std::size_t threads) {
  static const std::map<std::string, void (*)(Arguments&)> verbs{
      {"annotate", annotate_verb}, {"cluster", cluster_verb}, {"compare", compare_verb}, {"convert", convert_verb},
      {"kernel", kernel_verb},     {"project", project_verb}, {"rank", rank_verb},       {"search", search_verb},
      {"study", study_verb},       {"train", train_verb}};
  auto embedding = std::make_unique<Embedding>();
  for (const auto& [key, source] : inputs)
    embedding->corpora[key.cast<std::string>()] = corpus_reader(key.cast<std::string>(), source);
  if (gram) embedding->gram = to_matrix(*gram, "<gram>");
  compute(threads, [&] { embedding->run(verb, verbs.at(verb), words); });
  embedding->corpora.clear();
  return embedding;
}

/// Empty if the sentence has no such tree.
std::string tree_svg(const Corpus& corpus, std::size_t number, int kind) {
  const Sentence& sentence = corpus.annotation.sentences.at(number);
  const DrawingStyle style{static_cast<TreeKind>(kind)};
  if (!has_tree(corpus.annotation, sentence, style.kind)) return "";
  const Drawing drawing = draw_sentence(corpus.annotation, sentence, style);
  return drawing.svg.finish(drawing.width, drawing.height, sentence_text(corpus.annotation, sentence, ""));
}

void assign_column(Corpus& corpus, const std::string& column, const py::list& values) {
  std::vector<std::string> cells = to_strings(values, column, py::none());
  if (cells.size() != corpus.documents.size()) throw py::value_error("there must be a " + column + " for each text");
  for (std::size_t i = 0; i < cells.size(); ++i)
    corpus.documents[i].*(column == "label" ? &Document::label : &Document::group) = std::move(cells[i]);
}

void bind_corpus(py::module_& module) {
  py::class_<Corpus>(module, "Corpus")
      .def("__len__", [](const Corpus& corpus) { return corpus.documents.size(); })
      .def_property_readonly("sentence_count", [](const Corpus& corpus) { return corpus.annotation.sentences.size(); })
      .def_property_readonly("token_count", [](const Corpus& corpus) { return corpus.annotation.tokens.size(); })
      .def("guess_language", [](const Corpus& corpus) { return guess_language(corpus); })
      .def("tokens", [](const Corpus& corpus) { return to_columns(computed(0, [&] { return token_table(corpus); })); })
      .def("texts", [](const Corpus& corpus) { return to_columns(text_table(corpus)); })
      .def("take",
           [](const Corpus& corpus, const std::vector<std::size_t>& rows) {
             if (!rows.empty() && std::ranges::max(rows) >= corpus.documents.size()) throw py::index_error();
             return copy_documents(corpus, rows);
           })
      .def("append", [](Corpus& corpus, const Corpus& part) { append_corpus(part, corpus); })
      .def("assign", assign_column)
      .def("svg", tree_svg)
      .def("write",
           [](const Corpus& corpus, const std::string& path, const std::string& format) {
             return computed(0, [&] { return write_corpus(corpus, path, format); });
           })
      .def(py::pickle([](const Corpus& corpus) { return py::bytes(to_bytes(corpus)); },
                      [](const py::bytes& bytes) { return corpus_from_bytes(std::string_view(bytes)); }));
}

/// The files of a study, so that the result can leave the process that made it.
py::dict finish_study(const SplitStudy& study, const std::vector<std::string>& cells, const std::string& command,
                      const std::string& folder, std::size_t threads) {
  const auto [json, html, notes] = computed(threads, [&] {
    if (!folder.empty()) check_study_folder(folder);
    StudyResult result = study.finish(cells);
    result.command = command;
    if (!folder.empty()) write_study(result, folder);
    return std::tuple(results_json(result), report_page(result).html(), result.notes);
  });
  return py::dict(py::arg("json") = json, py::arg("html") = html, py::arg("notes") = notes);
}

}  // namespace

void bind_verbs(py::module_& module) {
  bind_corpus(module);
  py::class_<GramTiles, std::shared_ptr<GramTiles>>(module, "GramTiles")
      .def_property_readonly("shape",
                             [](const GramTiles& tiles) { return std::pair(tiles.row_count(), tiles.column_count()); })
      .def("tile", [](GramTiles& tiles, std::size_t top, std::size_t bottom, std::size_t left, std::size_t right,
                      std::size_t threads) {
        return to_array(computed(threads, [&] { return tiles.tile({top, bottom}, {left, right}); }));
      });
  py::class_<SplitStudy, std::shared_ptr<SplitStudy>>(module, "SplitStudy")
      .def_property_readonly("cell_count", &SplitStudy::cell_count)
      .def("run_cell",
           [](const SplitStudy& study, std::size_t cell, std::size_t threads) {
             return py::bytes(computed(threads, [&] { return study.run_cell(cell); }));
           })
      .def("finish", finish_study);
  py::class_<Embedding>(module, "Run")
      .def_readonly("notes", &Embedding::notes)
      .def_readonly("texts", &Embedding::texts)
      .def_readonly("tiles", &Embedding::tiles)
      .def_readonly("study", &Embedding::study)
      .def_readonly("predictor", &Embedding::predictor)
      .def("take_corpus", [](Embedding& run) { return std::move(run.corpus.value()); })
      .def("table", [](const Embedding& run) { return to_columns(run.table.value()); });
  module.def("run", run_verb);
}

}  // namespace wortkern
