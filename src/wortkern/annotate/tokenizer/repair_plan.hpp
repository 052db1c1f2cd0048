#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "wortkern/annotate/tokenizer/model.hpp"

namespace wortkern::tokens {

/// A token of the mended sentence.
struct Mended {
  Span old;  ///< the tokens that it comes from, within the sentence
  std::string form;
  std::uint32_t shift = 0;  ///< in bytes, from the start of the first of these
  bool is_heir = true;      ///< takes over their annotation
  bool is_glued = false;    ///< to the next, which comes from the same token
};

/// What a sentence's tokens should be for each emoticon to be one of them; empty if they are right.
std::vector<Mended> plan_repair(const TokenizerModel& model, const Annotation& annotation, const Sentence& sentence);

}  // namespace wortkern::tokens
