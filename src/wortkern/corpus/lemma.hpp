#pragma once

#include <string_view>

#include "wortkern/corpus/annotation.hpp"

namespace wortkern {

/// The item of MISC that names a separable verb with its particle, as in "WholeVerb=aufräumen".
inline constexpr std::string_view kWholeVerbKey = "WholeVerb=";

/// The item of MISC with the semantic field, as in "Sense=noun.animal".
inline constexpr std::string_view kSenseKey = "Sense=";

/// "aufräumen" for the verb of "Er räumt auf"; for other tokens, the lemma.
std::string_view whole_lemma(const Annotation& annotation, const Token& token);

}  // namespace wortkern
