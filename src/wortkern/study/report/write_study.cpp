#include "wortkern/study/report/write_study.hpp"

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <list>
#include <set>
#include <string>

#include "wortkern/base/file_error.hpp"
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

/// Makes folders, and in the end removes those of them that stayed empty.
class NewFolders {
 public:
  NewFolders() = default;
  NewFolders(const NewFolders&) = delete;
  NewFolders& operator=(const NewFolders&) = delete;
  ~NewFolders() {
    std::error_code is_filled;
    for (; !made_.empty(); made_.pop_back()) std::filesystem::remove(made_.back(), is_filled);
  }

  void make(const std::filesystem::path& folder) {
    std::filesystem::path place;
    for (const std::filesystem::path& part : folder) {
      std::error_code error;
      if (std::filesystem::create_directory(place /= part, error)) made_.push_back(place);
      if (error) throw FileError(folder.string(), "cannot make this folder", error);
    }
  }

 private:
  std::vector<std::filesystem::path> made_;
};

/// Lists the files that a study wrote and another may lack, as opposed to the user's own.
constexpr const char* kAttachmentList = ".attachments";

std::set<std::filesystem::path> earlier_attachments(const std::filesystem::path& folder) {
  std::set<std::filesystem::path> files;
  std::ifstream list(folder / kAttachmentList);
  for (std::string line; std::getline(list, line);) {
    const std::filesystem::path path = line;
    if (path.parent_path() == "tables" || path.parent_path() == "figures" ||
        std::ranges::count(study_files(""), path) > 0)
      files.insert(folder / path);
  }
  return files;
}

}  // namespace

std::vector<std::filesystem::path> study_files(const std::filesystem::path& folder) {
  return {folder / "report.html", folder / "results.json", folder / "predictions.tsv", folder / "test-predictions.tsv",
          folder / "best.model"};
}

void check_study_folder(const std::filesystem::path& folder) {
  NewFolders folders;
  folders.make(folder);
  const OutputFile never_committed(study_files(folder).front());
}

void write_study(const StudyResult& result, const std::filesystem::path& folder) {
  const auto files = study_files(folder);
  const Page page = report_page(result);
  // An earlier study's files would pass for this one's.
  std::set<std::filesystem::path> outdated = earlier_attachments(folder);

  // All are written before any gets its name, so that a full disk leaves an earlier study whole.
  NewFolders folders;
  std::list<OutputFile> written;
  const auto write = [&](const std::filesystem::path& path, std::string_view content) {
    folders.make(path.parent_path());
    written.emplace_back(path).write(content);
    outdated.erase(path);
  };
  std::string list;
  for (const auto& [path, content] : page.attachments()) {
    write(folder / path, content);
    list += path + '\n';
  }
  if (result.test) list += files[3].filename().string() + '\n';
  if (result.classifier) list += files[4].filename().string() + '\n';
  write(folder / kAttachmentList, list);
  write(files[0], page.html());
  write(files[1], results_json(result));
  write(files[2], predictions_table(result.predictions, result.labels, true));
  if (result.test) write(files[3], predictions_table(result.test->predictions, result.test->labels, false));
  if (std::fflush(nullptr) != 0) throw FileError(folder.string(), "cannot write");
  if (result.classifier) {
    result.classifier->save(files[4]);
    outdated.erase(files[4]);
  }
  for (OutputFile& file : written) file.commit();
  for (const std::filesystem::path& path : outdated) std::filesystem::remove(path);
}

}  // namespace wortkern
