#include "wortkern/annotate/model.hpp"

#include <cstdint>
#include <cstdlib>

#include "wortkern/base/error.hpp"
#include "wortkern/base/model_file.hpp"

namespace wortkern {
namespace {

constexpr ModelKind kKind{"annotation model", 1};

std::filesystem::path model_folder() {
  if (const char* named = std::getenv("WORTKERN_MODELS")) return named;
  std::error_code ignored;
  const std::filesystem::path programs = std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
  const std::filesystem::path in_build = programs / "share/wortkern/models";
  return std::filesystem::exists(in_build, ignored) ? in_build : programs.parent_path() / "share/wortkern/models";
}

}  // namespace

AnnotationModel AnnotationModel::load(const std::filesystem::path& path) {
  const ModelFile file(path, kKind);
  BinaryReader reader = file.content();
  return load(reader);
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
