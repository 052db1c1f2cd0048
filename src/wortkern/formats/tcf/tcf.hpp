#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "wortkern/base/output_file.hpp"
#include "wortkern/corpus/corpus.hpp"
#include "wortkern/formats/byte_source.hpp"
#include "wortkern/formats/read_corpus.hpp"

// WebLicht's Text Corpus Format.
namespace wortkern {

/// Versions 0.3, 0.4 and 5. One Document, unless the file marks several as `write_tcf` does.
Corpus read_tcf(ByteSource source, const ReadOptions& options);

enum class TcfVersion : std::uint8_t { kAsRead, k04, k5 };

/// Layers of `Corpus::tcf` stay as they are unless their annotation has changed. kAsRead is 0.4 unless that file is of
/// version 5. Returns what it had to leave out, and leaves `commit` to the caller.
std::vector<std::string> write_tcf(const Corpus& corpus, OutputFile& file, TcfVersion version);

/// For a web service: the text and its layers alone, without documents, labels or anything of `Corpus::tcf`.
std::string tcf_text(const Corpus& corpus, TcfVersion version);

}  // namespace wortkern
