// Finds out which layer separates the classes of a corpus, and writes the report into a folder.
#include <exception>
#include <iostream>
#include <wortkern/formats/read_corpus.hpp>
#include <wortkern/study/report/report.hpp>
#include <wortkern/study/report/write_study.hpp>
#include <wortkern/study/study.hpp>

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "usage: study CORPUS FOLDER\n";
    return 2;
  }
  try {
    wortkern::check_study_folder(argv[2]);
    const wortkern::StudyResult result = wortkern::run_study(wortkern::read_corpus(argv[1], {.labelled = true}),
                                                             std::nullopt, {.sum = wortkern::Sum::kUsual});
    wortkern::write_study(result, argv[2]);
    for (const std::string& note : result.notes) std::cerr << "note: " << note << '\n';
    std::cout << wortkern::finding(result) << '\n';
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
