#include "wortkern/classify/classifier.hpp"

#include <algorithm>
#include <set>

#include "wortkern/annotate/senses/sense_choice.hpp"
#include "wortkern/base/model_file.hpp"
#include "wortkern/classify/stored_terms.hpp"
#include "wortkern/kernels/layer_annotation.hpp"
#include "wortkern/kernels/layer_labels.hpp"

namespace wortkern {
namespace {

constexpr ModelKind kKind{"classifier", 1};

enum class Annotator : std::uint8_t { kNone, kBuiltIn, kStored };

void write_flags(BinaryWriter& writer, std::initializer_list<bool> flags) {
  for (const bool flag : flags) writer.write(static_cast<std::uint8_t>(flag));
}

void read_flags(BinaryReader& reader, std::initializer_list<bool*> flags) {
  for (bool* flag : flags) {
    std::uint8_t byte = 0;
    reader.read(byte);
    *flag = byte != 0;
  }
}

Precedents read_precedents(BinaryReader& reader, const Classifier& classifier) {
  Precedents precedents;
  reader.read(precedents.bytes, precedents.starts, precedents.labels);
  const std::size_t count = classifier.scorer->training_texts();
  reader.require(count > 0 && precedents.labels.size() == count && precedents.starts.size() == 2 * count + 1 &&
                 std::ranges::is_sorted(precedents.starts) && precedents.starts.back() == precedents.bytes.size() &&
                 std::ranges::max(precedents.labels) < classifier.labels.size());
  for (const auto& [layer, encoder] : classifier.encoders) {
    if (layer == Layer::kChars) continue;
    precedents.encoded.layers[layer] = std::make_shared<EncodedLayer>(read_encoded(reader));
    reader.require(precedents.encoded[layer].sequences.size() == count);
  }
  return precedents;
}

}  // namespace

void Classifier::save(const std::filesystem::path& path) const {
  BinaryWriter writer;
  save(writer);
  write_model_file(path, kKind, writer);
}

void Classifier::save(BinaryWriter& writer) const {
  const bool has_features = scorer->has_features();
  writer.write(labels, scorer->bias.values, calibration, matching.remove, matching.language);
  write_flags(writer, {matching.spell_out, matching.fold_case, matching.no_punctuation, learned_from_plain_text,
                       has_features, precedents.has_value()});
  writer.write(!annotator ? Annotator::kNone : (matching.model.empty() ? Annotator::kBuiltIn : Annotator::kStored));
  if (annotator && !matching.model.empty()) annotator->save(writer);
  scorer->save(writer);
  for (const Layer layer : scorer->layers()) encoders.at(layer).save(writer);
  if (word_net) word_net->save(writer);
  if (precedents) {
    writer.write(precedents->bytes, precedents->starts, precedents->labels);
    for (const auto& [layer, encoded] : precedents->encoded.layers) {
      if (layer != Layer::kChars) write_encoded(*encoded, writer);
    }
  }
}

Classifier Classifier::load(const std::filesystem::path& path) {
  const ModelFile file(path, kKind);
  BinaryReader reader = file.content();
  return load(reader);
}

Classifier Classifier::load(BinaryReader& reader) {
  Classifier classifier;
  Matching& matching = classifier.matching;
  reader.read(classifier.labels);
  reader.require(classifier.labels.size() >= 2);
  Scores bias(1, classifier.labels.size());
  reader.read(bias.values, classifier.calibration, matching.remove, matching.language);
  reader.require(bias.values.size() == bias.machines);
  bool has_features = false;
  bool has_precedents = false;
  read_flags(reader, {&matching.spell_out, &matching.fold_case, &matching.no_punctuation,
                      &classifier.learned_from_plain_text, &has_features, &has_precedents});
  Annotator annotator{};
  reader.read(annotator);
  if (annotator == Annotator::kBuiltIn) classifier.annotator = AnnotationModel::built_in(matching.language);
  if (annotator == Annotator::kStored) {
    classifier.annotator = AnnotationModel::load(reader);
    matching.model = "the stored model";
  }
  classifier.scorer = (has_features ? load_feature_scorer : load_kernel_scorer)(reader, bias);
  for (const Layer layer : classifier.scorer->layers()) {
    classifier.encoders.try_emplace(layer, layer, matching).first->second.load(reader);
  }
  if (classifier.annotator && std::ranges::any_of(classifier.scorer->layers(), is_sense_layer))
    classifier.word_net = WordNet::load(reader);
  if (has_precedents) classifier.precedents = read_precedents(reader, classifier);
  return classifier;
}

EncodedTexts Classifier::encode(Corpus& corpus) {
  if (learned_from_plain_text) corpus.drop_annotation();
  std::set<Step> steps;
  for (const auto& [layer, encoder] : encoders) {
    if (!corpus.annotation.tokens.empty() && documents_without(layer, corpus).empty()) continue;
    for (const Step step : steps_for(layer)) steps.insert(step);
  }
  if (!steps.empty() && annotator && annotator->network) {
    Chain(*annotator, {steps.begin(), steps.end()}, Fill::kGaps).run(corpus);
    if (!learned_from_plain_text) {
      corpus.notes.emplace_back(
          "The classifier learned from texts that brought their own annotation, and these were annotated "
          "automatically. "
          "Check that the two use the same tags.");
    }
  }
  if (word_net && !has_layer(Layer::kSenses, corpus)) add_senses(*word_net, corpus.annotation);
  EncodedTexts texts;
  for (auto& [layer, encoder] : encoders) {
    if (!annotator || !annotator->network) require_layer(layer, corpus);
    texts.add(layer, encoder, corpus);
  }
  return texts;
}

void Classifier::compare(const EncodedTexts& texts, const Scorer::OnSimilarities& use) {
  if (encoders.contains(Layer::kChars) && !precedents->encoded.layers.contains(Layer::kChars)) {
    Corpus training;
    for (std::size_t i = 0; i < precedents->labels.size(); ++i) {
      training.documents.push_back({.text = std::string(precedents->text(i))});
    }
    precedents->encoded.add(Layer::kChars, encoders.at(Layer::kChars), training);
  }
  scorer->compare(texts, precedents->encoded, use);
}

}  // namespace wortkern
