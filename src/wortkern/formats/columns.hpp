#pragma once

#include <cstddef>
#include <limits>
#include <span>
#include <string>
#include <string_view>

#include "wortkern/formats/read_corpus.hpp"
#include "wortkern/formats/table.hpp"

// Finds a table's header, and the columns in it.
namespace wortkern {

constexpr std::size_t kNoColumn = std::numeric_limits<std::size_t>::max();

struct HeaderMatch {
  std::size_t row = 0;
  int names = 0;  ///< 2 for the text column plus 1 for the label column

  bool has_text() const { return names >= 2; }
};

/// The row that names the wanted columns; failing that the first with two cells, so that an error can list it.
HeaderMatch find_header(std::span<const Row> rows, const ReadOptions& options);

/// Tells the user that the rows above the header were taken for a title.
void note_title(Table& table, std::span<const Row> title);

/// The column called `name` in any case and spacing, or kNoColumn. Throws if there are two.
std::size_t find_column(const Table& table, std::string_view name);

/// The same, but a missing column is an error that lists those found and names the `option` that picks one.
std::size_t require_column(const Table& table, std::string_view name, std::string_view option);

struct Columns {
  Columns(const Table& table, const ReadOptions& options);

  std::size_t text;
  std::size_t label;
  std::size_t group;
  std::size_t id;
};

}  // namespace wortkern
