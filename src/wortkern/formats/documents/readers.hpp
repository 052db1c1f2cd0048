#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "wortkern/formats/byte_source.hpp"
#include "wortkern/formats/documents/prose.hpp"

// One reader for each kind of document. `encoding` counts only where the file does not state its own.
namespace wortkern {

/// For a document's file, and for each part of it that is unpacked.
constexpr std::size_t kMaxDocumentBytes = std::size_t{256} << 20U;

void check_document_size(std::string_view name, std::size_t bytes);
/// All its bytes, within the limit.
std::string document_bytes(ByteSource source);
/// Opens a docx or odt file, which is a zip archive unless it is encrypted or of an older kind.
ZipArchive open_package(ByteSource source);
bool has_part(const ZipArchive& zip, std::string_view part);
/// The title among the properties in this part; empty if there is none.
std::string stated_title(const ZipArchive& zip, std::string_view part);

Prose read_docx(ByteSource source, const std::string& encoding);
Prose read_odt(ByteSource source, const std::string& encoding);
Prose read_rtf(ByteSource source, const std::string& encoding);
Prose read_html(ByteSource source, const std::string& encoding);
Prose read_pdf(ByteSource source, const std::string& encoding);

}  // namespace wortkern
