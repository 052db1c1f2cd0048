#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "wortkern/base/output_file.hpp"
#include "wortkern/corpus/corpus.hpp"
#include "wortkern/formats/byte_source.hpp"
#include "wortkern/formats/read_corpus.hpp"
#include "wortkern/formats/row_writer.hpp"

// The formats of docs/treebank-formats.md. A reader gives a Document for each document that its file marks, else one
// for the whole file, and leaves --rows and --where to its caller. A writer returns what it had to leave out, one whole
// sentence each, and leaves `commit` to its caller.
namespace wortkern {

Corpus read_brackets(ByteSource source, const ReadOptions& options);
Corpus read_tiger(ByteSource source, const ReadOptions& options);
Corpus read_negra(ByteSource source, const ReadOptions& options);
/// One token a line, with tags and lemmas or with BIO entities.
Corpus read_vertical(ByteSource source, const ReadOptions& options);

std::vector<std::string> write_brackets(const Corpus& corpus, OutputFile& file);

enum class VerticalFormat : std::uint8_t { kTagged, kBio };
std::vector<std::string> write_vertical(const Corpus& corpus, OutputFile& file, VerticalFormat format);

/// One sentence a row. A document without annotation is one row too.
std::vector<std::string> write_feature_table(const Corpus& corpus, OutputFile& file, TableFormat format);

/// If `corpus` was read from a feature table, turns the metadata that holds annotation back into a sentence for each
/// document. Any other corpus stays as it is. Call it on the result of `table_to_corpus`.
void restore_annotation(Corpus& corpus);

}  // namespace wortkern
