#include "cli/output_choice.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/embedding.hpp"
#include "cli/protection.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/base/output_file.hpp"
#include "wortkern/base/unicode.hpp"

namespace wortkern {

void OutputChoice::add_options(Arguments& arguments) {
  arguments.option("-o,--output", "FILE", path,
                   fmt::format(".{} (default: print {})", fmt::join(formats, ", ."), formats.front()));
  arguments.option("--to", "FORMAT", named, "Default: by the extension");
}

std::string OutputChoice::format(const Arguments& arguments) const {
  const std::string extension = std::filesystem::path(path).extension().string();
  std::string name = fold_case(named.empty() && !extension.empty() ? extension.substr(1) : named);
  const auto json = std::ranges::find_if(formats, [](const std::string& format) { return format.starts_with("json"); });
  if (name.empty() && arguments.json() && json != formats.end()) name = *json;
  if (name.empty() || name == "txt") name = formats.front();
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
  fmt::print(path == "-" ? stderr : stdout, "{}", summary);
}

void OutputChoice::write(ResultTable table, const std::string& format, std::string_view summary) const {
  Embedding* embedding = Embedding::current();
  if (embedding == nullptr) return write(table_text(table, format), summary);
  embedding->table = std::move(table);
  embedding->texts["json"] = summary;
}

}  // namespace wortkern
