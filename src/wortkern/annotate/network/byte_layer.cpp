#include "wortkern/annotate/network/byte_layer.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "wortkern/annotate/network/byte_layer.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wortkern::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<std::int32_t, 16>;
using Ints = hn::Vec<Tag>;
constexpr std::size_t kLanes = hn::MaxLanes(Tag());

/// Adds to each lane the dot product of its four unsigned and four signed bytes. Highway 1.0 lacks this.
HWY_INLINE Ints add_dot(Ints sums, Ints inputs, Ints weights) {
#if HWY_TARGET == HWY_AVX3_DL
  // With the intrinsic, GCC 12 copies the sums to other registers and back in each round.
  asm("vpdpbusd %2, %1, %0" : "+v"(sums.raw) : "v"(inputs.raw), "v"(weights.raw));
  return sums;
#elif HWY_TARGET == HWY_AVX3
  return hn::Add(sums, Ints{_mm512_madd_epi16(_mm512_maddubs_epi16(inputs.raw, weights.raw), _mm512_set1_epi16(1))});
#elif HWY_TARGET == HWY_AVX2
  return hn::Add(sums, Ints{_mm256_madd_epi16(_mm256_maddubs_epi16(inputs.raw, weights.raw), _mm256_set1_epi16(1))});
#else
  const hn::RebindToUnsigned<Tag> bits;
  for (int byte = 0; byte < 4; ++byte) {
    const auto input = hn::And(hn::ShiftRightSame(inputs, 8 * byte), hn::Set(Tag(), 0xFF));
    const auto weight =
        hn::ShiftRight<24>(hn::BitCast(Tag(), hn::ShiftLeftSame(hn::BitCast(bits, weights), 24 - 8 * byte)));
    sums = hn::Add(sums, hn::Mul(input, weight));
  }
  return sums;
#endif
}

struct Strip {
  const std::int8_t* weights;
  const float* scales;
  const float* offsets;
  std::size_t inputs;
};

template <std::size_t kRows>
void apply_tile(Strip strip, View<const std::uint8_t> inputs, View<float> outputs) {
  const Tag tag;
  Ints sums[kRows * 3];
#pragma GCC unroll 24
  for (std::size_t i = 0; i < kRows * 3; ++i) sums[i] = hn::Zero(tag);
  for (std::size_t k = 0; k < strip.inputs; k += 4, strip.weights += 4 * ByteLayer::kStrip) {
    Ints weights[3];
    for (std::size_t v = 0; v < 3; ++v)
      weights[v] = hn::Load(tag, reinterpret_cast<const std::int32_t*>(strip.weights) + v * kLanes);
#pragma GCC unroll 8
    for (std::size_t row = 0; row < kRows; ++row) {
      std::int32_t four = 0;
      std::memcpy(&four, inputs[row] + k, sizeof four);
      const Ints input = hn::Set(tag, four);
#pragma GCC unroll 3
      for (std::size_t v = 0; v < 3; ++v) sums[row * 3 + v] = add_dot(sums[row * 3 + v], input, weights[v]);
    }
  }
  const hn::Rebind<float, Tag> real;
#pragma GCC unroll 24
  for (std::size_t i = 0; i < kRows * 3; ++i) {
    const std::size_t column = i % 3 * kLanes;
    hn::StoreU(hn::MulAdd(hn::ConvertTo(real, sums[i]), hn::Load(real, strip.scales + column),
                          hn::Load(real, strip.offsets + column)),
               real, outputs[i / 3] + column);
  }
}

template <std::size_t kRows>
void apply_rows(Strip strip, std::size_t rows, View<const std::uint8_t> inputs, View<float> outputs) {
  for (; rows >= kRows; rows -= kRows, inputs = inputs.from(kRows), outputs = outputs.from(kRows))
    apply_tile<kRows>(strip, inputs, outputs);
  if constexpr (kRows > 1) apply_rows<kRows / 2>(strip, rows, inputs, outputs);
}

}  // namespace

void apply_strips(const Buffer<std::int8_t>& weights, const Buffer<float>& scales, const Buffer<float>& offsets,
                  std::size_t rows, View<const std::uint8_t> inputs, View<float> outputs) {
  const std::size_t input_count = weights.size() / scales.size();
  for (std::size_t column = 0; column < scales.size(); column += 3 * kLanes) {
    const std::size_t within = column % ByteLayer::kStrip;
    const Strip strip{&weights[(column - within) * input_count + 4 * within], &scales[column], &offsets[column],
                      input_count};
    apply_rows<kLanes == 16 ? 8 : 4>(strip, rows, inputs, outputs.from(0, column));
  }
}

}  // namespace wortkern::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wortkern {

HWY_EXPORT(apply_strips);

static std::size_t in_whole_strips(std::size_t outputs) {
  return (outputs + ByteLayer::kStrip - 1) / ByteLayer::kStrip * ByteLayer::kStrip;
}

ByteLayer::ByteLayer(std::size_t inputs, std::size_t outputs, View<const float> weights, const float* biases)
    : weights_(inputs * in_whole_strips(outputs), 0), scales_(in_whole_strips(outputs), 0), offsets_(scales_) {
  for (std::size_t output = 0; output < outputs; ++output) {
    float largest = 1e-9F;
    for (std::size_t k = 0; k < inputs; ++k) largest = std::max(largest, std::abs(weights[k][output]));
    const float step = largest / 63;
    const std::size_t within = output % kStrip;
    int sum = 0;
    for (std::size_t k = 0; k < inputs; ++k) {
      const auto weight = static_cast<std::int8_t>(std::lround(weights[k][output] / step));
      weights_[(output - within) * inputs + (k / 4 * kStrip + within) * 4 + k % 4] = weight;
      sum += weight;
    }
    scales_[output] = step / kByteUnit;
    offsets_[output] = biases[output] - scales_[output] * static_cast<float>(kByteZero * sum);
  }
}

ByteLayer::ByteLayer(std::size_t inputs, std::size_t outputs, BinaryReader& reader) {
  reader.read(weights_, scales_, offsets_);
  reader.require(width() == in_whole_strips(outputs) && offsets_.size() == width() &&
                 weights_.size() == inputs * width());
}

void ByteLayer::apply(std::size_t rows, View<const std::uint8_t> inputs, View<float> outputs) const {
  HWY_DYNAMIC_DISPATCH(apply_strips)(weights_, scales_, offsets_, rows, inputs, outputs);
}

}  // namespace wortkern
#endif
