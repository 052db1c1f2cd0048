#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "wortkern/annotate/network/heads.hpp"
#include "wortkern/corpus/annotation.hpp"

namespace wortkern {

/// A network's labels as the symbols of one annotation.
struct InternedLabels {
  InternedLabels(const NetworkDesign& design, Annotation& annotation);

  std::vector<Tag> upos;
  std::vector<Tag> xpos;
  std::vector<std::vector<Symbol>> features;
  std::vector<Tag> relations;
  std::vector<Tag> entities;
};

/// Turns the heads' scores for one sentence into annotation.
class NetworkDecoder {
 public:
  NetworkDecoder(const NetworkDesign& design, const float* head_weights);

  /// With `keep`, only columns that are empty are filled.
  void tag(View<const float> words, const InternedLabels& labels, bool keep, std::span<Token> tokens);
  /// Heads count from the first of `tokens`.
  void parse(View<const float> words, const InternedLabels& labels, std::span<Token> tokens);
  /// The best sequence in which I-X follows only B-X or I-X.
  void find_entities(View<const float> words, const InternedLabels& labels, std::span<Token> tokens);

 private:
  HeadScores scores_;
  std::vector<std::int32_t> beginning_of_;  ///< for each I-X, the B-X that it continues; else -1
  std::vector<float> best_;
  std::vector<std::uint32_t> came_from_;
};

}  // namespace wortkern
