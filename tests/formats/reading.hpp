#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "support/archives.hpp"
#include "support/scratch_folder.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/formats/read_corpus.hpp"

namespace wortkern {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using Strings = std::vector<std::string>;

inline Corpus read_as(const std::string& name, std::string_view bytes,
                      const ReadOptions& options = {.labelled = true}) {
  return read_corpus(ScratchFolder().write(name, bytes), options);
}

/// The message of the InputError, or "no error".
inline std::string error_of(const std::string& name, std::string_view bytes,
                            const ReadOptions& options = {.labelled = true}) {
  try {
    read_as(name, bytes, options);
  } catch (const InputError& error) {
    return error.what();
  }
  return "no error";
}

/// "label:text" for each document.
inline Strings rows(const Corpus& corpus) {
  Strings result;
  for (const Document& document : corpus.documents) result.push_back(document.label + ":" + document.text);
  return result;
}

}  // namespace wortkern
