// Mends the emoticons of a corpus that another tool tokenized, and renumbers all that refers to its tokens.
#include <algorithm>
#include <array>
#include <charconv>
#include <iterator>
#include <utility>

#include "wortkern/annotate/tokenizer/repair_plan.hpp"
#include "wortkern/corpus/tree.hpp"
#include "wortkern/formats/conllu/fields.hpp"
#include "wortkern/formats/conllu/tree_comment.hpp"
#include "wortkern/formats/text_file.hpp"
#include "wortkern/formats/treebanks/builder.hpp"

namespace wortkern {
namespace {

using tokens::Mended;

/// The arrays that a repair replaces.
struct Layers {
  std::vector<Token> tokens;
  std::vector<Symbol> more_heads;
  std::vector<Phrase> phrases;
  std::vector<Contraction> contractions;
  std::string verbatim;
};

/// Carries one sentence's annotation over to its mended tokens.
class Mender {
 public:
  Mender(Annotation& annotation, const Sentence& sentence, std::span<const Mended> plan)
      : annotation_(annotation), sentence_(sentence), plan_(plan), old_(annotation.tokens_of(sentence)) {
    place_.resize(old_.size());
    for (std::size_t i = 0; i < plan.size(); ++i) {
      if (plan[i].is_heir) std::fill_n(place_.begin() + plan[i].old.begin, plan[i].old.size(), static_cast<int>(i));
    }
    depth_.resize(old_.size());
    const Tree tree = dependency_tree(old_);
    for (const TreeNode& node : tree) depth_[node.item] = node.parent < 0 ? 0 : depth_[tree[node.parent].item] + 1;
  }

  void append_to(Layers& layers) {
    const std::size_t first = layers.tokens.size();
    for (const Mended& mended : plan_) {
      layers.tokens.push_back(token_for(mended));
      layers.more_heads.push_back(more_heads_for(mended));
    }
    const std::span<const Token> tokens = std::span(layers.tokens).subspan(first);
    for (Contraction contraction : annotation_.contractions_of(sentence_)) {
      const auto begin = static_cast<std::uint32_t>(place_[contraction.tokens.begin]);
      contraction.tokens = {begin, begin + static_cast<std::uint32_t>(contraction.tokens.size())};
      layers.contractions.push_back(contraction);
    }
    const std::vector<Phrase> nodes = phrases(tokens);
    layers.phrases.insert(layers.phrases.end(), nodes.begin(), nodes.end());
    append_verbatim(layers.verbatim);
  }

 private:
  /// Of joined tokens the highest stands for all, so that no cycle arises.
  std::uint32_t source_of(const Mended& mended) const {
    const auto begin = depth_.begin();
    return static_cast<std::uint32_t>(std::min_element(begin + mended.old.begin, begin + mended.old.end) - begin);
  }

  Token token_for(const Mended& mended) {
    const Token& source = old_[source_of(mended)];
    Token token = source;
    token.form = annotation_.symbols.intern(mended.form);
    const std::uint32_t offset = old_[mended.old.begin].offset;
    token.offset = offset == kNoOffset ? offset : offset + mended.shift;
    if (source.head >= 0) token.head = place_[source.head];
    const bool is_emoticon = !mended.is_heir || mended.old.size() > 1;
    if (source.lemma == source.form || (is_emoticon && source.lemma != 0)) token.lemma = token.form;
    if (is_emoticon && source.upos != 0) token.upos = annotation_.intern_tag("SYM");
    if (is_emoticon) token.features = token.xpos = 0;
    if (!mended.is_heir) {
      if (source.head != kNoHead) {
        token.head = place_[mended.old.begin];
        token.relation = annotation_.intern_tag("dep");
      }
      if (source.entity != 0) token.entity = entity_after(mended);
    }
    token.misc = annotation_.symbols.intern(misc_for(mended, source));
    return token;
  }

  Symbol more_heads_for(const Mended& mended) {
    const Symbol heads = annotation_.more_heads_of(old_[source_of(mended)]);
    if (heads == 0) return 0;
    return annotation_.symbols.intern(mended.is_heir ? renumber_heads(annotation_.symbols[heads])
                                                     : std::to_string(place_[mended.old.begin] + 1) + ":dep");
  }

  /// An emoticon inside a name must not cut it in two.
  Tag entity_after(const Mended& mended) {
    const std::size_t next = &mended < &plan_[place_[mended.old.begin]] ? mended.old.begin : mended.old.end;
    const bool is_inside = next < old_.size() && annotation_.tags[old_[next].entity].starts_with("I-");
    return is_inside ? old_[next].entity : annotation_.intern_tag("O");
  }

  std::string misc_for(const Mended& mended, const Token& source) const {
    if (!sentence_.from_conllu || (mended.is_heir && !mended.is_glued && mended.old.size() == 1)) {
      return std::string(mended.is_heir ? annotation_.symbols[source.misc] : "");
    }
    std::string misc;
    const auto copy = [&](Symbol from, bool of_spacing) {
      for (std::string_view rest = annotation_.symbols[from]; !rest.empty();) {
        const std::string_view item = take_until(rest, '|');
        if ((item.starts_with("SpaceAfter=") || item.starts_with("SpacesAfter=")) == of_spacing) (misc += item) += '|';
      }
    };
    if (mended.is_heir) copy(source.misc, false);
    if (mended.is_glued) return misc + "SpaceAfter=No";
    copy(old_[mended.old.end - 1].misc, true);
    if (!misc.empty()) misc.pop_back();
    return misc;
  }

  /// Renumbers the word that an ID such as "3", "3.1" or "3:obj" starts with.
  std::string renumber(std::string_view item) const {
    std::size_t id = 0;
    const char* const rest = std::from_chars(item.data(), item.data() + item.size(), id).ptr;
    if (id == 0 || id > place_.size()) return std::string(item);
    return std::to_string(place_[id - 1] + 1).append(rest, item.data() + item.size());
  }

  std::string renumber_heads(std::string_view heads) const {
    std::string result;
    while (!heads.empty()) (result += result.empty() ? "" : "|") += renumber(take_until(heads, '|'));
    return result;
  }

  std::vector<Phrase> phrases(std::span<const Token> tokens) const {
    const std::span<const Phrase> old = annotation_.phrases_of(sentence_);
    std::vector<Phrase> nodes(old.begin(), old.end());
    std::vector<std::int32_t> parents(old_.size(), kRoot);
    for (Phrase& node : nodes) {
      if (node.token < 0) continue;
      parents[node.token] = node.parent;
      const std::int32_t place = place_[node.token];
      node.token = std::cmp_equal(source_of(plan_[place]), node.token) ? place : -1;
    }
    for (std::size_t i = 0; i < plan_.size() && !old.empty(); ++i) {
      if (!plan_[i].is_heir)
        nodes.push_back({parents[plan_[i].old.begin], static_cast<std::int32_t>(i), tokens[i].upos});
    }
    order_phrases(nodes);
    return nodes;
  }

  /// Takes the spaces out of each rejoined emoticon, as `# text` must spell the tokens.
  std::string close_gaps(std::string_view line) const {
    std::string text(line);
    std::size_t at = text.find('=');
    for (const Mended& mended : plan_) {
      const std::string_view first =
          mended.old.size() > 1 ? annotation_.symbols[old_[mended.old.begin].form] : mended.form;
      const std::size_t found = text.find(first, at + 1);
      if (found == std::string::npos || found > at + 32) continue;
      for (std::size_t k = 0; k < mended.form.size() && mended.old.size() > 1; ++k) {
        while (found + k < text.size() && text[found + k] == ' ') text.erase(found + k, 1);
      }
      at = found + mended.form.size() - 1;
    }
    return text;
  }

  void append_verbatim(std::string& out) const {
    for (std::string_view lines = annotation_.verbatim_of(sentence_); !lines.empty();) {
      std::string_view line = take_until(lines, '\n');
      if (line.starts_with('#')) {
        const std::string_view key = Comment(line).key;
        // The writer spells the tree out anew.
        if (!sentence_.phrases.empty() && (key == kTreeKey || key == kEdgesKey)) continue;
        out += key == "text" ? close_gaps(line) : std::string(line);
      } else {
        constexpr int kHeadsColumn = 8;
        out += renumber(take_until(line, '\t'));
        for (int column = 1; !line.empty(); ++column) {
          const std::string_view field = take_until(line, '\t');
          (out += '\t') += column == kHeadsColumn ? renumber_heads(field) : std::string(field);
        }
      }
      out += '\n';
    }
  }

  Annotation& annotation_;
  const Sentence& sentence_;
  std::span<const Mended> plan_;
  std::span<const Token> old_;
  std::vector<std::int32_t> place_;  ///< of each old token's heir
  std::vector<std::uint32_t> depth_;
};

/// `words` is for scratch.
std::string close_emoticons(const TokenizerModel& model, std::string_view text, Annotation& words) {
  std::string closed;
  const char* copied = text.data();
  std::vector<std::string_view> spaced;
  for (std::string_view lines = text; !lines.empty();) {
    split_fields(take_until(lines, '\n'), " ", spaced);
    words.tokens.clear();
    for (const std::string_view word : spaced) words.tokens.push_back({.form = words.symbols.intern(word)});
    for (const Mended& mended :
         tokens::plan_repair(model, words, {.tokens = {0, static_cast<std::uint32_t>(spaced.size())}})) {
      if (mended.old.size() == 1) continue;
      closed.append(copied, spaced[mended.old.begin].data()) += mended.form;
      copied = spaced[mended.old.end - 1].data() + spaced[mended.old.end - 1].size();
    }
  }
  return closed.append(copied, text.data() + text.size());
}

}  // namespace

void Tokenizer::repair_tokens(Corpus& corpus) const {
  Annotation words;
  for (Document& document : corpus.documents) {
    if (document.sentences.empty()) document.text = close_emoticons(*model_, document.text, words);
  }
  Annotation& annotation = corpus.annotation;
  Layers layers;
  bool has_changed = false;
  for (Sentence& sentence : annotation.sentences) {
    const auto ends = [&] {
      return std::array{layers.tokens.size(), layers.phrases.size(), layers.contractions.size(),
                        layers.verbatim.size()};
    };
    const auto before = ends();
    if (const std::vector<Mended> plan = tokens::plan_repair(*model_, annotation, sentence); !plan.empty()) {
      Mender(annotation, sentence, plan).append_to(layers);
      has_changed = true;
    } else {
      for (const Token& token : annotation.tokens_of(sentence)) {
        layers.tokens.push_back(token);
        layers.more_heads.push_back(annotation.more_heads_of(token));
      }
      std::ranges::copy(annotation.phrases_of(sentence), std::back_inserter(layers.phrases));
      std::ranges::copy(annotation.contractions_of(sentence), std::back_inserter(layers.contractions));
      layers.verbatim += annotation.verbatim_of(sentence);
    }
    const auto after = ends();
    for (std::size_t i = 0;
         Span * span : {&sentence.tokens, &sentence.phrases, &sentence.contractions, &sentence.verbatim}) {
      *span = {static_cast<std::uint32_t>(before[i]), static_cast<std::uint32_t>(after[i])};
      ++i;
    }
  }
  annotation.tokens = std::move(layers.tokens);
  if (!annotation.more_heads.empty()) annotation.more_heads = std::move(layers.more_heads);
  annotation.phrases = std::move(layers.phrases);
  annotation.contractions = std::move(layers.contractions);
  annotation.verbatim = std::move(layers.verbatim);
  if (!has_changed) return;
  // The stored file's layers refer to the old tokens.
  if (!corpus.tcf_only.empty())
    corpus.notes.emplace_back("Tokens were repaired, so the layers that only TCF holds are left out.");
  corpus.tcf.clear();
  corpus.tcf_only.clear();
}

}  // namespace wortkern
