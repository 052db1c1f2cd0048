#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "wortkern/base/buffer.hpp"
#include "wortkern/chain/chain.hpp"
#include "wortkern/chain/model_choice.hpp"
#include "wortkern/chain/remote/options.hpp"
#include "wortkern/formats/read_corpus.hpp"

namespace wortkern {

struct AnnotateOptions {
  ModelChoice model;
  std::vector<Step> steps;  ///< none adds whatever is missing
  std::vector<std::function<void(Annotation&)>> taggers;
  RemoteOptions remote;                ///< if it is used, its chain takes the place of `steps` and `taggers`
  std::optional<std::string> wordnet;  ///< adds semantic fields; as `WordNet::read` takes it
  TokenizerOptions tokenizer;
  bool repair_tokens = false;
  bool offsets = false;  ///< TokenRange in CoNLL-U
  ReadOptions reading;
  std::string format;  ///< --to
  std::function<void(const std::string&)> on_note;
  std::size_t memory = memory_limit();  ///< for what does not stream
};

/// A text file is one document of running text; any other CORPUS keeps its rows. Text, CoNLL-U and tables that are
/// stored as text go to CoNLL-U in constant memory, unless web services take part.
void annotate_files(const std::vector<std::filesystem::path>& inputs, const std::filesystem::path& output,
                    const AnnotateOptions& options);

/// Reads the files as `annotate_files` does, but whole.
Corpus read_for_annotation(const std::vector<std::filesystem::path>& inputs, const AnnotateOptions& options);

/// With our own steps alone. It adds to the corpus's notes.
void annotate_corpus(Corpus& corpus, const AnnotateOptions& options);

}  // namespace wortkern
