// Each model is trained on a few words for its seed, and is used once it has loaded.

#include <chrono>
#include <cstring>

#include "fuzz/samples.hpp"
#include "fuzz/targets.hpp"
#include "wortkern/annotate/model.hpp"
#include "wortkern/annotate/network/training.hpp"
#include "wortkern/base/model_file.hpp"
#include "wortkern/chain/chain.hpp"
#include "wortkern/formats/read_corpus.hpp"
#include "wortkern/space/models/model_training.hpp"
#include "wortkern/taggers/outside_member.hpp"
#include "wortkern/taggers/tagger_model.hpp"
#include "wortkern/words/word_model.hpp"

namespace wortkern::fuzz {
namespace {

/// With the checksum that ends the header set right, so that a mutation reaches the content.
std::filesystem::path model_file(std::string_view input) {
  constexpr std::size_t kHeaderSize = 48;
  std::string bytes(input);
  if (bytes.size() >= kHeaderSize) {
    const std::uint64_t sum = checksum(input.substr(kHeaderSize));
    std::memcpy(&bytes[kHeaderSize - sizeof sum], &sum, sizeof sum);
  }
  return scratch_file("input.model", bytes);
}

template <class Model>
std::string saved(const Model& model) {
  model.save(scratch_path("written"));
  return bytes_in(scratch_path("written"));
}

void annotate(const AnnotationModel& model) {
  Corpus corpus = sample_treebank();
  Chain(model).run(corpus);
  corpus.drop_annotation();
  corpus.documents.push_back({.text = "Die Hunde, z. B. im 2. Haus, gehen. Geht's?"});
  Chain(model).run(corpus);
}

const AnnotationModel& sample_annotator() {
  static const AnnotationModel model = [] {
    const std::span treebanks(&sample_treebank(), 1);
    return AnnotationModel{"de", Tokenizer::train(treebanks, "de"),
                           train_network(treebanks, {.epochs = 1, .layers = 1, .cells = 16}),
                           Lemmatizer::train(treebanks, {}, "de"), PhraseParser::train(treebanks, {})};
  }();
  return model;
}

/// The network's weights would take nearly all mutations of a whole annotation model, so each part is a target.
template <class Part, class Member>
Target annotator_part(const std::string& name, Member AnnotationModel::*member) {
  const auto seeds = [member] {
    BinaryWriter writer;
    std::optional<Part>(sample_annotator().*member)->save(writer);
    return Seeds{writer.bytes()};
  };
  const auto run = [member](std::string_view input) {
    BinaryReader reader(input, "input");
    AnnotationModel model = sample_annotator();
    model.*member = Part(reader);
    annotate(model);
  };
  return {name, seeds, run, true};
}

Seeds plain_annotator() {
  AnnotationModel model = sample_annotator();
  model.network.reset();
  model.phrases = PhraseParser::tiger_rules();
  return {saved(model)};
}

void use_annotator(std::string_view input) {
  const std::filesystem::path path = model_file(input);
  // Loading keeps models by the time and size of their file, and the clock of files is too coarse for us.
  static std::filesystem::file_time_type time = std::filesystem::last_write_time(path);
  std::filesystem::last_write_time(path, time += std::chrono::seconds(1));
  annotate(AnnotationModel::load(path));
}

/// Goes on from the checkpoint, if it is there.
void train_two_epochs(const std::filesystem::path& checkpoint, const std::function<void(const std::string&)>& on_news) {
  train_network({&sample_treebank(), 1},
                {.epochs = 2, .layers = 1, .cells = 16, .checkpoint = checkpoint, .on_news = on_news});
}

Seeds checkpoints() {
  Seeds seeds;
  const std::filesystem::path path = scratch_path("checkpoint");
  std::filesystem::remove(path);
  train_two_epochs(path, [&](const std::string& /*news*/) { seeds.push_back(bytes_in(path)); });
  return seeds;
}

void use_checkpoint(std::string_view input) { train_two_epochs(model_file(input), {}); }

Seeds taggers(const std::vector<TagMethod>& methods) {
  Seeds seeds;
  for (const TagMethod method : methods) {
    const TaggerOptions options{.method = method, .members = {TagMethod::kHmm, TagMethod::kBrill}};
    OutsideMembers outside;
    if (method == TagMethod::kStack) {
      outside = {open_outside_member("column:xpos", ""),
                 open_outside_member("lexicon:" + scratch_file("lexicon", "Hund\tN\nDer\tD\tP\n").string(), ""),
                 open_outside_member(scratch_file("member.model", seeds.front()), "")};
    }
    const auto is_wanted = [](std::size_t /*sentence*/) { return true; };
    seeds.push_back(saved(TaggerModel(sample_treebank(), &Token::xpos, options, outside, is_wanted)));
  }
  return seeds;
}

void use_tagger(std::string_view input) {
  static const Corpus text =
      read_corpus(scratch_file("text.vrt", "Der\tX\nHund\tX\nsieht\tX\nAnna\tX\n3-mal\tX\n.\tX\n"));
  const TaggerModel model = TaggerModel::load(model_file(input));
  Corpus corpus = text;
  model.write_tags(model.tag(corpus.annotation), corpus.annotation);
  model.rules();
}

Target tagger(const std::string& name, const std::vector<TagMethod>& methods) {
  return {name, [methods] { return taggers(methods); }, use_tagger, true};
}

Seeds word_models() {
  const auto model = [](const WordRecipe& recipe, const std::vector<WordEntry>& entries) {
    return saved(WordModel(recipe, entries, 1));
  };
  const std::vector<WordEntry> numbers{{"Haus", "1"}, {"Maus", "2"}, {"Rad", "1"}, {"Tat", "2"}};
  return {model({.value_difference = true}, numbers),
          model({.uses_svm = true}, numbers),
          model({.task = WordTask::kNumber}, numbers),
          model({.task = WordTask::kNumber, .uses_svm = true}, numbers),
          model({.task = WordTask::kLemma}, {{"geht", "gehen", "V"}, {"Hunde", "Hund", "N"}}),
          model({.task = WordTask::kSplit, .known_words = {"rad"}}, {{"Hausrat", "Haus+rat"}, {"Rat", "Rat"}})};
}

void use_word_model(std::string_view input) {
  const std::vector<WordEntry> words{{"Haus"}, {"Radhaus"}, {"steht"}, {"ä"}};
  WordModel::load(model_file(input)).answer(words);
}

struct Request {
  KernelNames names;
  std::string task;
  std::string method;
  std::vector<std::string> columns;
};

std::string predictor(const Request& request) {
  ModelOptions options{.source = {.columns = request.columns}};
  options.training.learning.annotate = false;
  const Layer layer = request.names.layer.empty() ? Layer::kChars : parse_layer(request.names.layer);
  if (request.columns.empty()) options.training.layers = {{layer}};
  choose_task(request.task, request.method, options);
  choose_model_kernel(request.names, options);
  const Corpus corpus = layer > Layer::kStems ? sample_treebank() : read_corpus(scratch_file("a.csv", sample_table()));
  return saved(train_model(corpus, options).predictor);
}

void use_predictor(std::string_view input) {
  static const std::string table = scratch_file("new.csv", "text,label,x,y\naa cb d,1,2,1\n");
  static const std::string treebank = scratch_file("new.conllu", sample_conllu());
  static const std::string matrix = scratch_file("new.tsv", "1\t0\t0\t0\t0\t0\t0\t0.5\n");
  Predictor model = Predictor::load(model_file(input));
  PredictOptions options{.probabilities = model.outcome.goal == Goal::kClass};
  options.on_note = [](const std::string& /*note*/) {};
  if (model.texts) options.explain.emplace();
  const bool needs_annotation = model.texts && !model.texts->learned_from_plain_text;
  predict_file(model, {model.takes_matrix() ? matrix : (needs_annotation ? treebank : table)}, scratch_path("written"),
               options);
}

Target predictors(const std::string& name, const std::vector<Request>& requests) {
  const auto seeds = [requests] {
    Seeds all;
    for (const Request& request : requests) all.push_back(predictor(request));
    return all;
  };
  return {name, seeds, use_predictor, true};
}

}  // namespace

std::vector<Target> model_targets() {
  using enum TagMethod;
  return {
      annotator_part<Tokenizer>("tokenizer", &AnnotationModel::tokenizer),
      annotator_part<Network>("network", &AnnotationModel::network),
      annotator_part<Lemmatizer>("lemmatizer", &AnnotationModel::lemmatizer),
      annotator_part<PhraseParser>("phrases", &AnnotationModel::phrases),
      {"annotator", plain_annotator, use_annotator, true},
      {"checkpoint", checkpoints, use_checkpoint, true},
      tagger("tagger", {kHmm, kBrill, kMaxent, kMemory}),
      tagger("ensemble", {kVote, kWeightedVote, kStack, kArbiter}),
      {"word-model", word_models, use_word_model, true},
      predictors("classifier", {{}, {{"tokens", "bounded:2", "log", true}}, {{"chars", "exponential:1.5"}}}),
      predictors(
          "kernel-classifier",
          {{{"chars", "subsequence:2,0.5"}}, {{"tree", "partial-tree:0.4,0.4"}}, {{"phrases", "subset-tree:0.4"}}}),
      predictors("kernel-model", {{{"tokens"}, "novelty"},
                                  {{"tokens"}, "regression", "gp"},
                                  {{"", "gaussian:0.5"}, "", "", {"x", "y"}},
                                  {{}, "regression", "gp", {"x", "y"}}}),
  };
}

}  // namespace wortkern::fuzz
