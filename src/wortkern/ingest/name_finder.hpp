#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "wortkern/ingest/mention.hpp"
#include "wortkern/ingest/name_list.hpp"
#include "wortkern/ingest/spelling.hpp"

namespace wortkern {

/// Finds the names of a list in a text, in any spelling, in time that does not grow with the list.
class NameFinder {
 public:
  explicit NameFinder(const std::vector<Person>& people);

  /// In order. In a path or address, a name may be glued to other letters.
  std::vector<Mention> find(std::string_view text, bool is_path = false) const;

  /// A given name, surname or alias of one word.
  struct Part {
    std::string key;
    std::vector<std::size_t> people;
  };
  /// Each in the spellings of `spelling_key` and `bare_key`, in no order.
  std::vector<Part> parts() const;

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
