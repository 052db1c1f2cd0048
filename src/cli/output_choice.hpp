#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cli/arguments.hpp"
#include "wortkern/formats/result_table.hpp"

namespace wortkern {

/// -o and --to.
struct OutputChoice {
  std::vector<std::string> formats = table_format_names();  ///< that the verb writes, the usual one first
  std::string path = "-";
  std::string named;
  const Arguments* given = nullptr;  ///< set by `add_options`

  void add_options(Arguments& arguments);
  /// By --to, the extension or --json. Throws UsageError, or InputError if the file cannot be written.
  std::string format(const Arguments& arguments) const;
  /// Writes the result. The summary goes to standard output, or to standard error if the result does.
  void write(std::string_view result, std::string_view summary = {}) const;
  void write(ResultTable table, const std::string& format, std::string_view summary = {}) const;
  /// For a result that was written in another way. Without a summary, --json names the file.
  void print_summary(std::string_view summary = {}) const;
};

/// What --json prints for a verb whose whole result went into the file `output`.
void print_written(const Arguments& arguments, const std::string& output, std::string_view format,
                   const std::vector<std::string>& notes);

}  // namespace wortkern
