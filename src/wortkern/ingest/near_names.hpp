#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "wortkern/ingest/name_finder.hpp"

namespace wortkern {

/// A word that is no listed name, but is made from one or spelled nearly like one.
struct NearName {
  enum class Kind : std::uint8_t { kDerived, kMisspelled, kCompound };

  Kind kind = Kind::kDerived;
  std::size_t letters = 0;  ///< of the name
  Mention mention;          ///< the whole word
  bool is_telling = false;  ///< it differs in a way that seldom makes another name
};

/// Finds such words, in time that does not grow with the list. Whether they mean the person is left to the caller.
class NearNames {
 public:
  explicit NearNames(const NameFinder& finder);

  /// In order, among the words that none of the `known` mentions touches.
  std::vector<NearName> find(std::string_view text, const std::vector<Mention>& known) const;
  /// Whether the word is one letter and a misspelled name, as in the login "tschmitt".
  bool follows_initial(std::string_view word) const;

 private:
  struct Name {
    std::u32string letters;
    std::vector<std::size_t> people;
  };

  /// Each adds the people whom the key fits, and returns whether there are any.
  bool match_derived(const std::u32string& key, NearName& near) const;
  bool match_misspelled(const std::u32string& key, NearName& near) const;
  bool match_compound(const std::u32string& key, NearName& near) const;
  bool match_whole(const std::u32string& key, NearName& near) const;
  bool match(std::string_view word, NearName& near) const;

  std::vector<Name> names_;
  /// Each name under its letters and, if it is long, under those less any one.
  std::unordered_multimap<std::u32string, std::size_t> index_;
  std::size_t longest_ = 0;
};

}  // namespace wortkern
