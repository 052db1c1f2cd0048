#pragma once

#include <cstddef>
#include <cstdint>

#include "wortkern/annotate/network/vector_math.hpp"
#include "wortkern/base/binary.hpp"
#include "wortkern/base/buffer.hpp"

namespace wortkern {

/// An activation x from -2 to 2 is stored as the byte kByteZero + kByteUnit * x.
inline constexpr int kByteZero = 128;
inline constexpr int kByteUnit = 64;

/// A dense layer over bytes. Its weights have 7 bits, so that no instruction set saturates and all give the same sums.
class ByteLayer {
 public:
  static constexpr std::size_t kStrip = 48;

  ByteLayer() = default;
  /// `inputs` is a multiple of 4.
  ByteLayer(std::size_t inputs, std::size_t outputs, View<const float> weights, const float* biases);
  /// Reads one of just this size.
  ByteLayer(std::size_t inputs, std::size_t outputs, BinaryReader& reader);
  void save(BinaryWriter& writer) const { writer.write(weights_, scales_, offsets_); }

  /// What `apply` writes to each row: the outputs, padded to whole strips.
  std::size_t width() const { return scales_.size(); }
  void apply(std::size_t rows, View<const std::uint8_t> inputs, View<float> outputs) const;

 private:
  Buffer<std::int8_t> weights_;  ///< by strip, by four inputs, by output
  Buffer<float> scales_;
  Buffer<float> offsets_;
};

}  // namespace wortkern
