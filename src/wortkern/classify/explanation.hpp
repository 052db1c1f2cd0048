#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "wortkern/classify/classifier.hpp"

namespace wortkern {

/// Why a text got its score for one class.
struct Explanation {
  struct Piece {
    Span bytes;
    double share;
  };
  struct Neighbour {
    std::uint32_t text;  ///< among the classifier's precedents
    float similarity;
  };

  double bias = 0;
  std::vector<Piece> pieces;  ///< together they are the text, and their shares plus the bias are the score
  std::vector<Neighbour> nearest;
};

struct ExplainOptions {
  bool by_character = false;  ///< else by word, with the space after it
  std::size_t nearest = 3;
  bool keeps_sign = false;  ///< explains the first machine's score, whichever class wins
};

/// For each text of the corpus, which `encode` has turned into `texts`, and its class with the highest of `scores`.
std::vector<Explanation> explain(Classifier& classifier, const Corpus& corpus, const EncodedTexts& texts,
                                 const Scores& scores, const ExplainOptions& options);

}  // namespace wortkern
