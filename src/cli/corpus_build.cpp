#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/common.hpp"
#include "cli/protection.hpp"
#include "cli/verbs.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/base/output_file.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/formats/json_text.hpp"
#include "wortkern/ingest/build_corpus.hpp"

namespace wortkern {

void corpus_build_verb(Arguments& arguments) {
  std::vector<std::string> inputs;
  std::string output = "-";
  BuildOptions options;
  arguments.positionals("FILE", inputs, "Documents (docx, odt, rtf, html, pdf, txt), or folders of them");
  arguments.option("-o,--output", "FILE", output, "The corpus (default: standard output)");
  arguments.option("--to", "FORMAT", options.format, "xml or tei (default: tei for .tei.xml)");
  arguments.option("--metadata", "TABLE", options.metadata, "A row for each file, with its exercise or the like");
  arguments.option("--file-column", "COLUMN", options.file_column, "Its column that names the files (default: file)");
  arguments.option("--sheet", "NAME", options.sheet, "The sheet of a workbook");
  arguments.option("--xslt", "FILE", options.xslt, "A stylesheet that reshapes the corpus");
  arguments.option("--xsd", "FILE", options.xsd, "A schema that the result must follow");
  arguments.option("--encoding", "NAME", options.encoding, "Of plain texts and tables (default: UTF-8)");
  arguments.heading("Anonymization");
  arguments.option("--anonymize", "NAMES", options.names, "A table of the people to replace by codes");
  arguments.option("--names-sheet", "NAME", options.names_sheet, "For that table, in place of --sheet");
  arguments.option("--key", "FILE", options.key, "The codes and what to review (default: OUTPUT.key.tsv)");
  add_model_options(arguments, options.model.language, options.model.file);
  arguments.parse();
  keep_json_apart(arguments, output);

  const BuildReport report = build_corpus(inputs, output, options);
  for (const std::string& note : report.notes) print_note(note);
  if (!report.key.empty()) {
    print_note(fmt::format("Replaced {}. {} has the key and {} to review; do not pass it on.",
                           counted(report.replaced, "name"), report.key, counted(report.to_review, "place")));
  }
  if (arguments.json()) {
    const nlohmann::json summary{
        {"output", output},  {"texts", report.texts},       {"failures", report.failures},  {"notes", report.notes},
        {"key", report.key}, {"replaced", report.replaced}, {"to_review", report.to_review}};
    write_file("-", json_text(summary));
  }
  if (report.failures.empty()) return;
  std::string message =
      fmt::format("wrote {}, but left out {}:", counted(report.texts, "text"), counted(report.failures.size(), "file"));
  for (const std::string& failure : report.failures) message += "\n  " + failure;
  throw InputError(message);
}

}  // namespace wortkern
