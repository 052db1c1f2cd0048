#pragma once

#include <optional>

#include "wortkern/corpus/corpus.hpp"
#include "wortkern/study/result.hpp"
#include "wortkern/study/study.hpp"

namespace wortkern {

/// Settles the options' layers and language, and notes in the result what is left out and why.
/// Throws InputError if a layer that was asked for is missing.
void choose_layers(const Corpus& corpus, const std::optional<Corpus>& test, StudyOptions& options, StudyResult& result);

}  // namespace wortkern
