#pragma once

#include <filesystem>
#include <string>

#include "cli/arguments.hpp"
#include "cli/common.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/base/output_file.hpp"
#include "wortkern/formats/file_names.hpp"
#include "wortkern/formats/read_corpus.hpp"
#include "wortkern/taggers/gold/sheet.hpp"
#include "wortkern/taggers/tag_scores.hpp"

// What the verbs of tagger share.
namespace wortkern {

struct ConfusionFiles {
  std::string picture;
  std::string pairs;

  void add_options(Arguments& arguments) {
    arguments.option("--confusion", "FILE.svg", picture, "Draw the confusion matrix");
    arguments.option("--pairs", "FILE.tsv", pairs, "List all confused pairs of tags");
  }

  void protect(const std::string& output, const std::string& encoding) const {
    for (const std::string& path : {picture, pairs}) {
      if (path.empty() || path == "-") continue;
      const bool is_output =
          !output.empty() && std::filesystem::weakly_canonical(std::filesystem::absolute(path)) ==
                                 std::filesystem::weakly_canonical(std::filesystem::absolute(output));
      if (is_output || (std::filesystem::is_regular_file(path) && is_sheet(path, encoding)))
        throw UsageError(path + (is_output ? " is the file of -o too" : " is a sheet") + "; choose another file");
    }
  }

  /// Returns a line on the worst pairs.
  std::string write(const TagConfusion& confusion) const {
    if (!picture.empty()) write_file(picture, confusion.svg());
    if (!pairs.empty()) write_file(pairs, confusion.pairs_table(content_extension(pairs) == "csv" ? ',' : '\t'));
    const std::string worst = confusion.worst_pairs(5);
    return worst.empty() ? "" : "Most confused: " + worst + ".\n";
  }
};

}  // namespace wortkern
