#include "wortkern/formats/documents/documents.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/formats/decode_text.hpp"
#include "wortkern/formats/documents/readers.hpp"
#include "wortkern/formats/table_corpus.hpp"
#include "wortkern/formats/text_file.hpp"
#include "wortkern/formats/xml_events.hpp"

namespace wortkern {
namespace {

using Reader = Prose (*)(ByteSource, const std::string&);

/// Where empty lines set paragraphs apart, the other line breaks are soft. Elsewhere a line is a paragraph.
Prose read_plain(ByteSource source, const std::string& encoding) {
  const std::string name = source.name();
  const std::string text = decode_text(document_bytes(std::move(source)), encoding, name);
  if (text.find('\0') != std::string::npos) throw InputError(name, 0, "is not text; save it as docx or plain text");
  ProseBuilder builder;
  bool has_empty_line = false;
  for (std::string_view rest = trim(text); !rest.empty();) {
    const std::string_view line = trim(take_until(rest, '\n'));
    has_empty_line |= line.empty();
    builder.add(line);
    builder.end(line.empty() ? Break::kHard : Break::kSoft);
  }
  Prose prose = builder.finish();
  if (has_empty_line) return prose;
  for (Paragraph& paragraph : prose.paragraphs) paragraph.end = Break::kHard;
  return prose;
}

Reader reader_of(std::string_view format) {
  static const std::map<std::string_view, Reader> kReaders{
      {"docx", read_docx}, {"docm", read_docx}, {"odt", read_odt},    {"rtf", read_rtf},
      {"html", read_html}, {"htm", read_html},  {"xhtml", read_html}, {"pdf", read_pdf}};
  const auto found = kReaders.find(format);
  return found == kReaders.end() ? read_plain : found->second;
}

}  // namespace

void check_document_size(std::string_view name, std::size_t bytes) {
  if (bytes <= kMaxDocumentBytes) return;
  throw InputError(
      name, 0,
      fmt::format("unpacks to more than the limit of {} MiB for a document; split it", kMaxDocumentBytes >> 20U));
}

std::string document_bytes(ByteSource source) {
  check_document_size(source.name(), source.expected_size());
  std::string bytes;
  std::string block(std::clamp<std::size_t>(source.expected_size(), 4096, 65'536), '\0');
  while (const std::size_t count = source.read(block.data(), block.size())) {
    check_document_size(source.name(), bytes.size() + count);  // an archive may understate it
    bytes.append(block, 0, count);
  }
  return bytes;
}

ZipArchive open_package(ByteSource source) {
  std::string name = source.name();
  std::string bytes = document_bytes(std::move(source));
  if (bytes.starts_with("\xD0\xCF\x11\xE0")) {
    throw InputError(name, 0, "is encrypted, or in the old .doc format; save it as docx without a password");
  }
  return {std::move(name), std::move(bytes)};
}

bool has_part(const ZipArchive& zip, std::string_view part) { return std::ranges::count(zip.members(), part) > 0; }

std::string stated_title(const ZipArchive& zip, std::string_view part) {
  struct Title : XmlHandler {
    bool start(const XmlTag& /*tag*/) override { return true; }
    void end(std::string_view name, std::string_view content) override {
      if (name == "title") text = content;
    }
    std::string text;
  } title;
  if (has_part(zip, part)) parse_xml(document_bytes(zip.open(part)), zip.name(), title);
  return title.text;
}

bool is_document_format(std::string_view extension) { return reader_of(extension) != read_plain; }

Prose read_prose(ByteSource source, std::string_view format, const std::string& encoding) {
  const std::string name = source.name();
  Prose prose = reader_of(format)(std::move(source), encoding);
  if (!prose.paragraphs.empty()) return prose;
  throw InputError(name, 0, "holds no text; if it is a scan, run text recognition (OCR) on it first");
}

Corpus read_document(ByteSource source, const ReadOptions& options) {
  Table table{source.name(), {0, {"id", options.text_column.empty() ? "text" : options.text_column}}};
  if (options.labelled) {
    throw InputError(table.name, 0, "a document has no labels; name a folder with a subfolder for each label");
  }
  const Prose prose = read_prose(std::move(source), options.format, options.encoding);
  if (!prose.warning.empty()) table.notes.push_back(prose.warning);
  table.add({0, {clean_line(table.name), prose.text()}});
  return table_to_corpus(std::move(table), options);
}

}  // namespace wortkern
