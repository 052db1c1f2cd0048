// A classifier of texts keeps the file that a study and the viewer share. All other models have one of their own.
#include <algorithm>

#include "wortkern/base/model_file.hpp"
#include "wortkern/space/models/predictor.hpp"

namespace wortkern {
namespace {

constexpr ModelKind kKind{"kernel model", 1};

enum class Source : std::uint8_t { kTexts, kColumns, kMatrix };

void write_columns(const Predictor::Columns& columns, BinaryWriter& writer) {
  writer.write(columns.names, to_string(columns.kernel.kernel), columns.kernel.means, columns.kernel.factors);
  const Matrix<double>& points = columns.points;
  for (std::size_t i = 0; i < points.rows(); ++i) writer.write(std::vector(points[i], points[i] + points.columns()));
}

Predictor::Columns read_columns(BinaryReader& reader, std::size_t rows) {
  Predictor::Columns columns;
  std::string kernel;
  reader.read(columns.names, kernel, columns.kernel.means, columns.kernel.factors);
  const std::size_t count = columns.names.size();
  reader.require(columns.kernel.means.size() == count && columns.kernel.factors.size() == count);
  columns.kernel.kernel = parse_vector_kernel(kernel);
  std::vector<std::vector<double>> points(rows);
  for (std::vector<double>& point : points) {
    reader.read(point);
    reader.require(point.size() == count);
  }
  columns.points = Matrix<double>(rows, count);
  for (std::size_t i = 0; i < rows; ++i) std::ranges::copy(points[i], columns.points[i]);
  return columns;
}

Predictor::Expansion read_expansion(BinaryReader& reader, std::size_t classes) {
  Predictor::Expansion expansion{.machines = {Scores(0, classes), Scores(0, classes)}};
  auto& [weights, bias] = expansion.machines;
  reader.read(expansion.width, expansion.support, expansion.scale, weights.values, bias.values);
  reader.require(bias.values.size() == bias.machines &&
                 weights.values.size() == expansion.support.size() * bias.machines &&
                 std::ranges::all_of(expansion.support, [&](std::size_t i) { return i < expansion.width; }));
  return expansion;
}

}  // namespace

void Predictor::save(const std::filesystem::path& path) const {
  if (texts && outcome.goal == Goal::kClass) return texts->save(path);
  BinaryWriter writer;
  writer.write(outcome.goal, outcome.labels, outcome.calibration, outcome.mean, outcome.spread, outcome.numbers,
               usual_diagonal, texts ? Source::kTexts : (columns ? Source::kColumns : Source::kMatrix),
               static_cast<std::uint8_t>(uncertainty.has_value()));
  if (texts) {
    texts->save(writer);
  } else {
    writer.write(expansion.width, expansion.support, expansion.scale, expansion.machines.weights.values,
                 expansion.machines.bias.values);
  }
  if (columns) write_columns(*columns, writer);
  if (uncertainty) uncertainty->save(writer);
  write_model_file(path, kKind, writer);
}

Predictor Predictor::load(const std::filesystem::path& path) {
  if (!is_model_file(path, kKind.name)) return of(Classifier::load(path));
  const ModelFile file(path, kKind);
  BinaryReader reader = file.content();
  Predictor predictor;
  Outcome& outcome = predictor.outcome;
  Source source{};
  std::uint8_t has_uncertainty = 0;
  reader.read(outcome.goal, outcome.labels, outcome.calibration, outcome.mean, outcome.spread, outcome.numbers,
              predictor.usual_diagonal, source, has_uncertainty);
  reader.require(outcome.labels.size() >= 2 && outcome.spread > 0);
  std::size_t compared = 0;
  if (source == Source::kTexts) {
    const Classifier& classifier = predictor.texts.emplace(Classifier::load(reader));
    if (classifier.precedents) compared = classifier.precedents->labels.size();
    reader.require(classifier.labels == outcome.labels &&
                   (outcome.goal != Goal::kNumber || outcome.numbers.size() == compared));
  } else {
    predictor.expansion = read_expansion(reader, outcome.labels.size());
    compared = predictor.expansion.support.size();
  }
  if (source == Source::kColumns) predictor.columns = read_columns(reader, compared);
  if (has_uncertainty != 0)
    reader.require(predictor.uncertainty.emplace(Uncertainty::load(reader)).order.size() == compared && compared > 0);
  return predictor;
}

}  // namespace wortkern
