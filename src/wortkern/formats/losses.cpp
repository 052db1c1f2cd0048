#include "wortkern/formats/losses.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "wortkern/base/unicode.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/corpus/lemma.hpp"
#include "wortkern/corpus/surface.hpp"
#include "wortkern/formats/comment_table.hpp"
#include "wortkern/formats/conllu/fields.hpp"
#include "wortkern/formats/conllu/tree_comment.hpp"
#include "wortkern/formats/table.hpp"
#include "wortkern/formats/text_file.hpp"

namespace wortkern {
namespace {

bool is_modelled(const Comment& comment, const Corpus& corpus, const Document& document, const Sentence& sentence) {
  if (comment.starts_document() || comment.key == "sent_id" || comment.key == "text") return true;
  if (comment.key.starts_with(kTreeKey)) return !sentence.phrases.empty();
  if (comment.value.empty()) return false;
  const auto column = static_cast<std::size_t>(std::ranges::find(corpus.metadata_names, without_meta(comment.key)) -
                                               corpus.metadata_names.begin());
  return comment.value == document.label || comment.value == document.group ||
         (column < document.metadata.size() && document.metadata[column] == comment.value);
}

}  // namespace

void note_lost_lines(const Corpus& corpus, std::vector<std::string>& losses) {
  std::set<std::string_view> keys;
  std::size_t empty_nodes = 0;
  for (const Document& document : corpus.documents) {
    for (const Sentence& sentence : corpus.sentences_of(document)) {
      for (std::string_view lines = corpus.annotation.verbatim_of(sentence); !lines.empty();) {
        const std::string_view line = take_until(lines, '\n');
        if (!line.starts_with('#')) {
          ++empty_nodes;
        } else if (const Comment comment(line); !is_modelled(comment, corpus, document, sentence)) {
          keys.insert(comment.key);
        }
      }
    }
  }
  std::vector<std::string> names;
  names.reserve(keys.size());
  for (const std::string_view key : keys) names.push_back(in_quotes(key));
  if (empty_nodes > 0) losses.push_back(fmt::format("Left out {}.", counted(empty_nodes, "empty node")));
  if (!names.empty()) losses.push_back(fmt::format("Left out the comments {}.", listed(names, 10)));
}

std::size_t note_empty_texts(const Corpus& corpus, std::vector<std::string>& losses) {
  std::vector<std::size_t> empty;
  for (std::size_t i = 0; i < corpus.documents.size(); ++i) {
    if (corpus.documents[i].sentences.empty() && trim(corpus.documents[i].text).empty()) empty.push_back(i);
  }
  if (!empty.empty())
    losses.push_back(
        fmt::format("Left out {}: {}.", counted(empty.size(), "empty text"), name_documents(corpus, empty)));
  return empty.size();
}

bool says_more(std::string_view misc) {
  while (!misc.empty()) {
    const std::string_view item = take_until(misc, '|');
    if (!item.starts_with("Space") && !item.starts_with("NE=") && !item.starts_with(kWholeVerbKey)) return true;
  }
  return false;
}

void note_lost_layers(const Corpus& corpus, std::vector<std::string>& losses) {
  if (!corpus.tcf_only.empty())
    losses.push_back(fmt::format("Left out these parts of the TCF: {}.", listed(corpus.tcf_only)));
}

void note_lost_text(const Corpus& corpus, std::vector<std::string>& losses) {
  std::vector<std::size_t> differing;
  for (std::size_t i = 0; i < corpus.documents.size(); ++i) {
    const Document& document = corpus.documents[i];
    std::string_view rest = document.text;
    bool spelled = true;
    for (const Sentence& sentence : corpus.sentences_of(document)) {
      for_each_surface(corpus.annotation, sentence, [&](const Surface& surface) {
        if (!rest.starts_with(surface.form)) rest = trim(rest);
        spelled = spelled && rest.starts_with(surface.form);
        if (spelled) rest.remove_prefix(surface.form.size());
      });
    }
    if (!document.sentences.empty() && !(spelled && trim(rest).empty())) differing.push_back(i);
  }
  if (differing.empty()) return;
  losses.push_back(fmt::format("The text differs from its tokens in {}, and only the tokens are sure to be kept: {}.",
                               counted(differing.size(), "row"), name_documents(corpus, differing)));
}

}  // namespace wortkern
