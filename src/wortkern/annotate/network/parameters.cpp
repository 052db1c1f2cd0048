#include "wortkern/annotate/network/parameters.hpp"

#include <cmath>

#include "wortkern/annotate/network/heads.hpp"
#include "wortkern/base/random.hpp"
#include "wortkern/base/threads.hpp"

namespace wortkern {

Parameters::Parameters(const NetworkDesign& design, std::uint64_t seed) {
  Random random(seed);
  const auto append_random = [&](Buffer<float>& values, std::size_t count, double reach) {
    while (count-- > 0) values.push_back(static_cast<float>(reach * (2 * random.fraction() - 1)));
  };
  const auto add_dense = [&](std::size_t inputs, std::size_t outputs, double gain) {
    const Dense dense{weights.size(), inputs, outputs};
    append_random(weights, inputs * outputs, gain * std::sqrt(3.0 / static_cast<double>(inputs)));
    weights.resize(weights.size() + outputs, 0);
    return dense;
  };
  const std::size_t gates = std::size_t{3} * design.cells;
  for (std::size_t layer = 0; layer < design.layers; ++layer) {
    layers.push_back({add_dense(design.inputs_of(layer), 2 * gates, 1),
                      {add_dense(design.cells, gates, 0.7), add_dense(design.cells, gates, 0.7)}});
  }
  output = add_dense(design.width(), design.layout().width + padded_width(design.entities.size()), 0.7);
  heads_start = weights.size();
  append_random(weights, HeadWeights(design).size, 0.15);
  append_random(vectors, design.vocabulary.size() * kWordWidth, 0.05);
  transposed.resize(heads_start);
  transpose_weights();
}

void Parameters::transpose_weights() {
  std::vector<Dense> all{output};
  for (const Layer& layer : layers) all.insert(all.end(), {layer.input, layer.recurrent[0], layer.recurrent[1]});
  parallel_for(all.size(), [&](std::size_t i) {
    transpose(all[i].inputs, all[i].outputs, all[i].in(weights), {transposed.data() + all[i].start, all[i].inputs});
  });
}

}  // namespace wortkern
