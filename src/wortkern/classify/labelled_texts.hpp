#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "wortkern/corpus/corpus.hpp"

// What is done to a labelled corpus before anything learns from it.
namespace wortkern {

inline constexpr std::size_t kMostClasses = 500;

/// Throws InputError if there are too few or too many.
void check_class_count(const Corpus& corpus, const std::vector<std::string>& names);

/// Keeps at most `sample` texts, in the classes' proportions; 0 keeps all.
void take_sample(Corpus& corpus, std::size_t sample, std::uint64_t seed);

/// The indices of so many texts, drawn in the classes' proportions, in rising order. A smaller draw with the same seed
/// need not be part of a larger one.
std::vector<std::size_t> stratified_sample(const std::vector<std::uint32_t>& labels, std::size_t size,
                                           std::uint64_t seed);

void keep_documents(Corpus& corpus, const std::vector<std::size_t>& indices);

}  // namespace wortkern
