#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace wortkern {

/// A place where a listed name stands, or may stand.
struct Mention {
  std::size_t begin = 0;  ///< in bytes
  std::size_t end = 0;
  std::vector<std::size_t> people;  ///< all whom it fits, ascending
  std::size_t ending = 0;           ///< the bytes at its end that inflect it
  std::string key;                  ///< of its last part, without the ending
  std::string_view doubt;           ///< why it may be something else; empty if it is sure
  bool is_full = false;             ///< it has several parts
  bool may_be_word =
      false;  ///< one part in running text, in lower case or an inflected adjective, after no form of address
  bool is_inflected_adjective = false;  ///< such as "Großes"
  bool is_inside_word = false;  ///< more likely a word that holds a name, so it is to be listed but not replaced
  bool has_given_name = false;
  bool ends_in_surname = false;
  bool is_guess = false;  ///< it only comes near the name, so it does not tell whom a text is about
};

/// Whether one of the mentions, which are in order, overlaps these bytes.
bool touches(const std::vector<Mention>& mentions, std::size_t begin, std::size_t end);

/// Whether the parts of one name may stand on both sides of this gap.
bool joins_parts(std::string_view gap);

/// All whom both fit.
std::vector<std::size_t> people_of_both(const Mention& first, const Mention& second);

/// Makes one mention of the parts of each full name.
std::vector<Mention> join_names(std::vector<Mention> parts, std::string_view text);

}  // namespace wortkern
