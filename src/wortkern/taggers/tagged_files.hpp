#pragma once

#include <filesystem>
#include <string>

#include "wortkern/formats/read_corpus.hpp"
#include "wortkern/taggers/tagger_model.hpp"

namespace wortkern {

/// Any annotated format, and what taggers write into files of any name: columns, MBT's lines with <utt>, word_TAG or
/// word/TAG, and brackets. A table of texts is read as one. Any other text is one document without tokens.
Corpus read_tagged(const std::filesystem::path& path, ReadOptions options);

/// XPOS, unless there is only UPOS; or the one that is `named`. Throws UsageError.
TagColumn tag_column(const Annotation& annotation, const std::string& named);

/// As MBT prints it: a sentence a line, with "word/TAG", or "word//TAG" if it is unknown, and <utt> at the end.
std::string mbt_lines(const TaggerModel& model, const Annotation& annotation);

}  // namespace wortkern
