#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "wortkern/formats/byte_source.hpp"
#include "wortkern/formats/documents/prose.hpp"
#include "wortkern/formats/read_corpus.hpp"

namespace wortkern {

/// Whether this is the extension of docx, odt, rtf, html or pdf.
bool is_document_format(std::string_view extension);

/// Any other `format` is plain text. Throws InputError for a file that is broken, encrypted or without text.
Prose read_prose(ByteSource source, std::string_view format, const std::string& encoding = {});

/// A document in `options.format` as a corpus of one text.
Corpus read_document(ByteSource source, const ReadOptions& options);

}  // namespace wortkern
