// The network: a word is the sum of its features' vectors. Bidirectional recurrent layers, each added to the one below,
// put it into context. One dense layer then gives all that the heads need: scores for tags and entities, a vector that
// picks among the tag's morphological features, a query and a key for arcs (Dozat and Manning 2017), and the two halves
// of an arc's relation (Kiperwasser and Goldberg 2016).
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "wortkern/annotate/network/vector_math.hpp"
#include "wortkern/base/binary.hpp"

namespace wortkern {

/// Longer sentences go through the network in pieces, which keeps their cost linear.
inline constexpr std::size_t kLongestPiece = 200;

inline constexpr std::size_t kWordWidth = 96;
inline constexpr std::size_t kMorphWidth = 48;
inline constexpr std::size_t kArcWidth = 64;
inline constexpr std::size_t kDistanceClasses = 32;
inline constexpr std::size_t kRelationWidth = 96;

/// Where each head's part starts in the dense layer's output.
struct HeadLayout {
  std::size_t tags = 0;
  std::size_t entities = 0;
  std::size_t morph = 0;
  std::size_t query = 0;
  std::size_t key = 0;
  std::size_t distances = 0;
  std::size_t as_dependent = 0;
  std::size_t as_head = 0;
  std::size_t width = 0;
};

/// A network's sizes and labels. A list is empty if there was nothing to learn it from.
struct NetworkDesign {
  std::uint32_t layers = 3;
  std::uint32_t cells = 112;  ///< in each direction; a multiple of 16

  std::vector<std::uint32_t> vocabulary;  ///< sorted word features
  // A tag is a pair of these, and has its own choice of features.
  std::vector<std::string> upos;
  std::vector<std::string> xpos;
  std::vector<std::vector<std::string>> features;
  std::vector<std::string> relations;  ///< the root's comes first
  std::vector<std::string> entities;   ///< "O" comes first
  std::string tagset;

  std::size_t width() const { return std::size_t{2} * cells; }
  std::size_t inputs_of(std::size_t layer) const { return layer == 0 ? kWordWidth : width(); }
  HeadLayout layout() const;
  /// Where each tag's features start among those of all, and their end.
  std::vector<std::size_t> feature_starts() const;
  /// The feature's row in the vocabulary, or -1.
  std::int32_t row_of(std::uint32_t feature) const;

  void save(BinaryWriter& writer) const;
  static NetworkDesign load(BinaryReader& reader);
};

}  // namespace wortkern
