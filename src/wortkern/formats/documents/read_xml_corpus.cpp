#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/formats/columns.hpp"
#include "wortkern/formats/documents/xml_corpus.hpp"
#include "wortkern/formats/table_corpus.hpp"
#include "wortkern/formats/xml_events.hpp"

namespace wortkern {
namespace {

/// Makes a row of each <text> of ours, or of each <TEI>.
class TextRows : public XmlHandler {
 public:
  TextRows(Table& table, const std::string& text_column) : table_(table) {
    table.header.cells = {"id", text_column.empty() ? "text" : text_column};
  }

  bool start(const XmlTag& tag) override {
    const std::string_view name = tag.name;
    if (root.empty()) {
      root = name;
      if (!is_tei() && !tag["version"].empty() && tag["version"] != "1")
        throw InputError(table_.name, tag.line, "has a newer format; update wortkern");
    }
    add(tag.text_before);
    const bool is_emended = choices_ > 0 && (name == "corr" || name == "reg" || name == "expan");
    if (skipped_depth_ > 0 || name == "del" || name == "fw" || is_emended) {
      ++skipped_depth_;
    } else if (name == text_element()) {
      row_ = {tag.line, {std::string(tag["id"].empty() ? tag["n"] : tag["id"]), ""}};
      builder_ = {};
      has_title_ = false;
    } else if (name == "text") {
      ++bodies_;
      keeps_spaces_ = tag["space"] == "preserve";
    } else if (name == "par") {
      ++bodies_;
      paragraph_end_ = tag["type"] == "soft" ? Break::kSoft : Break::kHard;
    } else if (bodies_ == 0) {
      if (name == "meta" || tag["type"] == "metadata") field_ = tag[name == "meta" ? "name" : "n"];
    } else if (name == "lb") {
      if (tag["break"] != "no") builder_.end(Break::kSoft);
    } else if (name == "note") {
      builder_.set_in_note(true);
    } else if (name == "choice") {
      ++choices_;
    }
    return true;
  }

  void end(std::string_view name, std::string_view text) override {
    static const std::set<std::string_view> kBlocks{"p",      "ab",      "head",     "lg",     "item",
                                                    "cell",   "speaker", "stage",    "u",      "div",
                                                    "salute", "signed",  "dateline", "byline", "titlePart"};
    add(text);
    if (skipped_depth_ > 0) {
      --skipped_depth_;
    } else if (name == text_element()) {
      row_.cells.resize(table_.header.cells.size());
      row_.cells[1] = builder_.finish().text();
      table_.add(std::exchange(row_, {}));
    } else if (name == "text" || name == "par") {
      --bodies_;
      builder_.end(paragraph_end_);
    } else if (bodies_ == 0) {
      if (name == "title" && !std::exchange(has_title_, true)) field_ = name;
      if (!field_.empty()) set_field(std::exchange(field_, {}), text);
    } else if (name == "note") {
      builder_.set_in_note(false);
    } else if (name == "choice") {
      --choices_;
    } else if (name == "l" || kBlocks.contains(name)) {
      builder_.end(name == "l" ? Break::kSoft : Break::kHard);
    }
  }

  std::string root;

 private:
  bool is_tei() const { return root == "TEI" || root == "teiCorpus"; }
  std::string_view text_element() const { return is_tei() ? "TEI" : "text"; }

  void add(std::string_view text) {
    if (bodies_ == 0 || skipped_depth_ > 0) return;
    keeps_spaces_ ? builder_.add(text) : builder_.add_collapsed(text);
  }

  void set_field(std::string name, std::string_view value) {
    std::vector<std::string>& names = table_.header.cells;
    if (loose_key(name) == "id" || loose_key(name) == loose_key(names[1])) name += " (metadata)";
    const auto column = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
    if (column == names.size()) names.push_back(std::move(name));
    table_.check_size(names.size(), row_.line);
    row_.cells.resize(names.size());
    row_.cells[column] = clean_line(value);
  }

  Table& table_;
  Row row_;
  ProseBuilder builder_;
  std::string field_;
  Break paragraph_end_ = Break::kHard;
  int bodies_ = 0;
  int choices_ = 0;
  int skipped_depth_ = 0;
  bool keeps_spaces_ = true;
  bool has_title_ = false;
};

}  // namespace

bool is_xml_corpus(ByteSource source) {
  struct FirstTags : XmlHandler {
    bool start(const XmlTag& tag) override {
      names.emplace_back(tag.name);
      return names.size() < 2;
    }
    void end(std::string_view /*name*/, std::string_view /*text*/) override {}
    std::vector<std::string> names;
  } first;
  parse_xml(std::move(source), first);
  return first.names == std::vector<std::string>{"corpus", "text"};
}

Corpus read_xml_corpus(ByteSource source, const ReadOptions& options) {
  Table table{source.name()};
  TextRows rows(table, options.text_column);
  parse_xml(std::move(source), rows);
  if (std::ranges::all_of(table.rows, [](const Row& row) { return row.cell(1).empty(); }))
    throw InputError(table.name, 0, fmt::format("its <{}> holds no paragraphs of text", rows.root));
  return table_to_corpus(std::move(table), options);
}

}  // namespace wortkern
