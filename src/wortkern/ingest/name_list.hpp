#pragma once

#include <string>
#include <vector>

namespace wortkern {

struct Person {
  std::string name;                  ///< all cells of the name, joined
  std::string code;                  ///< empty until one is given
  std::vector<std::string> aliases;  ///< other names of the same person
  std::string surname;               ///< empty unless the table has a column for it
};

/// Reads a table of names, or a list without a header. Throws InputError.
std::vector<Person> read_name_list(const std::string& path, const std::string& encoding, const std::string& sheet,
                                   std::vector<std::string>& notes);

}  // namespace wortkern
