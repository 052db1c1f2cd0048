#include "wortkern/formats/treebanks/row_writer.hpp"

#include <fmt/core.h>
#include <xlsxwriter.h>

#include <cstdlib>
#include <nlohmann/json.hpp>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/temporary_file.hpp"
#include "wortkern/formats/byte_source.hpp"
#include "wortkern/formats/table.hpp"
#include "wortkern/formats/table_writer.hpp"

namespace wortkern {
namespace {

using Cells = std::vector<std::string>;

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

class JsonLinesWriter : public RowWriter {
 public:
  JsonLinesWriter(OutputFile& file, Cells header) : file_(file), header_(std::move(header)) {}
  void write(const Cells& cells) override {
    nlohmann::ordered_json row;
    for (std::size_t i = 0; i < cells.size(); ++i) row[header_[i]] = cells[i];
    file_.write(row.dump() + '\n');
  }

 private:
  OutputFile& file_;
  Cells header_;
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
  WorkbookWriter(OutputFile& file, Cells header) : file_(file), header_(std::move(header)) {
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
    worksheet_set_column(sheet_, 1, 1, 60, nullptr);
    write_row(header_, bold);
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
      const lxw_error error =
          worksheet_write_string(sheet_, row_, static_cast<lxw_col_t>(i), workbook_text(cells[i]).c_str(), format);
      if (error == LXW_NO_ERROR) continue;
      throw InputError(
          fmt::format("the {} of {} cannot go into a workbook, which holds 32,767 characters a cell and 1,048,576 "
                      "rows; write .csv instead",
                      in_quotes(header_[i]), in_quotes(cells[0])));
    }
    ++row_;
  }

  OutputFile& file_;
  Cells header_;
  TemporaryFile temporary_;
  std::unique_ptr<lxw_workbook, lxw_error (*)(lxw_workbook*)> workbook_{nullptr, workbook_close};
  lxw_worksheet* sheet_ = nullptr;
  lxw_format* text_ = nullptr;
  lxw_row_t row_ = 0;
};

}  // namespace

std::unique_ptr<RowWriter> RowWriter::open(OutputFile& file, TableFormat format, const Cells& header) {
  if (format == TableFormat::kXlsx) return std::make_unique<WorkbookWriter>(file, header);
  if (format == TableFormat::kJsonLines) return std::make_unique<JsonLinesWriter>(file, header);
  return std::make_unique<DelimitedWriter>(file, format == TableFormat::kCsv ? ',' : '\t', header);
}

}  // namespace wortkern
