#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "wortkern/base/binary.hpp"
#include "wortkern/taggers/tag_text.hpp"

namespace wortkern {

/// How often each word has each tag.
class Lexicon {
 public:
  struct Reading {
    std::uint32_t tag;
    std::uint32_t count;
  };
  using Readings = std::span<const Reading>;

  explicit Lexicon(const TagText& text);
  Lexicon(BinaryReader& reader, std::size_t tags);
  Lexicon(const Lexicon&) = delete;
  Lexicon& operator=(const Lexicon&) = delete;
  void save(BinaryWriter& writer) const { writer.write(words_, readings_); }

  const std::vector<std::string>& words() const { return words_; }
  /// A word's place among them.
  std::optional<std::size_t> find(std::string_view word) const;
  Readings readings(std::size_t place) const { return readings_[place]; }
  /// The most frequent first; none for an unknown word.
  Readings operator[](std::string_view word) const;
  /// Those of the word in lower case or, if it is that, with a capital.
  Readings in_other_case(std::string_view word) const;

 private:
  /// A new word gets the place `next`.
  std::uint32_t place_for(std::string_view word, std::size_t next);

  std::vector<std::string> words_;
  std::vector<std::vector<Reading>> readings_;
  SymbolTable symbols_;
  std::vector<std::optional<std::uint32_t>> place_of_symbol_{std::nullopt};
};

std::size_t frequency(Lexicon::Readings readings);

}  // namespace wortkern
