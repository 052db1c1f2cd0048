#include "wortkern/formats/row_writer.hpp"

#include <fmt/core.h>
#include <xlsxwriter.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/numbers.hpp"
#include "wortkern/base/temporary_file.hpp"
#include "wortkern/formats/byte_source.hpp"
#include "wortkern/formats/json_text.hpp"
#include "wortkern/formats/table.hpp"
#include "wortkern/formats/table_writer.hpp"

namespace wortkern {
namespace {

using Cells = std::vector<std::string>;
using Json = nlohmann::ordered_json;

Cells names_of(const std::vector<TableColumn>& columns) {
  Cells names(columns.size());
  std::ranges::transform(columns, names.begin(), &TableColumn::name);
  return names;
}

class DelimitedWriter : public RowWriter {
 public:
  DelimitedWriter(OutputFile& file, char separator, const Cells& header) : file_(file), separator_(separator) {
    file_.write(table_row(header, separator_));
  }
  void write(const Cells& cells) override { file_.write(table_row(cells, separator_)); }

 private:
  OutputFile& file_;
  char separator_;
};

/// libxlsxwriter escapes control characters as _x0001_, but neither NUL nor text that looks like such an escape.
std::string workbook_text(std::string_view text) {
  std::string escaped;
  for (; !text.empty(); text.remove_prefix(1)) {
    if (text[0] == '\0') {
      escaped += "_x0000_";
    } else if (text.starts_with("_x") && text.size() > 6 && text[6] == '_') {
      escaped += "_x005F_";
    } else {
      escaped += text[0];
    }
  }
  return escaped;
}

class WorkbookWriter : public RowWriter {
 public:
  WorkbookWriter(OutputFile& file, std::vector<TableColumn> columns) : file_(file), columns_(std::move(columns)) {
    lxw_workbook_options options{.constant_memory = LXW_TRUE};
    workbook_.reset(workbook_new_opt(temporary_.path().c_str(), &options));
    sheet_ = workbook_ ? workbook_add_worksheet(workbook_.get(), "corpus") : nullptr;
    if (sheet_ == nullptr) throw InputError("cannot start a workbook; is there room for temporary files?");
    lxw_doc_properties properties{.created = kCreated};
    workbook_set_properties(workbook_.get(), &properties);
    lxw_format* bold = workbook_add_format(workbook_.get());
    format_set_bold(bold);
    text_ = workbook_add_format(workbook_.get());
    format_set_num_format(text_, "@");  // so that a cell stays text when it is edited
    worksheet_freeze_panes(sheet_, 1, 0);
    for (std::size_t i = 0; i < columns_.size(); ++i) {
      const auto column = static_cast<lxw_col_t>(i);
      if (columns_[i].name == "text" || columns_[i].name == "context")
        worksheet_set_column(sheet_, column, column, 60, nullptr);
    }
    write_row(names_of(columns_), bold);
  }

  void write(const Cells& cells) override { write_row(cells, text_); }

  void finish() override {
    if (const lxw_error error = workbook_close(workbook_.release()); error != LXW_NO_ERROR) {
      throw InputError(fmt::format("cannot write the workbook: {}", lxw_strerror(error)));
    }
    file_.write(ByteSource::open(temporary_.path()).read_all());
  }

 private:
  /// Fixed, so that the same corpus gives the same file.
  static constexpr time_t kCreated = 946'684'800;

  void write_row(const Cells& cells, lxw_format* format) {
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (cells[i].empty()) continue;
      const auto column = static_cast<lxw_col_t>(i);
      const auto number = columns_[i].is_number ? parse_number(cells[i]) : std::nullopt;
      const lxw_error error =
          number ? worksheet_write_number(sheet_, row_, column, *number, nullptr)
                 : worksheet_write_string(sheet_, row_, column, workbook_text(cells[i]).c_str(), format);
      if (error == LXW_NO_ERROR) continue;
      throw InputError(
          fmt::format("the {} of {} cannot go into a workbook, which holds 32,767 characters a cell and 1,048,576 "
                      "rows; write .csv instead",
                      in_quotes(columns_[i].name), in_quotes(cells[0])));
    }
    ++row_;
  }

  OutputFile& file_;
  std::vector<TableColumn> columns_;
  TemporaryFile temporary_;
  std::unique_ptr<lxw_workbook, lxw_error (*)(lxw_workbook*)> workbook_{nullptr, workbook_close};
  lxw_worksheet* sheet_ = nullptr;
  lxw_format* text_ = nullptr;
  lxw_row_t row_ = 0;
};

}  // namespace

const Cells& table_format_names() {
  static const Cells names{"tsv", "csv", "xlsx", "json", "jsonl"};
  return names;
}

TableFormat table_format(std::string_view name) {
  const Cells& names = table_format_names();
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) throw UsageError(fmt::format("a table cannot be written as '{}'", name));
  return static_cast<TableFormat>(found - names.begin());
}

Json row_json(const std::vector<TableColumn>& columns, const Cells& cells) {
  Json row;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const auto& [name, is_number] = columns[i];
    row[name] = is_number ? (parse_number(cells[i]) ? Json::parse(cells[i]) : Json()) : Json(cells[i]);
  }
  return row;
}

std::unique_ptr<RowWriter> RowWriter::open(OutputFile& file, TableFormat format, std::vector<TableColumn> columns) {
  if (format == TableFormat::kXlsx) return std::make_unique<WorkbookWriter>(file, std::move(columns));
  if (format >= TableFormat::kJson) return std::make_unique<JsonRowWriter>(file, format, std::move(columns));
  return std::make_unique<DelimitedWriter>(file, format == TableFormat::kCsv ? ',' : '\t', names_of(columns));
}

std::unique_ptr<RowWriter> RowWriter::open(OutputFile& file, TableFormat format, const Cells& header) {
  std::vector<TableColumn> columns;
  for (const std::string& name : header) columns.push_back({name});
  return open(file, format, std::move(columns));
}

JsonRowWriter::JsonRowWriter(OutputFile& file, TableFormat format, std::vector<TableColumn> columns)
    : file_(file), columns_(std::move(columns)), is_array_(format == TableFormat::kJson) {}

void JsonRowWriter::write(const Cells& cells) { write_object(row_json(columns_, cells)); }

void JsonRowWriter::write_object(const Json& row) {
  if (is_array_) file_.write(std::exchange(has_rows_, true) ? ",\n  " : "[\n  ");
  file_.write(json_on_one_line(row));
  if (!is_array_) file_.write("\n");
}

void JsonRowWriter::finish() {
  if (is_array_) file_.write(has_rows_ ? "\n]\n" : "[]\n");
}

}  // namespace wortkern
