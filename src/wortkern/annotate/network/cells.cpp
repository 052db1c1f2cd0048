#include "wortkern/annotate/network/cells.hpp"

#include <cmath>

#include "wortkern/annotate/network/byte_layer.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "wortkern/annotate/network/cells.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wortkern::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<float, 16>;
using Floats = hn::Vec<Tag>;
constexpr std::size_t kLanes = hn::MaxLanes(Tag());

HWY_INLINE Floats all(float value) { return hn::Set(Tag(), value); }
HWY_INLINE Floats load(const float* from) { return hn::LoadU(Tag(), from); }
HWY_INLINE void store(Floats values, float* to) { hn::StoreU(values, Tag(), to); }

/// Within 0.03 of tanh, and exactly 1 from 3 on.
HWY_INLINE Floats like_tanh(Floats x) {
  x = hn::Min(hn::Max(x, all(-3)), all(3));
  const Floats square = x * x;
  return x * hn::MulAdd(square, all(1.0F / 27), all(1)) / hn::MulAdd(square, all(1.0F / 3), all(1));
}

HWY_INLINE Floats like_sigmoid(Floats x) { return hn::MulAdd(like_tanh(x * all(0.5F)), all(0.5F), all(0.5F)); }

struct Cell {
  Floats input;
  Floats output;
  Floats candidate;
  Floats memory;
  Floats result;
};

HWY_INLINE Cell run_cell(const float* gates, std::size_t width, Floats earlier) {
  const Floats input = like_sigmoid(load(gates));
  const Floats output = like_sigmoid(load(gates + width));
  const Floats candidate = like_tanh(load(gates + 2 * width));
  const Floats memory = hn::MulAdd(input, candidate - earlier, earlier);
  // The memory is a mean of candidates, so it needs no squashing of its own.
  return {input, output, candidate, memory, output * memory};
}

}  // namespace

void run_cells(CellStep step) {
  for (std::size_t row = 0; row < step.rows; ++row) {
    for (std::size_t i = 0; i < step.width; i += kLanes) {
      float* gates = step.gates[row] + i;
      const Cell cell = run_cell(gates, step.width, load(step.earlier_memory[row] + i));
      store(cell.input, gates);
      store(cell.output, gates + step.width);
      store(cell.candidate, gates + 2 * step.width);
      store(cell.memory, step.memory[row] + i);
      store(cell.result, step.outputs[row] + i);
    }
  }
}

void run_cells_backward(CellStep step, View<float> memory_gradients) {
  for (std::size_t row = 0; row < step.rows; ++row) {
    for (std::size_t i = 0; i < step.width; i += kLanes) {
      float* gates = step.gates[row] + i;
      const Floats input = load(gates);
      const Floats output = load(gates + step.width);
      const Floats candidate = load(gates + 2 * step.width);
      const Floats to_result = load(step.outputs[row] + i);
      const Floats to_memory = hn::MulAdd(to_result, output, load(memory_gradients[row] + i));
      const Floats forget = all(1) - input;
      store(to_memory * (candidate - load(step.earlier_memory[row] + i)) * input * forget, gates);
      store(to_result * load(step.memory[row] + i) * output * (all(1) - output), gates + step.width);
      store(to_memory * input * (all(1) - candidate * candidate), gates + 2 * step.width);
      store(to_memory * forget, memory_gradients[row] + i);
    }
  }
}

void run_byte_cells(ByteCellStep step) {
  const hn::Rebind<std::int32_t, Tag> ints;
  const hn::Rebind<std::uint8_t, Tag> bytes;
  for (std::size_t row = 0; row < step.rows; ++row) {
    for (std::size_t i = 0; i < step.width; i += kLanes) {
      const Cell cell = run_cell(step.gates[row] + i, step.width, load(step.memory[row] + i));
      store(cell.memory, step.memory[row] + i);
      const auto units = hn::NearestInt(cell.result * all(kByteUnit));
      hn::StoreU(hn::DemoteTo(bytes, units + hn::Set(ints, kByteZero)), bytes, step.outputs[row] + i);
      const auto total = hn::PromoteTo(ints, hn::LoadU(bytes, step.totals[row] + i));
      hn::StoreU(hn::DemoteTo(bytes, total + units), bytes, step.totals[row] + i);
    }
  }
}

void squash(std::span<float> values) {
  for (std::size_t i = 0; i < values.size(); i += kLanes) store(like_tanh(load(&values[i])), &values[i]);
}

// The compiler vectorizes the plain loops below for each target.
void draw_dropout(std::span<float> factors, float rate, std::uint32_t seed) {
  const auto threshold = static_cast<std::uint32_t>(rate * 0x1p32F);
  const float kept = 1 / (1 - rate);
  for (std::size_t i = 0; i < factors.size(); ++i) {
    std::uint32_t bits = (seed + static_cast<std::uint32_t>(i)) * 0x9E3779B1U;
    bits = (bits ^ (bits >> 15U)) * 0x85EBCA77U;
    bits = (bits ^ (bits >> 13U)) * 0xC2B2AE3DU;
    factors[i] = bits < threshold ? 0 : kept;
  }
}

void multiply(std::span<float> values, const float* HWY_RESTRICT factors) {
  for (std::size_t i = 0; i < values.size(); ++i) values[i] *= factors[i];
}

void add_to(std::span<float> values, const float* HWY_RESTRICT more, float scale) {
  for (std::size_t i = 0; i < values.size(); ++i) values[i] += scale * more[i];
}

void run_adam(AdamStep step, std::span<float> weights, float* HWY_RESTRICT gradients, float* HWY_RESTRICT means,
              float* HWY_RESTRICT squares) {
  for (std::size_t i = 0; i < weights.size(); ++i) {
    // The small constants keep unused weights' moments from becoming denormal.
    const float gradient = gradients[i] * step.gradient_scale;
    gradients[i] = 0;
    means[i] = 0.9F * means[i] + 0.1F * gradient + 1e-20F;
    squares[i] = 0.98F * squares[i] + 0.02F * gradient * gradient + 1e-20F;
    weights[i] = step.kept * weights[i] - step.rate * means[i] / (std::sqrt(squares[i]) + 1e-7F);
  }
}

float squared_norm(std::span<const float> values) {
  Floats sum = all(0);
  for (std::size_t i = 0; i < values.size(); i += kLanes) sum = hn::MulAdd(load(&values[i]), load(&values[i]), sum);
  return hn::GetLane(hn::SumOfLanes(Tag(), sum));
}

}  // namespace wortkern::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wortkern {

HWY_EXPORT(run_cells);
HWY_EXPORT(run_cells_backward);
HWY_EXPORT(run_byte_cells);
HWY_EXPORT(squash);
HWY_EXPORT(draw_dropout);
HWY_EXPORT(multiply);
HWY_EXPORT(add_to);
HWY_EXPORT(run_adam);
HWY_EXPORT(squared_norm);

void run_cells(const CellStep& step) { HWY_DYNAMIC_DISPATCH(run_cells)(step); }
void run_cells_backward(const CellStep& step, View<float> memory_gradients) {
  HWY_DYNAMIC_DISPATCH(run_cells_backward)(step, memory_gradients);
}
void run_byte_cells(const ByteCellStep& step) { HWY_DYNAMIC_DISPATCH(run_byte_cells)(step); }
void squash(std::span<float> values) { HWY_DYNAMIC_DISPATCH(squash)(values); }
void draw_dropout(std::span<float> factors, float rate, std::uint32_t seed) {
  HWY_DYNAMIC_DISPATCH(draw_dropout)(factors, rate, seed);
}
void multiply(std::span<float> values, const float* factors) { HWY_DYNAMIC_DISPATCH(multiply)(values, factors); }
void add_to(std::span<float> values, const float* more, float scale) {
  HWY_DYNAMIC_DISPATCH(add_to)(values, more, scale);
}
void run_adam(const AdamStep& step, std::span<float> weights, float* gradients, float* means, float* squares) {
  HWY_DYNAMIC_DISPATCH(run_adam)(step, weights, gradients, means, squares);
}
float squared_norm(std::span<const float> values) { return HWY_DYNAMIC_DISPATCH(squared_norm)(values); }

}  // namespace wortkern
#endif
