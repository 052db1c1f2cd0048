#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "support/archives.hpp"
#include "wortkern/corpus/corpus.hpp"

namespace wortkern::fuzz {

/// In a folder that lasts as long as the process.
std::filesystem::path scratch_path(const std::string& name);
std::filesystem::path scratch_file(const std::string& name, std::string_view bytes);
std::string bytes_in(const std::filesystem::path& path);

/// Several files in one input, each after a line "@@NAME".
Files split_files(std::string_view input);

/// `core` within so many pairs of `open` and `close`.
std::string nested(std::string_view open, std::string_view core, std::string_view close, std::size_t depth);

/// Two labelled sentences with every layer.
std::string sample_conllu();
const Corpus& sample_treebank();

/// Eight texts with the columns text, label, x and y.
std::string sample_table();

}  // namespace wortkern::fuzz
