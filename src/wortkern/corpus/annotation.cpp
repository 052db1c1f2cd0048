#include "wortkern/corpus/annotation.hpp"

#include <limits>

#include "wortkern/base/error.hpp"

namespace wortkern {

Tag Annotation::intern_tag(std::string_view text) {
  const Symbol tag = tags.intern(text);
  if (tag > std::numeric_limits<Tag>::max()) {
    throw InputError("there are more than 65,535 different tags, relations and categories; are the columns in order?");
  }
  return static_cast<Tag>(tag);
}

Sentence& Annotation::finish_sentence() {
  const Sentence last = sentences.empty() ? Sentence() : sentences.back();
  const auto since = [](Span before, const auto& items) {
    return Span{before.end, static_cast<std::uint32_t>(items.size())};
  };
  return sentences.emplace_back(
      Sentence{since(last.tokens, tokens), since(last.phrases, phrases), since(last.contractions, contractions)});
}

}  // namespace wortkern
