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

void Annotation::shrink_to_fit() {
  symbols.shrink_to_fit();
  phrases.shrink_to_fit();
  contractions.shrink_to_fit();
  sentences.shrink_to_fit();
  verbatim.shrink_to_fit();
}

void Annotation::set_more_heads(const Token& token, Symbol heads) {
  const auto index = static_cast<std::size_t>(&token - tokens.data());
  if (index < more_heads.size()) {
    more_heads[index] = heads;
  } else if (heads != 0) {
    more_heads.resize(index);
    more_heads.push_back(heads);
  }
}

}  // namespace wortkern
