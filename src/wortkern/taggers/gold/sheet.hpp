#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

namespace wortkern {

/// Tokens with their context and tags, for people to complete in a spreadsheet.
struct Sheet {
  using Place = std::pair<std::size_t, std::size_t>;  ///< sentence and word, from 1
  struct Row {
    std::string token;
    std::string context;
    std::string tag;
    std::vector<std::string> more;
    std::size_t line = 0;
  };

  std::string source;
  std::map<Place, Row> rows;
  std::vector<std::string> more_titles;
  std::set<std::string> tagset;
  std::string column = "xpos";
  std::size_t written_rows = 0;  ///< of a sheet that was read: how many it had at first
};

/// "the [[ dog ]] barked"
std::string context_of(const std::vector<std::string>& sentence, std::size_t word);

/// XLSX, CSV or TSV, by the extension.
void write_sheet(const Sheet& sheet, const std::filesystem::path& path);

bool is_sheet(const std::filesystem::path& path, const std::string& encoding);

/// In any order of rows. `more_tags` are allowed beside the sheet's own. Throws InputError, naming the rows, for tags
/// that are unknown or missing.
Sheet read_sheet(const std::filesystem::path& path, const std::string& encoding, const std::set<std::string>& more_tags,
                 const std::string& worksheet = {});

/// From a table of confused pairs: the tags that are taken for another in a tenth of their cases, and that other one
/// if it happened ten times.
std::set<std::string> read_hard_tags(const std::filesystem::path& path, const std::string& encoding);

}  // namespace wortkern
