// The export format of Brants (1997), versions 3 and 4.

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/numbers.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/formats/table.hpp"
#include "wortkern/formats/text_file.hpp"
#include "wortkern/formats/treebanks/builder.hpp"
#include "wortkern/formats/treebanks/treebanks.hpp"

namespace wortkern {
namespace {

constexpr std::size_t kFirstPhraseNumber = 500;

bool is_keyword_line(std::string_view line) { return line.starts_with("#BO") || line.starts_with("#EO"); }

class NegraReader {
 public:
  NegraReader(std::string name, std::string_view text) : name_(std::move(name)), rest_(text), builder_(name_) {}

  Corpus read() {
    std::string_view origin;
    while (next_line()) {
      if (fields_[0] == "#BOT") {
        read_table();
      } else if (fields_[0] == "#BOS") {
        // #BOS number editor date origin
        if (fields_.size() > 4 && std::exchange(origin, fields_[4]) != fields_[4]) {
          builder_.begin_document({{"id", std::string(origins_.emplace(origin, origin).first->second)}}, line_);
        }
        read_sentence();
      } else if (fields_[0] != "#FORMAT") {
        fail(line_, fmt::format("{} stands outside a sentence; add the #BOS line before it", in_quotes(fields_[0])));
      }
    }
    builder_.note_skipped(secondary_edges_, "secondary edge");
    return builder_.finish("the NEGRA export format, with #BOS and #EOS lines");
  }

 private:
  struct Link {
    std::size_t parent;
    std::size_t line;
  };

  [[noreturn]] void fail(std::size_t line, std::string_view message) const { throw InputError(name_, line, message); }

  bool next_line() {
    for (fields_.clear(); fields_.empty() && !rest_.empty();) {
      ++line_;
      const std::string_view line = take_until(rest_, '\n');
      // Where tabs part the fields, a word may hold a space.
      const std::string_view data = line.substr(0, line.find("%%"));
      split_fields(trim(line), std::ranges::count(data, '\t') >= 4 && !is_keyword_line(line) ? "\t" : " \t", fields_);
      for (std::string_view& field : fields_) field = trim(field.substr(0, field.find(" %%")));
      fields_.erase(std::ranges::find_if(fields_, [](auto field) { return field.starts_with("%%"); }), fields_.end());
    }
    return !fields_.empty();
  }

  void read_table() {
    const std::size_t start = line_;
    const bool of_origins = fields_.back() == "ORIGIN";
    while (next_line()) {
      if (fields_[0] == "#EOT") return;
      if (of_origins && fields_.size() > 1) origins_[fields_[0]] = fields_[1];
    }
    fail(start, "the table that starts here has no end; add its #EOT line");
  }

  void read_sentence() {
    const std::size_t start = line_;
    builder_.name_sentence(fields_.size() > 1 ? fields_[1] : "", start);
    std::vector<Phrase> nodes;
    std::vector<Link> links;
    std::unordered_map<std::size_t, std::int32_t> node_of_number{{0, kRoot}};
    while (true) {
      if (!next_line() || fields_[0] == "#BOS")
        fail(start, "the sentence that starts here has no end; add its #EOS line");
      if (fields_[0] == "#EOS") break;
      // Secondary edges take two fields each, so the lemma of version 4 makes the number even.
      const std::size_t tag = fields_.size() % 2 == 0 ? 2 : 1;
      const auto parent = fields_.size() < 5 ? std::nullopt : parse_count(fields_[tag + 3]);
      if (!parent)
        fail(line_,
             "expected word, lemma (in version 4), tag, morphology, edge and the parent's number; write -- for an "
             "empty field");
      secondary_edges_ += (fields_.size() - 5) / 2;
      const auto number = fields_[0].starts_with('#') ? parse_count(fields_[0].substr(1)) : std::nullopt;
      if (number >= kFirstPhraseNumber) {
        if (!node_of_number.emplace(*number, nodes.size()).second)
          fail(line_, fmt::format("there is already a phrase #{}; renumber one", *number));
        nodes.push_back({.category = builder_.tag(fields_[tag])});
      } else {
        nodes.push_back(builder_.add({fields_[0], unless_dashes(fields_[tag]),
                                      tag == 2 ? unless_dashes(fields_[1]) : "", unless_dashes(fields_[tag + 1])}));
      }
      nodes.back().edge = builder_.tag(unless_dashes(fields_[tag + 2]));
      links.push_back({*parent, line_});
    }
    for (std::size_t i = 0; i < nodes.size(); ++i) {
      const auto parent = node_of_number.find(links[i].parent);
      if (parent == node_of_number.end())
        fail(links[i].line, fmt::format("this sentence has no phrase #{}; correct the parent", links[i].parent));
      nodes[i].parent = parent->second;
    }
    if (!builder_.end_graph(std::move(nodes)))
      fail(start, "the phrases of this sentence form a cycle; correct their parents");
  }

  std::string name_;
  std::string_view rest_;
  TreebankBuilder builder_;
  std::size_t line_ = 0;
  std::vector<std::string_view> fields_;
  std::unordered_map<std::string_view, std::string_view> origins_;
  std::size_t secondary_edges_ = 0;
};

}  // namespace

Corpus read_negra(ByteSource source, const ReadOptions& options) {
  std::string name = source.name();
  const std::string text = read_text(std::move(source), options.encoding);
  return NegraReader(std::move(name), text).read();
}

}  // namespace wortkern
