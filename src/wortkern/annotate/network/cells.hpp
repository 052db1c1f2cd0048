#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "wortkern/annotate/network/vector_math.hpp"

// What the network does value by value. Its recurrent cell is an LSTM whose forget gate is one minus its input gate
// (Greff et al. 2017). A row of gates holds the input gates, the output gates and the candidates, `width` of each.
namespace wortkern {

struct CellStep {
  std::size_t rows;
  std::size_t width;
  View<float> gates;  ///< come as sums, and are left activated
  View<const float> earlier_memory;
  View<float> memory;
  View<float> outputs;
};

void run_cells(const CellStep& step);

/// After `run_cells`, replaces the gates by the gradients of their sums. `step.outputs` holds the outputs' gradients.
/// `memory_gradients` comes from the next step and goes to the one before.
void run_cells_backward(const CellStep& step, View<float> memory_gradients);

struct ByteCellStep {
  std::size_t rows;
  std::size_t width;
  View<const float> gates;
  View<float> memory;
  View<std::uint8_t> outputs;
  View<std::uint8_t> totals;  ///< the outputs are added to these
};

void run_byte_cells(const ByteCellStep& step);

/// Through a rational likeness of tanh.
void squash(std::span<float> values);

/// Sets each factor to 0 with the probability `rate`, and the others so that the mean is 1.
void draw_dropout(std::span<float> factors, float rate, std::uint32_t seed);

/// values *= factors
void multiply(std::span<float> values, const float* factors);
/// values += scale * more
void add_to(std::span<float> values, const float* more, float scale = 1);

struct AdamStep {
  float gradient_scale;
  float rate;
  float kept;  ///< 1 minus the weight decay
};

/// Also clears the gradients.
void run_adam(const AdamStep& step, std::span<float> weights, float* gradients, float* means, float* squares);

float squared_norm(std::span<const float> values);

}  // namespace wortkern
