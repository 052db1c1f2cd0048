#include "wortkern/annotate/network/encoder.hpp"

#include <algorithm>
#include <cmath>

#include "wortkern/annotate/network/cells.hpp"
#include "wortkern/annotate/network/word_features.hpp"

namespace wortkern {

EncoderWeights::EncoderWeights(const NetworkDesign& design, const Parameters& parameters) {
  for (std::size_t row = 0; row < design.vocabulary.size(); ++row) {
    const std::span vector(&parameters.vectors[row * kWordWidth], kWordWidth);
    float largest = 1e-9F;
    for (const float value : vector) largest = std::max(largest, std::abs(value));
    vector_scales.push_back(largest / 127);
    for (const float value : vector)
      vectors.push_back(static_cast<std::int8_t>(std::lround(value / vector_scales.back())));
  }
  const std::size_t gates = std::size_t{3} * design.cells;
  for (const Parameters::Layer& layer : parameters.layers) {
    for (std::size_t direction = 0; direction < 2; ++direction) {
      const View<const float> input = layer.input.in(parameters.weights).from(0, direction * gates);
      const View<const float> own = layer.recurrent[direction].in(parameters.weights);
      std::vector<float> stacked;
      for (std::size_t k = 0; k < layer.input.inputs; ++k) stacked.insert(stacked.end(), input[k], input[k] + gates);
      stacked.insert(stacked.end(), own[0], own[design.cells]);
      recurrent.emplace_back(layer.input.inputs + design.cells, gates, View{stacked.data(), gates},
                             input[layer.input.inputs]);
    }
  }
  // All text is now to follow the convention for entities, so its correction becomes part of the scores.
  const HeadLayout layout = design.layout();
  Buffer<float> weights = parameters.weights;
  const View<float> dense = parameters.output.in(weights);
  for (std::size_t k = 0; k <= design.width(); ++k)
    add_to({dense[k] + layout.entities, design.entities.size()}, dense[k] + layout.width);
  output = ByteLayer(design.width(), layout.width, dense, dense[design.width()]);
}

EncoderWeights::EncoderWeights(const NetworkDesign& design, BinaryReader& reader) {
  reader.read(vectors, vector_scales);
  reader.require(vector_scales.size() == design.vocabulary.size() &&
                 vectors.size() == vector_scales.size() * kWordWidth);
  for (std::size_t i = 0; i < std::size_t{2} * design.layers; ++i) {
    recurrent.emplace_back(design.inputs_of(i / 2) + design.cells, std::size_t{3} * design.cells, reader);
  }
  output = ByteLayer(design.width(), design.layout().width, reader);
}

void EncoderWeights::save(BinaryWriter& writer) const {
  writer.write(vectors, vector_scales);
  for (const ByteLayer& layer : recurrent) layer.save(writer);
  output.save(writer);
}

const Encoder::WordVector& Encoder::vector_of(std::string_view form) {
  constexpr std::size_t kMostForms = 200'000;
  if (form_vectors_.size() > kMostForms) {
    forms_ = SymbolTable();
    form_vectors_.resize(1);
  }
  const Symbol symbol = forms_.intern(form.substr(0, 200));
  if (symbol < form_vectors_.size()) return form_vectors_[symbol];
  std::array<float, kWordWidth> sum{};
  for (const std::uint32_t feature : word_features(forms_[symbol])) {
    const std::int32_t row = design_.row_of(feature);
    if (row < 0) continue;
    const std::int8_t* vector = &weights_.vectors[row * kWordWidth];
    const float scale = weights_.vector_scales[row];
    for (std::size_t k = 0; k < kWordWidth; ++k) sum[k] += scale * static_cast<float>(vector[k]);
  }
  squash(sum);
  WordVector& bytes = form_vectors_.emplace_back();
  for (std::size_t k = 0; k < kWordWidth; ++k)
    bytes[k] = static_cast<std::uint8_t>(sum[k] * kByteUnit + (kByteZero + 0.5F));
  return bytes;
}

void Encoder::encode(const PackedBatch& batch, const Annotation& annotation) {
  above_.resize(batch.rows() * kWordWidth);
  batch.for_each_token([&](std::size_t token, std::size_t row) {
    std::ranges::copy(vector_of(annotation.symbols[annotation.tokens[token].form]), &above_[row * kWordWidth]);
  });
  for (std::size_t layer = 0; layer < design_.layers; ++layer) run_layer(layer, batch);
}

void Encoder::run_layer(std::size_t layer, const PackedBatch& batch) {
  const std::size_t cells = design_.cells;
  const std::size_t word_width = design_.inputs_of(layer);
  const std::size_t sentences = batch.sentences().size();
  below_.resize(above_.size());
  std::copy_n(above_.data(), above_.size(), below_.data());
  if (layer == 0) {
    above_.resize(batch.rows() * design_.width());
    std::fill_n(above_.data(), above_.size(), kByteZero);
  }
  for (std::size_t direction = 0; direction < 2; ++direction) {
    const ByteLayer& weights = weights_.recurrent[2 * layer + direction];
    inputs_.assign(sentences * (word_width + cells), kByteZero);
    memory_.assign(sentences * cells, 0);
    sums_.resize(sentences * weights.width());
    const View<std::uint8_t> inputs{inputs_.data(), word_width + cells};
    const View<float> gates{sums_.data(), weights.width()};
    for (std::size_t step = 0; step < batch.steps(); ++step) {
      const std::size_t first = batch.first_row(batch.word_at(direction, step));
      const std::size_t rows = batch.row_count(batch.word_at(direction, step));
      for (std::size_t i = 0; i < rows; ++i) std::copy_n(&below_[(first + i) * word_width], word_width, inputs[i]);
      weights.apply(rows, inputs, gates);
      run_byte_cells({rows,
                      cells,
                      gates,
                      {memory_.data(), cells},
                      inputs.from(0, word_width),
                      View{above_.data(), design_.width()}.from(first, direction * cells)});
    }
  }
}

View<const float> Encoder::words_of(const PackedBatch& batch, std::size_t sentence) {
  const std::size_t size = batch.sentences()[sentence].size();
  const std::size_t width = design_.width();
  inputs_.resize(size * width);
  for (std::size_t word = 0; word < size; ++word)
    std::copy_n(&above_[(batch.first_row(word) + sentence) * width], width, &inputs_[word * width]);
  sums_.resize(size * weights_.output.width());
  const View<float> words{sums_.data(), weights_.output.width()};
  weights_.output.apply(size, {inputs_.data(), width}, words);
  return words;
}

}  // namespace wortkern
