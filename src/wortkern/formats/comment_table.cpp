#include "wortkern/formats/comment_table.hpp"

#include <algorithm>

#include "wortkern/base/unicode.hpp"
#include "wortkern/formats/columns.hpp"
#include "wortkern/formats/conllu/fields.hpp"
#include "wortkern/formats/text_file.hpp"

namespace wortkern {

std::string_view without_meta(std::string_view key) {
  constexpr std::string_view kPrefix = "meta::";
  return key.starts_with(kPrefix) ? key.substr(kPrefix.size()) : key;
}

CommentTable::CommentTable(const Corpus& corpus, const ReadOptions& options)
    : corpus_(corpus), lean_(options.is_lean()) {
  for (std::size_t i = 0; i < names_.size(); ++i) by_key_[names_[i]] = i;
  by_key_["sent_id"] = kId;
  wanted_ = {loose_key(without_meta(options.label_column)), loose_key(without_meta(options.group_column))};
  for (const std::string& name : options.kept_columns) wanted_.push_back(loose_key(without_meta(name)));
  for (const std::string& condition : options.where) {
    wanted_.push_back(loose_key(without_meta(condition.substr(0, condition.find_first_of("!=")))));
  }
}

std::size_t CommentTable::column_of(std::string_view key) {
  const auto [known, added] = by_spelling_.try_emplace(key, kNoColumn);
  if (!added) return known->second;
  const std::string_view name = without_meta(key);
  const auto [place, is_new] = by_key_.try_emplace(loose_key(name), kNoColumn);
  if (is_new && (!lean_ || std::ranges::count(wanted_, place->first) > 0)) {
    place->second = names_.size();
    names_.emplace_back(name);
  } else if (is_new) {
    unwanted_names_.emplace_back(name);
  }
  return known->second = place->second;
}

void CommentTable::set(Cells& cells, std::size_t column, std::string_view value) {
  if (column == kNoColumn || value.empty()) return;
  if (column >= cells.size()) cells.resize(column + 1);
  cells[column] = value;
}

void CommentTable::read_comments(const Sentence& sentence, Cells& inherited, Cells& own) {
  bool of_document = false;
  for (std::string_view lines = corpus_.annotation.verbatim_of(sentence); lines.starts_with('#');) {
    const Comment comment(take_until(lines, '\n'));
    if (comment.starts_document()) {
      inherited.clear();
      of_document = true;
      continue;
    }
    of_document = of_document && !comment.starts_sentence();
    if (comment.value.empty() || comment.key.empty() || comment.key == "text" ||
        comment.key.starts_with("constituency") || comment.key.starts_with("newpar") ||
        comment.key.starts_with("global.")) {
      continue;
    }
    set(of_document || without_meta(comment.key) != comment.key ? inherited : own, column_of(comment.key),
        comment.value);
  }
}

void CommentTable::read_fields(const Document& document, Cells& cells) {
  set(cells, kLabel, document.label);
  set(cells, kGroup, document.group);
  for (std::size_t i = 0; i < document.metadata.size(); ++i) {
    set(cells, column_of(corpus_.metadata_names[i]), document.metadata[i]);
  }
}

std::size_t CommentTable::require(std::string_view name, std::string_view option) const {
  const auto found = by_key_.find(loose_key(without_meta(name)));
  if (found != by_key_.end() && found->second != kNoColumn) return found->second;
  return require_column({corpus_.source, {0, all_names()}}, name, option);
}

CommentTable::Cells CommentTable::all_names() const {
  Cells all = names_;
  all.insert(all.end(), unwanted_names_.begin(), unwanted_names_.end());
  return all;
}

}  // namespace wortkern
