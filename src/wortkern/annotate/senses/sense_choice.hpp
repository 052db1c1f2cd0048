#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "wortkern/annotate/senses/word_net.hpp"
#include "wortkern/corpus/annotation.hpp"

namespace wortkern {

/// By its tag; none for names and for all that is no noun, verb or adjective.
std::optional<SenseClass> word_class_of(const Annotation& annotation, const Token& token);

/// For each token, its likeliest synset, or WordNet::kNone. Tokens need tags and lemmas.
std::vector<std::uint32_t> choose_senses(const WordNet& net, const Annotation& annotation);

/// Writes each token's field into MISC, in place of any that it had.
void add_senses(const WordNet& net, Annotation& annotation);

}  // namespace wortkern
