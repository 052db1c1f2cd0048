#include "cli/output_choice.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/embedding.hpp"
#include "cli/protection.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/base/output_file.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/formats/json_text.hpp"

namespace wortkern {

void OutputChoice::add_options(Arguments& arguments) {
  given = &arguments;
  arguments.option("-o,--output", "FILE", path,
                   fmt::format(".{} (default: print {})", fmt::join(formats, ", ."), formats.front()));
  arguments.option("--to", "FORMAT", named, "Default: by the extension");
}

std::string OutputChoice::format(const Arguments& arguments) const {
  const std::string extension = std::filesystem::path(path).extension().string();
  std::string name = fold_case(named.empty() && !extension.empty() ? extension.substr(1) : named);
  if (name.empty() && arguments.json()) name = "json";
  if (name.empty() || name == "txt" || name == "text") name = formats.front();
  if (name == "tab") name = "tsv";
  if (name == "ndjson") name = "jsonl";
  if (std::ranges::count(formats, name) == 0) {
    throw UsageError(
        fmt::format("this verb writes {}, not '{}'; change -o, or name one with --to", fmt::join(formats, ", "), name));
  }
  require_writable(path);
  return name;
}

void OutputChoice::write(std::string_view result, std::string_view summary) const {
  if (Embedding* embedding = Embedding::current()) {
    embedding->texts["json"] = result;
    embedding->texts["summary"] = summary;
    return;
  }
  write_file(path, result);
  print_summary(summary);
}

void OutputChoice::write(ResultTable table, const std::string& format, std::string_view summary) const {
  if (Embedding* embedding = Embedding::current()) {
    embedding->table = std::move(table);
    embedding->texts["json"] = summary;
    return;
  }
  write_table(table, path, table_format(format));
  print_summary(summary);
}

void OutputChoice::print_summary(std::string_view summary) const {
  if (summary.empty() && given != nullptr) print_written(*given, path, format(*given), {});
  fmt::print(path == "-" ? stderr : stdout, "{}", summary);
}

void print_written(const Arguments& arguments, const std::string& output, std::string_view format,
                   const std::vector<std::string>& notes) {
  if (arguments.json() && output != "-")
    write_file("-", json_text(nlohmann::json{{"output", output}, {"format", format}, {"notes", notes}}));
}

}  // namespace wortkern
