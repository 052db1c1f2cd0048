#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "wortkern/chain/model_choice.hpp"

namespace wortkern {

/// What is empty is not used.
struct BuildOptions {
  std::string format;  ///< "xml" or "tei"; by default "tei" for an output that ends in .tei or .tei.xml
  std::string encoding;
  std::string metadata;     ///< a table with a row for each file
  std::string file_column;  ///< its column that names the files
  std::string xslt;
  std::string xsd;
  std::string names;        ///< the people to anonymize
  std::string key;          ///< by default beside the output
  std::string sheet;        ///< of both tables
  std::string names_sheet;  ///< in its place, for `names`
  ModelChoice model;
};

struct BuildReport {
  std::size_t texts = 0;
  std::vector<std::string> failures;  ///< a message for each file that was left out
  std::vector<std::string> notes;
  std::string key;  ///< the key file that was written
  std::size_t replaced = 0;
  std::size_t to_review = 0;
};

/// Makes one XML corpus of the documents among these files and in these folders.
/// Throws InputError, and writes nothing, if no file can be read, the result is not valid, or a listed name is left.
BuildReport build_corpus(const std::vector<std::string>& inputs, const std::string& output,
                         const BuildOptions& options = {});

}  // namespace wortkern
