#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "wortkern/ingest/name_list.hpp"
#include "wortkern/ingest/spelling.hpp"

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
};

/// Finds the names of a list in a text, in any spelling, in time that does not grow with the list.
class NameFinder {
 public:
  explicit NameFinder(const std::vector<Person>& people);

  /// In order. In a path or address, a name may be glued to other letters.
  std::vector<Mention> find(std::string_view text, bool is_path = false) const;

 private:
  enum class Kind : std::uint8_t { kPart, kJoined, kBare };
  struct Entry {
    Kind kind = Kind::kBare;
    std::vector<std::size_t> people;
    bool is_surname = false;
  };
  /// A part of a name with the initial of another, such as "annam".
  struct Login {
    std::vector<std::size_t> people;
    bool is_distinct = false;  ///< unlikely to be a word
  };
  enum class Setting : std::uint8_t { kText, kOwnLine, kFileName, kAddress };

  void add_name(std::string_view name, std::string_view surname, std::size_t person);
  void add_logins(const std::string& part, const std::string& other, std::size_t person);
  void add(const std::string& key, Kind kind, std::size_t person, bool is_surname = false);
  bool match(std::string_view word, Mention& mention) const;
  /// Adds the names that are glued to other letters in a word, which starts at `begin`.
  void find_inside(std::string_view word, std::size_t begin, Setting setting, std::vector<Mention>& mentions) const;
  bool match_login(std::string_view word, Setting setting, Mention& mention) const;
  /// Sets `begin` and `end` within the word.
  bool match_glued(std::string_view word, Setting setting, Mention& mention) const;
  bool stands_out(std::string_view before, const std::string& name, std::string_view after) const;
  /// Returns how many runs from `first` on spell a name; 0 if none do.
  std::size_t match_runs(std::string_view text, const std::vector<Letters>& runs, std::size_t first,
                         Mention& mention) const;

  std::unordered_map<std::string, Entry> entries_;
  std::unordered_map<std::string, Login> logins_;
  std::size_t longest_ = 0;
};

}  // namespace wortkern
