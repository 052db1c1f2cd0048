#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/numbers.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/formats/columns.hpp"
#include "wortkern/formats/conllu/fields.hpp"
#include "wortkern/formats/text_file.hpp"
#include "wortkern/formats/treebanks/builder.hpp"
#include "wortkern/formats/treebanks/treebanks.hpp"
#include "wortkern/formats/treebanks/vertical_lines.hpp"

namespace wortkern {
namespace {

using Kind = VerticalLines::Kind;

constexpr std::string_view kDocumentStart = "-DOCSTART-";

bool is_entity_tag(std::string_view cell) {
  return cell == "O" ||
         (cell.size() > 2 && cell[1] == '-' && std::string_view("BIESLU").find(cell[0]) != std::string_view::npos);
}

/// What the columns hold, and how sentences end. The files do not say, so a first pass finds out.
struct Layout {
  std::size_t form = 0;
  std::size_t tag = kNoColumn;
  std::size_t lemma = kNoColumn;
  std::size_t entity = kNoColumn;
  std::size_t unused = 0;
  bool has_sentence_tags = false;
  bool has_sentence_ends = false;  ///< empty lines, or MBT's <utt>
  bool has_bare_entities = false;  ///< PERSON and O, without B- and I-
  bool is_csv = false;

  explicit Layout(std::string_view text) {
    struct Counts {
      std::size_t filled = 0, entities = 0, chunks = 0, like_first = 0, outside = 0, like_lemma = 0;
    };
    std::vector<Counts> columns(1);
    std::size_t numbered = 0;
    std::size_t last_number = 0;
    std::size_t like_csv = 0;
    bool after_blank = false;
    VerticalLines lines(text);
    while (lines.next()) {
      if (lines.kind() == Kind::kMarkup) {
        has_sentence_tags |= lines.element() == "s";
        has_sentence_ends |= lines.element() == "utt";
      }
      after_blank |= lines.kind() == Kind::kBlank && columns[0].filled > 0;
      if (lines.kind() != Kind::kToken) continue;
      has_sentence_ends |= after_blank;
      const auto& cells = lines.cells();
      const std::size_t number = parse_count(cells[0]).value_or(0);
      numbered += cells.size() > 2 && (number == 1 || number == last_number + 1) ? 1 : 0;
      last_number = number;
      const bool quoted = cells[0].size() > 2 && cells[0].starts_with('"') && cells[0].ends_with('"');
      like_csv += quoted || (cells.size() == 1 && cells[0].find_first_of(",;", 1) != std::string_view::npos) ? 1 : 0;
      columns.resize(std::max(columns.size(), cells.size()));
      for (std::size_t i = 0; i < cells.size(); ++i) {
        columns[i].filled += cells[i].empty() ? 0 : 1;
        columns[i].entities += is_entity_tag(cells[i]) ? 1 : 0;
        columns[i].chunks += cells[i] == "B-NP" || cells[i] == "I-NP" ? 1 : 0;
        columns[i].like_first += cells[i] == cells[0] ? 1 : 0;
        columns[i].outside += cells[i] == "O" ? 1 : 0;
        columns[i].like_lemma +=
            cells[0].size() > 2 && cells[i].size() > 2 && cells[i].substr(1, 2) == cells[0].substr(1, 2) ? 1 : 0;
      }
    }
    const std::size_t half = columns[0].filled / 2;
    is_csv = half > 0 && like_csv > half;
    if (half > 0 && columns.size() > 1 && columns[0].entities > half) entity = 0;
    form = numbered > half || entity == 0 ? 1 : 0;
    for (std::size_t i = form + 1; i < columns.size(); ++i) {
      if (columns[i].filled == 0) continue;
      const bool is_bio = columns[i].entities > half || columns[i].outside > half / 2;
      std::size_t& role = is_bio ? entity : (tag == kNoColumn ? tag : lemma);
      if (role == kNoColumn && (entity == kNoColumn || form == 0) && !(is_bio && columns[i].chunks > 0)) {
        role = i;
      } else {
        ++unused;
      }
    }
    if (lemma != kNoColumn && columns[tag].like_first > columns[lemma].like_first) std::swap(tag, lemma);
    if (lemma == kNoColumn && tag != kNoColumn && form == 0 && columns[tag].like_lemma > half * 2 / 3)
      std::swap(tag, lemma);
    if (entity != kNoColumn) has_bare_entities = columns[entity].entities == columns[entity].outside;
    if (!lines.header().empty()) follow(lines.header());
  }

  void follow(const std::vector<std::string_view>& header) {
    for (std::size_t i = 1; i < header.size(); ++i) {
      const std::string name = loose_key(header[i]);
      if (name == "lemma" && tag == i) std::swap(tag, lemma);
      if (name == "pos" && lemma == i) std::swap(tag, lemma);
    }
  }
};

/// Brings IOB1, BIOES and BILOU to the scheme in which each entity starts with B.
std::string as_bio(std::string_view cell, std::string_view previous) {
  std::string entity(cell);
  if (entity.size() < 2) return entity;
  const bool continues =
      previous.size() > 2 && (previous[0] == 'B' || previous[0] == 'I') && previous.substr(2) == cell.substr(2);
  entity[0] = continues && (cell[0] == 'I' || cell[0] == 'E' || cell[0] == 'L') ? 'I' : 'B';
  return entity;
}

class VerticalReader {
 public:
  VerticalReader(std::string name, std::string_view text)
      : name_(std::move(name)), layout_(text), lines_(text), builder_(name_) {}

  Corpus read() {
    if (layout_.is_csv)
      throw InputError(name_, 0, "this looks like CSV; part the columns with tabs, and quote nothing");
    while (lines_.next()) {
      if (lines_.kind() == Kind::kMarkup) {
        read_markup();
      } else if (lines_.kind() == Kind::kComment) {
        read_comment();
      } else if (lines_.kind() == Kind::kBlank) {
        if (!layout_.has_sentence_tags) builder_.end_sentence();
      } else if (lines_.cells()[0] == kDocumentStart) {
        builder_.begin_document({}, lines_.number());
      } else if (layout_.form == 0 || lines_.cells()[0] != "#") {  // among numbered tokens, # starts a comment
        read_token();
      }
    }
    builder_.note_skipped(layout_.unused, "further column");
    if (!ignored_.empty())
      builder_.note(fmt::format("Left out the markup {}.", listed({ignored_.begin(), ignored_.end()})));
    return builder_.finish("one token a line");
  }

 private:
  void read_markup() {
    static constexpr auto kDocuments =
        std::to_array<std::string_view>({"text", "doc", "document", "article", "posting"});
    const std::string element = lines_.element();
    if (document_element_.empty() && std::ranges::count(kDocuments, element) > 0) document_element_ = element;
    if (element == document_element_ || element == "/" + document_element_) {
      document_attributes_ = lines_.attributes();
      builder_.begin_document(document_attributes_, lines_.number());
    } else if (element == "s" || element == "/s" || element == "p" || element == "/p" || element == "utt") {
      builder_.end_sentence();
      if (element == "s") begin_sentence();
      if (element == "p" && !lines_.attributes().empty()) ignored_.insert("in <p …>");
    } else if (!element.starts_with('/') && !element.starts_with('?') && !element.starts_with('!')) {
      ignored_.insert(fmt::format("<{}>", element));
    }
  }

  void read_comment() {
    const Comment comment(lines_.line());
    if (comment.key == "sent_id") sentence_id_ = comment.value;
    if (comment.is_label()) builder_.begin_document({{"label", std::string(comment.value)}}, lines_.number());
  }

  /// Only a document has a label and metadata, so a sentence with its own becomes one.
  void begin_sentence() {
    Attributes own = lines_.attributes();
    bool labelled = false;
    for (const auto& [name, value] : own) {
      if (name == "id") sentence_id_ = value;
      labelled |= name != "id" && name != "n";
    }
    const bool was_labelled = std::exchange(sentence_is_document_, labelled);
    if (!labelled && !was_labelled) return;
    Attributes all = document_attributes_;
    for (auto& [name, value] : all) {
      if (name == "id") name = "document";
    }
    all.insert(all.end(), own.begin(), own.end());
    builder_.begin_document(std::move(all), lines_.number());
  }

  void read_token() {
    const auto& cells = lines_.cells();
    const auto fail = [&](std::string_view cause) { throw InputError(name_, lines_.number(), cause); };
    if (cells.size() <= layout_.form + 1 && std::min(layout_.tag, layout_.entity) != kNoColumn) {
      fail(fmt::format("{} has no tag; add a tab and the tag, or _ for none", in_quotes(cells.back())));
    }
    const std::string_view form = cells[layout_.form];
    if (form.empty()) fail("this line has no token before its first tab; add it, or remove the line");
    const auto cell = [&](std::size_t column) {
      const bool missing = column >= cells.size() || cells[column] == "<unknown>" ||
                           (cells[column] == "_" && (column != layout_.lemma || form != "_"));
      return missing ? std::string_view() : cells[column];
    };
    std::string entity(cell(layout_.entity));
    if (layout_.has_bare_entities && !entity.empty() && entity != "O") entity.insert(0, "I-");
    if (!entity.empty() && !is_entity_tag(entity))
      fail(fmt::format("{} is no entity tag; write O, or one like B-PER or I-PER", in_quotes(entity)));
    if (builder_.tokens().empty()) {
      previous_entity_.clear();
      builder_.name_sentence(std::exchange(sentence_id_, {}), lines_.number());
    }
    const std::string_view tag = cell(layout_.tag);
    builder_.add({form, tag, cell(layout_.lemma), {}, as_bio(entity, std::exchange(previous_entity_, entity))});
    // The TreeTagger marks the end of a sentence by its tag alone.
    const bool is_final = tag == "SENT" || ((tag == "$." || tag == ".") && form != ":" && form != ";");
    if (is_final && !layout_.has_sentence_tags && !layout_.has_sentence_ends) builder_.end_sentence();
  }

  std::string name_;
  Layout layout_;
  VerticalLines lines_;
  TreebankBuilder builder_;
  std::string document_element_;
  Attributes document_attributes_;
  std::string sentence_id_;
  bool sentence_is_document_ = false;
  std::string previous_entity_;
  std::set<std::string> ignored_;
};

}  // namespace

Corpus read_vertical(ByteSource source, const ReadOptions& options) {
  std::string name = source.name();
  const std::string text = read_text(std::move(source), options.encoding);
  return VerticalReader(std::move(name), text).read();
}

}  // namespace wortkern
