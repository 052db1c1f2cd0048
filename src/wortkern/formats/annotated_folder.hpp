#pragma once

#include <filesystem>
#include <functional>

#include "wortkern/corpus/corpus.hpp"
#include "wortkern/formats/plain_texts.hpp"

namespace wortkern {

/// Joins the files into one corpus. `read` gives the whole documents of one. A file in a subfolder is one document.
Corpus read_annotated_folder(const LabelFolder& folder, ReadOptions options,
                             const std::function<Corpus(const std::filesystem::path&)>& read);

}  // namespace wortkern
