#include "wortkern/corpus/surface.hpp"

#include <algorithm>

#include "wortkern/base/unicode.hpp"

namespace wortkern {

void set_offset(Annotation& annotation, const Surface& surface, std::size_t offset) {
  for (std::uint32_t i = surface.tokens.begin; i < surface.tokens.end; ++i) {
    annotation.tokens[i].offset = static_cast<std::uint32_t>(offset);
  }
}

void find_offsets(Annotation& annotation, std::span<const Sentence> sentences, std::string_view text,
                  std::size_t start) {
  // The search reaches only as far as the missed tokens can explain, so that a later twin does not derail it.
  constexpr std::size_t kFarthest = 1024;
  std::size_t reach = 0;
  std::string_view rest = trim(text.substr(start));
  const char* const end = rest.data() + rest.size();
  for (const Sentence& sentence : sentences) {
    for_each_surface(annotation, sentence, [&](const Surface& surface) {
      if (rest.starts_with(' ')) rest.remove_prefix(1);
      if (!rest.starts_with(surface.form)) rest = trim(rest);
      const std::size_t found = rest.substr(0, reach + surface.form.size()).find(surface.form);
      if (found == std::string_view::npos) {
        reach = std::min(kFarthest, reach + 2 * surface.form.size() + 4);
        set_offset(annotation, surface, kNoOffset);
        return;
      }
      set_offset(annotation, surface, static_cast<std::size_t>(rest.data() - text.data()) + found);
      rest = {rest.data() + found + surface.form.size(), end};
      reach = 0;
    });
  }
}

void spell_out(Annotation& annotation, const Sentence& sentence, std::string& text) {
  for_each_surface(annotation, sentence, [&](const Surface& surface) {
    if (surface.tokens.begin > sentence.tokens.begin) text += ' ';
    set_offset(annotation, surface, text.size());
    text += surface.form;
  });
}

Span extent_of(const Annotation& annotation, const Sentence& sentence, std::string_view text) {
  bool found = !sentence.tokens.empty();
  std::size_t end = 0;
  for_each_surface(annotation, sentence, [&](const Surface& surface) {
    const std::size_t offset = annotation.tokens[surface.tokens.begin].offset;
    found = found && offset >= end && offset <= text.size() && text.substr(offset).starts_with(surface.form);
    end = offset + surface.form.size();
  });
  return found ? Span{annotation.tokens[sentence.tokens.begin].offset, static_cast<std::uint32_t>(end)} : Span();
}

void shift_offsets(std::span<Token> tokens, std::int64_t bytes) {
  for (Token& token : tokens) {
    if (token.offset != kNoOffset) token.offset = static_cast<std::uint32_t>(token.offset + bytes);
  }
}

Span place_of(const Annotation& annotation, const Token& token, std::string_view text) {
  if (token.offset >= text.size()) return {};
  const std::string_view form = annotation.symbols[token.form];
  const std::string_view rest = text.substr(token.offset);
  const std::size_t size = rest.starts_with(form) ? form.size() : std::min(rest.find(' '), rest.size());
  return {token.offset, static_cast<std::uint32_t>(token.offset + size)};
}

Span covering(Span a, Span b) {
  if (a.empty() || b.empty()) return a.empty() ? b : a;
  return {std::min(a.begin, b.begin), std::max(a.end, b.end)};
}

}  // namespace wortkern
