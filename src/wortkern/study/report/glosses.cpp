#include "wortkern/study/report/glosses.hpp"

#include <map>

namespace wortkern {

Gloss gloss_of(std::string_view name) {
  static const std::map<std::string_view, Gloss> glosses = {
      {"chars", {"characters", "Every character, with spaces and punctuation: spelling, word parts and short words."}},
      {"tokens", {"word forms", "Words and punctuation marks as they are written."}},
      {"stems", {"word stems", "Words with their endings cut off by a Snowball stemmer."}},
      {"lemmas", {"lemmas", "The dictionary form of each word: vocabulary without inflection."}},
      {"pos", {"part-of-speech tags", "Each word’s tag in the language’s own tag set: grammar without vocabulary."}},
      {"upos", {"universal word classes", "Each word’s coarse class in Universal Dependencies."}},
      {"morph", {"morphological features", "Each word’s case, number, tense and the like."}},
      {"relations", {"grammatical relations", "Each word’s relation to its head, such as subject or object."}},
      {"entities", {"named-entity tags", "For each word, whether it is part of a name, and of what kind."}},
      {"function-words", {"function words", "The words, with each content word replaced by its tag."}},
      {"senses",
       {"semantic fields",
        "Each noun, verb and adjective as its field in a wordnet, such as noun.animal; other words as their class."}},
      {"tree-senses", {"dependency trees of semantic fields", "The dependency tree, with semantic fields as nodes."}},
      {"tree", {"dependency trees of tags", "The dependency tree, with part-of-speech tags as nodes."}},
      {"tree-relations", {"dependency trees of relations", "The dependency tree, with relations as nodes."}},
      {"tree-tokens", {"dependency trees of word forms", "The dependency tree, with word forms as nodes."}},
      {"tree-lemmas", {"dependency trees of lemmas", "The dependency tree, with lemmas as nodes."}},
      {"phrases", {"phrase trees", "The constituency tree with its words."}},
      {"phrase-shapes", {"phrase trees without words", "The constituency tree without its words."}},
      {"sum", {"layers together", "A weighted sum of several layers, as wortkern train makes it."}},

      {"contrast",
       {"telling n-grams count more",
        "As tf-idf, but normalized length by length, and each n-gram is scaled by how much its frequency differs "
        "between "
        "the classes in the training folds."}},
      {"constant", {"all sequences alike", "Counts every sequence of symbols that two texts share, of any length."}},
      {"length", {"long ones count more", "Weights each shared sequence by its length."}},
      {"exponential",
       {"short ones count more", "Divides a sequence’s weight by a fixed factor for each symbol in it."}},
      {"spectrum", {"n-grams of one length", "Counts shared sequences of exactly n symbols."}},
      {"bounded", {"n-grams up to a length", "Counts shared sequences of 1 to n symbols."}},
      {"bag", {"single symbols", "Counts shared symbols, whatever their order."}},
      {"tf-idf",
       {"rare n-grams count more",
        "As bounded, with logarithmic counts, and weighted by inverse document frequency in the training corpus."}},
      {"subsequence",
       {"sequences with gaps", "Counts shared sequences of n symbols, and less the more gaps they have."}},
      {"subtree", {"complete subtrees", "Counts shared subtrees that reach all the way down to the leaves."}},
      {"subset-tree",
       {"fragments of whole rules", "Counts shared fragments in which a node has all its children or none."}},
      {"partial-tree",
       {"any tree fragments", "Counts shared fragments in which a node may lack some of its children."}},
  };
  const auto found = glosses.find(name);
  return found == glosses.end() ? Gloss{} : found->second;
}

}  // namespace wortkern
