#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "wortkern/annotate/network/byte_layer.hpp"
#include "wortkern/annotate/network/design.hpp"
#include "wortkern/annotate/network/packed_batch.hpp"
#include "wortkern/annotate/network/parameters.hpp"
#include "wortkern/corpus/symbols.hpp"

namespace wortkern {

/// The learned weights below the heads, in bytes.
struct EncoderWeights {
  EncoderWeights(const NetworkDesign& design, const Parameters& parameters);
  EncoderWeights(const NetworkDesign& design, BinaryReader& reader);
  void save(BinaryWriter& writer) const;

  Buffer<std::int8_t> vectors;
  Buffer<float> vector_scales;
  std::vector<ByteLayer> recurrent;  ///< by layer and direction; each takes a word and the last output
  ByteLayer output;
};

/// One thread's state while it runs sentences through the network.
class Encoder {
 public:
  Encoder(const NetworkDesign& design, const EncoderWeights& weights) : design_(design), weights_(weights) {}

  /// The batch's sentences refer to the annotation's tokens.
  void encode(const PackedBatch& batch, const Annotation& annotation);
  /// What the heads get for one of the batch's sentences. Valid until the next call.
  View<const float> words_of(const PackedBatch& batch, std::size_t sentence);

 private:
  using WordVector = std::array<std::uint8_t, kWordWidth>;

  const WordVector& vector_of(std::string_view form);
  void run_layer(std::size_t layer, const PackedBatch& batch);

  const NetworkDesign& design_;
  const EncoderWeights& weights_;
  SymbolTable forms_;
  std::vector<WordVector> form_vectors_{WordVector()};
  Buffer<std::uint8_t> below_;
  Buffer<std::uint8_t> above_;
  Buffer<std::uint8_t> inputs_;
  Buffer<float> sums_;
  Buffer<float> memory_;
};

}  // namespace wortkern
