#include "wortkern/annotate/network/backpropagation.hpp"

#include <algorithm>

#include "wortkern/annotate/network/head_losses.hpp"

namespace wortkern {

Backpropagation::Backpropagation(const NetworkDesign& design, const Examples& examples, const Parameters& parameters)
    : gradients(parameters.weights.size(), 0),
      design_(design),
      examples_(examples),
      parameters_(parameters),
      traces_(design.layers) {}

double Backpropagation::run(std::span<const Span> pieces, float dropout, std::uint64_t seed) {
  dropout_ = dropout;
  random_ = Random(seed);
  const PackedBatch batch(pieces);
  embed(batch);
  for (std::size_t layer = 0; layer < design_.layers; ++layer) layer_forward(layer, batch);
  const double loss = heads(batch);
  for (std::size_t layer = design_.layers; layer-- > 0;) layer_backward(layer, batch);
  for (std::size_t i = 0; i < flow_.size(); ++i) flow_[i] *= 1 - words_[i] * words_[i];
  return loss;
}

void Backpropagation::embed(const PackedBatch& batch) {
  feature_uses.clear();
  batch.for_each_token([&](std::size_t token, std::size_t row) {
    // Rare words are often hidden, so that the network learns to do without them.
    const Examples::Type& type = examples_.types[examples_.words[token].type];
    const bool hidden = dropout_ > 0 && random_.fraction() < dropout_ / 2 + 0.8 / (1 + type.count);
    for (std::size_t i = hidden ? type.whole_word_rows : 0; i < type.rows.size(); ++i) {
      if (i >= type.whole_word_rows && random_.fraction() < dropout_ / 2) continue;
      feature_uses.push_back({type.rows[i], static_cast<std::uint32_t>(row)});
    }
  });
  words_.assign(batch.rows() * kWordWidth, 0);
  for (const FeatureUse use : feature_uses)
    add_to({&words_[use.row * kWordWidth], kWordWidth}, &parameters_.vectors[use.feature * kWordWidth]);
  squash(words_);
  flow_ = words_;
}

void Backpropagation::dense_forward(const Dense& dense, Input& input, Buffer<float>& sums) {
  const std::size_t rows = input.values.size() / dense.inputs;
  input.factors.resize(input.values.size());
  draw_dropout(input.factors, dropout_, static_cast<std::uint32_t>(random_.next()));
  multiply(input.values, input.factors.data());
  const View<const float> weights = dense.in(parameters_.weights);
  sums.resize(rows * dense.outputs);
  for (std::size_t row = 0; row < rows; ++row)
    std::copy_n(weights[dense.inputs], dense.outputs, &sums[row * dense.outputs]);
  add_product({rows, dense.inputs, dense.outputs}, {input.values.data(), dense.inputs}, weights,
              {sums.data(), dense.outputs});
}

void Backpropagation::dense_backward(const Dense& dense, Input& input, const Buffer<float>& sum_gradients) {
  const std::size_t rows = input.values.size() / dense.inputs;
  const View<const float> sums{sum_gradients.data(), dense.outputs};
  const View<float> values{input.values.data(), dense.inputs};
  add_transposed_product({dense.inputs, rows, dense.outputs}, values, sums, dense.in(gradients));
  for (std::size_t row = 0; row < rows; ++row) add_to({dense.in(gradients)[dense.inputs], dense.outputs}, sums[row]);
  std::ranges::fill(input.values, 0.0F);
  add_product({rows, dense.outputs, dense.inputs}, sums, parameters_.transposed_of(dense), values);
  multiply(input.values, input.factors.data());
}

CellStep Backpropagation::cell_step(LayerTrace& trace, const PackedBatch& batch, std::size_t direction,
                                    std::size_t word) const {
  const std::size_t at = batch.first_row(word) * design_.width() + direction * design_.cells;
  return {batch.row_count(word),
          design_.cells,
          {&trace.gates[3 * at], 3 * design_.width()},
          {&trace.earlier_memory[at], design_.width()},
          {&trace.memory[at], design_.width()},
          {&trace.outputs[at], design_.width()}};
}

void Backpropagation::layer_forward(std::size_t layer, const PackedBatch& batch) {
  LayerTrace& trace = traces_[layer];
  const std::size_t cells = design_.cells;
  trace.input.values = flow_;
  dense_forward(parameters_.layers[layer].input, trace.input, trace.gates);
  trace.outputs.resize(batch.rows() * design_.width());
  trace.memory.resize(trace.outputs.size());
  trace.earlier_outputs.assign(trace.outputs.size(), 0);
  trace.earlier_memory.assign(trace.outputs.size(), 0);
  for (std::size_t direction = 0; direction < 2; ++direction) {
    CellStep before{};
    for (std::size_t i = 0; i < batch.steps(); ++i) {
      const CellStep step = cell_step(trace, batch, direction, batch.word_at(direction, i));
      const std::size_t continued = std::min(before.rows, step.rows);
      for (std::size_t row = 0; row < continued; ++row) {
        const auto at = static_cast<std::size_t>(step.outputs[row] - trace.outputs.data());
        std::copy_n(before.outputs[row], cells, &trace.earlier_outputs[at]);
        std::copy_n(before.memory[row], cells, &trace.earlier_memory[at]);
      }
      add_product({continued, cells, 3 * cells}, before.outputs,
                  parameters_.layers[layer].recurrent[direction].in(parameters_.weights), step.gates);
      run_cells(step);
      before = step;
    }
  }
  if (layer == 0) flow_.assign(trace.outputs.size(), 0);
  add_to(flow_, trace.outputs.data());
}

void Backpropagation::layer_backward(std::size_t layer, const PackedBatch& batch) {
  LayerTrace& trace = traces_[layer];
  const std::size_t cells = design_.cells;
  trace.outputs = flow_;
  for (std::size_t direction = 0; direction < 2; ++direction) {
    const Dense& recurrent = parameters_.layers[layer].recurrent[direction];
    Buffer<float> memory_gradients(batch.sentences().size() * cells, 0);
    CellStep after{};
    for (std::size_t i = batch.steps(); i-- > 0;) {
      const CellStep step = cell_step(trace, batch, direction, batch.word_at(direction, i));
      add_product({std::min(after.rows, step.rows), 3 * cells, cells}, after.gates,
                  parameters_.transposed_of(recurrent), step.outputs);
      run_cells_backward(step, {memory_gradients.data(), cells});
      after = step;
    }
    add_transposed_product({cells, batch.rows(), 3 * cells},
                           {&trace.earlier_outputs[direction * cells], design_.width()},
                           {&trace.gates[direction * 3 * cells], 3 * design_.width()}, recurrent.in(gradients));
  }
  dense_backward(parameters_.layers[layer].input, trace.input, trace.gates);
  if (layer == 0) flow_.assign(words_.size(), 0);
  add_to(flow_, trace.input.values.data());
}

double Backpropagation::heads(const PackedBatch& batch) {
  const std::size_t width = design_.width();
  top_.values.resize(flow_.size());
  std::size_t at = 0;
  batch.for_each_token([&](std::size_t /*token*/, std::size_t row) {
    std::copy_n(&flow_[row * width], width, &top_.values[at++ * width]);
  });
  dense_forward(parameters_.output, top_, head_inputs_);

  head_gradients_.assign(head_inputs_.size(), 0);
  HeadLosses losses(design_, examples_, &parameters_.weights[parameters_.heads_start],
                    &gradients[parameters_.heads_start]);
  const std::size_t stride = parameters_.output.outputs;
  double loss = 0;
  at = 0;
  for (const Span piece : batch.sentences()) {
    loss += losses.learn({&examples_.words[piece.begin], piece.size()}, {&head_inputs_[at], stride},
                         {&head_gradients_[at], stride});
    at += piece.size() * stride;
  }

  dense_backward(parameters_.output, top_, head_gradients_);
  at = 0;
  batch.for_each_token([&](std::size_t /*token*/, std::size_t row) {
    std::copy_n(&top_.values[at++ * width], width, &flow_[row * width]);
  });
  return loss;
}

}  // namespace wortkern
