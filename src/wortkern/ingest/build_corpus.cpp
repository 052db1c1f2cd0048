#include "wortkern/ingest/build_corpus.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <optional>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/output_file.hpp"
#include "wortkern/base/progress.hpp"
#include "wortkern/base/threads.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/formats/documents/documents.hpp"
#include "wortkern/formats/file_names.hpp"
#include "wortkern/formats/xml_schema.hpp"
#include "wortkern/ingest/key_file.hpp"
#include "wortkern/ingest/metadata.hpp"
#include "wortkern/ingest/sources.hpp"
#include "wortkern/ingest/xml_document.hpp"

namespace wortkern {
namespace {

namespace fs = std::filesystem;

bool wants_tei(const std::string& output, const BuildOptions& options) {
  const std::string name = fold_case(output);
  if (options.format.empty() && (name.ends_with(".tei") || name.ends_with(".tei.xml"))) return true;
  if (options.format.empty() && options.xslt.empty() && fs::path(name).has_extension() && !name.ends_with(".xml"))
    throw UsageError("the output is XML; call it .xml or .tei.xml, and make other formats of it with wortkern convert");
  const std::string format = fold_case(options.format);
  if (!format.empty() && format != "xml" && format != "tei") throw UsageError("--to takes xml or tei");
  return format == "tei";
}

std::string key_path(const std::string& output, const BuildOptions& options) {
  if (options.names.empty() && !options.key.empty()) throw UsageError("--key goes with --anonymize");
  if (options.names.empty()) return {};
  if (options.key == "-" || (options.key.empty() && (output == "-" || output.starts_with("/dev/"))))
    throw UsageError("the key needs a file; name the corpus with -o, or the key with --key");
  return options.key.empty() ? fs::path(output).replace_extension(".key.tsv").string() : options.key;
}

void protect(const std::string& target, const std::vector<std::string>& others) {
  const fs::path place = fs::weakly_canonical(fs::absolute(target));
  for (const std::string& other : others) {
    if (!other.empty() && fs::weakly_canonical(fs::absolute(other)) == place)
      throw UsageError(fmt::format("{} is needed for something else; write to another file", target));
  }
}

/// Leaves the sources that could be read in `paths`.
std::vector<CorpusText> read_texts(const std::vector<SourceFile>& sources, const std::string& encoding,
                                   std::vector<std::string>& paths, BuildReport& report) {
  std::vector<Prose> documents(sources.size());
  std::vector<std::string> failures(sources.size());
  Progress progress("read", sources.size());
  parallel_for(sources.size(), [&](std::size_t i) {
    const fs::path& path = sources[i].path;
    try {
      check_kind(path);
      documents[i] = read_prose(ByteSource::open(path), content_extension(path), encoding);
    } catch (const InputError& error) {
      failures[i] = error.what();
    }
    progress.advance();
  });
  std::vector<CorpusText> texts;
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const SourceFile& source = sources[i];
    if (!failures[i].empty()) {
      report.failures.push_back(std::move(failures[i]));
      continue;
    }
    if (!documents[i].warning.empty()) report.notes.push_back(source.id + ": " + documents[i].warning);
    texts.push_back({.id = source.id, .prose = std::move(documents[i])});
    if (!source.label.empty()) texts.back().metadata.push_back({"label", source.label});
    paths.push_back(clean_line(fs::absolute(source.path).lexically_normal().string()));
  }
  if (!texts.empty()) return texts;
  std::string message = "no document could be read, so nothing was written";
  for (const std::string& failure : report.failures) message += "\n  " + failure;
  throw InputError(message);
}

/// Searches what is about to be written, which a stylesheet or a code may have added to.
void refuse_leftovers(const XmlDocument& document, const std::string& output, const std::vector<Person>& people,
                      const Anonymized& anonymized) {
  constexpr std::size_t kMostShown = 20;
  const NameFinder finder(people);
  std::string places;
  std::size_t count = 0;
  const auto search = [&](std::string_view text, std::size_t line) {
    if (text == "hard" || text == "soft" || text == "note") return;  // our markup
    for (const Mention& mention : finder.find(text)) {
      if (mention.is_inside_word) continue;
      const std::string_view found = text.substr(mention.begin, mention.end - mention.begin);
      if ((mention.may_be_word && anonymized.kept_words.contains(found)) || ++count > kMostShown) continue;
      places += fmt::format("\n  {}: \"{}\" in: {}", line == 0 ? "its file name" : fmt::format("line {}", line),
                            clean_line(found), context_of(text, mention.begin, mention.end));
    }
  };
  search(clean_line(fs::path(output).stem().string()), 0);
  document.for_each_text(search);
  if (count == 0) return;
  throw InputError(output, 0,
                   fmt::format("nothing was written, as listed names are left ({}); remove them from the stylesheet, "
                               "the codes or the file's name{}",
                               count, places));
}

}  // namespace

BuildReport build_corpus(const std::vector<std::string>& inputs, const std::string& output,
                         const BuildOptions& options) {
  BuildReport report{.key = key_path(output, options)};
  const bool is_tei = wants_tei(output, options);
  if (options.metadata.empty() && !options.file_column.empty()) throw UsageError("--file-column goes with --metadata");
  std::vector<std::string> others{options.metadata, options.names, options.xslt, options.xsd, options.model.file};
  if (!report.key.empty()) protect(report.key, others);
  others.push_back(report.key);
  protect(output, others);
  const std::vector<SourceFile> sources = find_sources(inputs, others, report.notes);
  for (const SourceFile& source : sources) {
    if (std::error_code ignored; fs::equivalent(source.path, output, ignored)) protect(output, {output});
  }

  // The small files come first, so that a fault in one shows at once.
  std::optional<MetadataTable> metadata;
  std::optional<XmlDocument> stylesheet;
  std::optional<KeyFile> key;
  std::vector<Person> people;
  if (!options.metadata.empty())
    metadata.emplace(options.metadata, options.file_column, options.encoding, options.sheet);
  if (!options.xslt.empty()) stylesheet = XmlDocument::load(options.xslt);
  const std::string schema = options.xsd.empty() ? "" : ByteSource::open(options.xsd).read_all();
  if (!options.names.empty()) {
    people = read_name_list(options.names, options.encoding,
                            options.names_sheet.empty() ? options.sheet : options.names_sheet, report.notes);
    key.emplace(report.key).give_codes(people);
  }
  OutputFile file(output);

  std::vector<std::string> paths;
  std::vector<CorpusText> texts = read_texts(sources, options.encoding, paths, report);
  if (metadata) metadata->join(texts, paths, report.notes);
  const Anonymized anonymized = key ? anonymize(texts, people, options.model, report.notes) : Anonymized();
  for (CorpusText& text : texts) {
    if (text.prose.title.empty()) text.prose.title = without_compression(text.id).stem().string();
  }
  std::string xml = is_tei ? corpus_tei(texts) : corpus_xml(texts);
  report.texts = std::exchange(texts, {}).size();

  std::string name = "the unwritten corpus";
  if (!is_tei) validate_xml(xml, name, corpus_schema(), "corpus.xsd");
  if (stylesheet) {
    xml = XmlDocument(xml, name).transformed(*stylesheet);
    name = "the result of " + options.xslt;
  }
  if (!options.xsd.empty()) validate_xml(xml, name, schema, options.xsd);
  if (key) {
    refuse_leftovers(XmlDocument(xml, name), output, people, anonymized);
    report.replaced = anonymized.replaced;
    report.to_review = anonymized.review.size();
    key->write(anonymized);
  }
  file.write(xml);
  file.commit();
  return report;
}

}  // namespace wortkern
