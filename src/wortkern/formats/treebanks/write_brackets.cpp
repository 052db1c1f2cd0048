#include <fmt/core.h>

#include <algorithm>

#include "wortkern/base/error.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/corpus/sentence.hpp"
#include "wortkern/formats/treebanks/bracket_notation.hpp"
#include "wortkern/formats/treebanks/contents.hpp"
#include "wortkern/formats/treebanks/treebanks.hpp"

namespace wortkern {
namespace {

/// The nearest tree whose branches do not cross. A word that hangs from the root, as punctuation does in TIGER, moves
/// into the phrase that it interrupts. Any other gap splits a phrase into parts of the same category (Boyd 2007).
std::vector<Phrase> without_crossing(std::span<const Phrase> phrases, std::size_t token_count) {
  std::vector<std::int32_t> preterminals(token_count, kRoot);
  for (std::int32_t i = 0; i < std::ssize(phrases); ++i) {
    if (phrases[i].token >= 0) preterminals[phrases[i].token] = i;
  }
  std::erase(preterminals, kRoot);
  std::vector<Phrase> result;
  std::vector<std::int32_t> open;                            // from the root down
  std::vector<std::int32_t> copy_of(phrases.size(), kRoot);  // of each open phrase
  std::vector<std::int32_t> waiting;
  const auto append = [&](std::int32_t node) {
    result.emplace_back(phrases[node]).parent = open.empty() ? kRoot : copy_of[open.back()];
    if (phrases[node].token >= 0) return;
    copy_of[node] = static_cast<std::int32_t>(result.size()) - 1;
    open.push_back(node);
  };
  const auto close_below = [&](std::int32_t node) {
    for (; !open.empty() && open.back() != node; open.pop_back()) copy_of[open.back()] = kRoot;
    std::ranges::for_each(waiting, append);
    waiting.clear();
  };
  for (const std::int32_t preterminal : preterminals) {
    if (phrases[preterminal].parent == 0 && !open.empty()) {
      waiting.push_back(preterminal);
      continue;
    }
    std::vector<std::int32_t> path;
    std::int32_t node = preterminal;
    for (; node != kRoot && copy_of[node] == kRoot; node = phrases[node].parent) path.push_back(node);
    close_below(node);
    std::for_each(path.rbegin(), path.rend(), append);
  }
  close_below(0);
  return result;
}

}  // namespace

std::vector<std::string> write_brackets(const Corpus& corpus, OutputFile& file) {
  using enum Contents::Part;
  const Contents contents(corpus);
  const bool of_phrases = contents.has(kPhrases);
  if (!of_phrases && !contents.has(kHeads)) {
    throw InputError(corpus.source, 0, "has no trees to write in brackets; parse it first, or choose another format");
  }
  const Annotation& annotation = corpus.annotation;
  std::size_t crossing = 0;
  std::size_t treeless = 0;
  for (const Document& document : corpus.documents) {
    for (const Sentence& sentence : corpus.sentences_of(document)) {
      const auto tokens = annotation.tokens_of(sentence);
      const auto phrases = annotation.phrases_of(sentence);
      std::string line;
      if (!of_phrases) {
        line = to_brackets(dependency_tree(tokens),
                           [&](std::uint32_t i) { return to_atom(annotation.tags[contents.tag_of(tokens[i])]); });
      } else if (branches_cross(phrases)) {
        ++crossing;
        line = phrase_brackets(annotation, tokens, without_crossing(phrases, tokens.size()), false);
      } else {
        line = phrase_brackets(annotation, tokens, phrases, false);
      }
      treeless += line.empty() ? 1 : 0;
      if (!line.empty()) file.write(line + '\n');
    }
  }
  auto notes = contents.losses("Bracket notation", {contents.tag_part(), of_phrases ? kPhrases : kHeads});
  if (!of_phrases) notes.emplace_back("The dependency trees are written as tags, without their words or word order.");
  if (crossing > 0) {
    notes.push_back(fmt::format(
        "Branches cross in {}, so phrases were split or punctuation was moved; the feature table keeps them.",
        counted(crossing, "tree")));
  }
  if (treeless > 0) notes.push_back(fmt::format("Left out {} without a tree.", counted(treeless, "sentence")));
  require_tokens(corpus, notes);
  return notes;
}

}  // namespace wortkern
