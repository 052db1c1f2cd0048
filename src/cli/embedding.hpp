#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "wortkern/base/matrix.hpp"
#include "wortkern/formats/read_corpus.hpp"
#include "wortkern/formats/result_table.hpp"

namespace wortkern {

class GramTiles;
class SplitStudy;
struct Predictor;

/// One run of a verb inside another program, such as Python. The options are those of the command line, but inputs may
/// be in memory, and results stay there.
struct Embedding {
  /// Null while this thread runs no such verb.
  static Embedding* current();
  void run(const std::string& verb, void (*work)(class Arguments&), std::vector<std::string> words);

  /// Each stands in for the file of that name, and is read once.
  std::map<std::string, std::function<Corpus(const ReadOptions&)>> corpora;
  std::optional<Matrix<float>> gram;  ///< in place of the file that --gram names

  std::vector<std::string> notes;
  std::optional<Corpus> corpus;
  std::optional<ResultTable> table;
  std::map<std::string, std::string> texts;  ///< by kind: summary, json, svg
  std::shared_ptr<GramTiles> tiles;
  std::shared_ptr<SplitStudy> study;
  std::shared_ptr<Predictor> predictor;
};

}  // namespace wortkern
