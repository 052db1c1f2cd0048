#include "wortkern/corpus/lemma.hpp"

namespace wortkern {

std::string_view whole_lemma(const Annotation& annotation, const Token& token) {
  const std::string_view misc = annotation.symbols[token.misc];
  for (std::size_t at = misc.find(kWholeVerbKey); at != std::string_view::npos; at = misc.find(kWholeVerbKey, at + 1)) {
    const std::string_view rest = misc.substr(at + kWholeVerbKey.size());
    if (at == 0 || misc[at - 1] == '|') return rest.substr(0, rest.find('|'));
  }
  return annotation.symbols[token.lemma];
}

}  // namespace wortkern
