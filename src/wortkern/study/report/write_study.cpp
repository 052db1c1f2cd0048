#include "wortkern/study/report/write_study.hpp"

#include <fstream>
#include <string>

#include "wortkern/base/error.hpp"
#include "wortkern/base/output_file.hpp"
#include "wortkern/classify/classifier.hpp"
#include "wortkern/formats/table_writer.hpp"
#include "wortkern/study/report/report.hpp"

namespace wortkern {
namespace {

std::string predictions_table(const std::vector<Prediction>& rows, const std::vector<std::string>& labels,
                              bool with_folds) {
  std::string table;
  const auto add = [&](std::vector<std::string> cells) {
    if (!with_folds) cells.erase(cells.begin() + 1);
    table += table_row(cells);
  };
  add({"id", "fold", "label", "predicted"});
  for (const Prediction& row : rows)
    add({row.id, std::to_string(row.fold + 1), labels[row.label], labels[row.predicted]});
  return table;
}

void make_folder(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) throw InputError(folder.string(), 0, "cannot make this folder: " + error.message());
}

/// An earlier study's would pass for this one's, so those on its list go. The user's own files stay.
void write_attachments(const std::vector<Attachment>& attachments, const std::filesystem::path& folder) {
  const std::filesystem::path list_file = folder / ".attachments";
  std::ifstream earlier(list_file);
  for (std::string line; std::getline(earlier, line);) {
    const std::filesystem::path path = line;
    if (path.parent_path() == "tables" || path.parent_path() == "figures") std::filesystem::remove(folder / path);
  }
  std::string list;
  for (const auto& [path, content] : attachments) {
    make_folder((folder / path).parent_path());
    write_file(folder / path, content);
    list += path + '\n';
  }
  write_file(list_file, list);
}

}  // namespace

std::vector<std::filesystem::path> study_files(const std::filesystem::path& folder) {
  return {folder / "report.html", folder / "results.json", folder / "predictions.tsv", folder / "test-predictions.tsv",
          folder / "best.model"};
}

void prepare_study_folder(const std::filesystem::path& folder) {
  make_folder(folder);
  const OutputFile never_committed(study_files(folder).front());
}

void write_study(const StudyResult& result, const std::filesystem::path& folder) {
  prepare_study_folder(folder);
  const auto files = study_files(folder);
  const Page page = report_page(result);
  write_attachments(page.attachments(), folder);
  write_file(files[0], page.html());
  write_file(files[1], results_json(result));
  write_file(files[2], predictions_table(result.predictions, result.labels, true));
  result.classifier ? result.classifier->save(files[4]) : void(std::filesystem::remove(files[4]));
  if (result.test) {
    write_file(files[3], predictions_table(result.test->predictions, result.test->labels, false));
  } else {
    std::filesystem::remove(files[3]);  // an earlier study's would pass for this one's
  }
}

}  // namespace wortkern
