#pragma once

#include <functional>
#include <utility>

#include "wortkern/formats/table_corpus.hpp"
#include "wortkern/formats/text_file.hpp"

namespace wortkern {

/// Each call adds the rows of the text's next part to the table.
using AddRows = std::function<void()>;
/// How a format makes rows of text. Its arguments outlive the result.
using RowFormat = AddRows (*)(TextParts& text, const ReadOptions& options, Table& table);

/// Reads a table that is stored as text, at once or part by part.
class TextTable {
 public:
  TextTable(ByteSource source, ReadOptions options, RowFormat format, bool at_once)
      : options_(std::move(options)),
        table_{source.name()},
        text_(std::move(source), options_.encoding, at_once),
        add_rows_(format(text_, options_, table_)),
        converter_(options_) {}

  bool at_end() const { return text_.at_end(); }

  Corpus next() {
    do {
      add_rows_();
    } while (table_.rows.empty() && !at_end());
    table_.is_last = at_end();
    return converter_.take_rows(table_);
  }

 private:
  ReadOptions options_;
  Table table_;
  TextParts text_;
  AddRows add_rows_;
  TableConverter converter_;
};

}  // namespace wortkern
