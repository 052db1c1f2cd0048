#include "wortkern/study/write_study.hpp"

#include <string>

#include "wortkern/base/error.hpp"
#include "wortkern/base/output_file.hpp"
#include "wortkern/formats/table_writer.hpp"
#include "wortkern/study/report.hpp"

namespace wortkern {
namespace {

std::string predictions_table(const StudyResult& result) {
  std::string table = table_row({"id", "fold", "label", "predicted"});
  for (const OutOfFoldPrediction& row : result.predictions) {
    table += table_row({row.id, std::to_string(row.fold + 1), result.labels[row.label], result.labels[row.predicted]});
  }
  return table;
}

}  // namespace

std::vector<std::filesystem::path> study_files(const std::filesystem::path& folder) {
  return {folder / "report.html", folder / "results.json", folder / "predictions.tsv"};
}

void prepare_study_folder(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) throw InputError(folder.string(), 0, "cannot make this folder: " + error.message());
  const OutputFile never_committed(study_files(folder).front());
}

void write_study(const StudyResult& result, const std::filesystem::path& folder) {
  prepare_study_folder(folder);
  const auto files = study_files(folder);
  write_file(files[0], report_html(result));
  write_file(files[1], results_json(result));
  write_file(files[2], predictions_table(result));
}

}  // namespace wortkern
