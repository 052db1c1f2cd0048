#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "wortkern/corpus/annotation.hpp"

namespace wortkern {

/// Without soft hyphens and invisible marks, and with ligatures taken apart. Joiners stay outside Latin words, as emoji
/// and other scripts need them. A form of such marks alone stays as it is.
std::string plain_spelling(std::string_view form);

/// While it lives, the forms have their plain spelling. The tokens must stay in their places.
class PlainForms {
 public:
  explicit PlainForms(Annotation& annotation);
  ~PlainForms();
  PlainForms(const PlainForms&) = delete;
  PlainForms& operator=(const PlainForms&) = delete;

 private:
  Annotation& annotation_;
  std::vector<std::pair<std::size_t, Symbol>> written_;  ///< each changed token, with its form
};

}  // namespace wortkern
