#include "wortkern/annotate/model.hpp"

#include <cstdint>
#include <map>
#include <mutex>

#include "wortkern/annotate/model_folder.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/base/model_file.hpp"

namespace wortkern {
namespace {

constexpr ModelKind kKind{"annotation model", 1};

}  // namespace

// Loading takes far longer than a sentence, so the last few files are kept for as long as they do not change.
AnnotationModel AnnotationModel::load(const std::filesystem::path& path) {
  constexpr std::size_t kMostKept = 4;
  using Key = std::tuple<std::filesystem::path, std::filesystem::file_time_type, std::uintmax_t>;
  static std::mutex mutex;
  static std::map<Key, AnnotationModel> kept;
  std::error_code ignored;
  const Key key{std::filesystem::absolute(path, ignored), std::filesystem::last_write_time(path, ignored),
                std::filesystem::file_size(path, ignored)};
  if (const std::lock_guard lock(mutex); kept.contains(key)) return kept.at(key);
  const ModelFile file(path, kKind);
  BinaryReader reader = file.content();
  AnnotationModel model = load(reader);
  const std::lock_guard lock(mutex);
  if (kept.size() == kMostKept) kept.clear();
  kept.emplace(key, model);
  return model;
}

AnnotationModel AnnotationModel::load(BinaryReader& reader) {
  std::string language;
  std::uint8_t has_network = 0;
  reader.read(language, has_network);
  return {language, Tokenizer(reader), has_network != 0 ? std::optional(Network(reader)) : std::nullopt,
          Lemmatizer(reader), PhraseParser(reader)};
}

void AnnotationModel::save(const std::filesystem::path& path) const {
  BinaryWriter writer;
  save(writer);
  write_model_file(path, kKind, writer);
}

void AnnotationModel::save(BinaryWriter& writer) const {
  writer.write(language, static_cast<std::uint8_t>(network.has_value()));
  tokenizer.save(writer);
  if (network) network->save(writer);
  lemmatizer.save(writer);
  phrases.save(writer);
}

bool AnnotationModel::is_built_in(const std::string& language) { return language == "de" || language == "en"; }

AnnotationModel AnnotationModel::built_in(const std::string& language) {
  if (!is_built_in(language)) return {language, Tokenizer::train({}, language)};
  const std::filesystem::path path = model_folder() / (language + ".model");
  if (std::error_code ignored; !std::filesystem::exists(path, ignored)) {
    throw InputError(
        path.string(), 0,
        "this built-in model is missing; install wortkern again, or name the folder of models in WORTKERN_MODELS");
  }
  return load(path);
}

}  // namespace wortkern
