#pragma once

#include "wortkern/corpus/corpus.hpp"
#include "wortkern/formats/read_corpus.hpp"
#include "wortkern/formats/table.hpp"
#include "wortkern/formats/where.hpp"

namespace wortkern {

/// Makes a document of each row that --where selects.
Corpus table_to_corpus(Table table, const ReadOptions& options);

/// The same for a table that comes in parts.
class TableConverter {
 public:
  explicit TableConverter(const ReadOptions& options) : options_(options), filter_(options.where) {}

  /// Leaves the table without rows and notes.
  Corpus take_rows(Table& table);

 private:
  const ReadOptions& options_;
  RowFilter filter_;
  std::vector<bool> used_columns_;
  std::size_t rows_before_ = 0;
};

}  // namespace wortkern
