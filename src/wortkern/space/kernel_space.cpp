#include "wortkern/space/kernel_space.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/memory_need.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/classify/features/feature_map.hpp"
#include "wortkern/corpus/language.hpp"
#include "wortkern/formats/matrix_reader.hpp"
#include "wortkern/formats/number_columns.hpp"
#include "wortkern/kernels/layer_annotation.hpp"
#include "wortkern/kernels/layer_kernels.hpp"
#include "wortkern/kernels/layer_labels.hpp"
#include "wortkern/learn/feature_products.hpp"
#include "wortkern/learn/gram_check.hpp"
#include "wortkern/learn/matrix_product.hpp"

namespace wortkern {
namespace {

std::size_t matrix_bytes(const Corpus& corpus, const Corpus* fresh) {
  const std::size_t count = corpus.documents.size();
  return sizeof(float) * count * (count + (fresh != nullptr ? fresh->documents.size() : 0));
}

void require_kernel_memory(const Corpus& corpus, std::size_t bytes, const SpaceOptions& options) {
  const bool needs_matrix = options.reads_texts() && !is_substring_kernel(options.kernel.kind);
  require_memory(corpus.source, "this kernel for " + counted(corpus.documents.size(), "text"), bytes, options.memory,
                 fmt::format("take a part with --sample N or --where{}",
                             needs_matrix ? ", use a substring kernel such as bounded:4, which needs no matrix" : ""));
}

/// `block` has a column for each fresh document.
void keep_fresh_block(Matrix<float> block, KernelSpace& space) {
  space.fresh_times = [kept = std::make_shared<Matrix<float>>(std::move(block))](const Vectors& vectors) {
    return multiply(vectors, *kept);
  };
}

void read_fresh_gram(Corpus& fresh, KernelSpace& space) {
  const Matrix<float> block = read_rows_for(fresh, fresh.source, space.options.matching.encoding);
  if (block.columns() != space.kernel->size()) {
    throw InputError(fresh.source, 0,
                     fmt::format("it has {}, but needs a row for each new text and a column for each of the {} in {}",
                                 counted(block.columns(), "column"), space.kernel->size(), space.options.gram));
  }
  match_rows(fresh, fresh.source, block.rows());
  keep_fresh_block(transposed(block), space);
}

void compare_columns(const Corpus& corpus, const Corpus* fresh, KernelSpace& space) {
  SpaceOptions& options = space.options;
  if (options.columns == std::vector<std::string>{"all"}) options.columns = find_number_columns(corpus);
  const Matrix<double> points = read_number_columns(corpus, options.columns);
  require_kernel_memory(corpus, matrix_bytes(corpus, fresh), options);
  const FittedKernel fitted = FittedKernel::fit(options.vector_kernel, points, options.scale);
  options.vector_kernel = fitted.kernel;
  space.kernel = std::make_unique<MatrixProducts>(fitted.between(points, points));
  if (fresh != nullptr) keep_fresh_block(fitted.between(points, read_number_columns(*fresh, options.columns)), space);
}

void use_features(const Corpus& corpus, const Corpus* fresh, KernelSpace& space) {
  const SpaceOptions& options = space.options;
  LayerKernels layer({&corpus}, options.layer, options.matching);
  const Setting setting = kernel_setting({{options.layer}}, options.kernel);
  const EncodedTexts texts{{{options.layer, layer.encoded()}}};
  require_kernel_memory(corpus, FeatureMap::bytes_for(setting, texts), options);
  std::map<Layer, const Dictionary*> dictionaries;
  if (options.kernel.kind == KernelKind::kDictionary)
    dictionaries[options.layer] = &layer.dictionary_for(options.kernel);
  SparseRows rows;
  const FeatureMap map(setting, texts, dictionaries, rows);
  // Their number is known only now. The products list them by text and by feature, beside the rows.
  std::size_t bytes = 0;
  for (const SparseRows::Row& row : rows.rows) {
    bytes += row.columns.size_bytes() + row.entries.size_bytes() +
             2 * sizeof(SparseRows::Entry) * (row.columns.size() + row.entries.size());
  }
  require_kernel_memory(corpus, bytes, options);
  auto products = std::make_unique<FeatureProducts>(rows);
  if (fresh != nullptr) {
    require_layer(options.layer, *fresh);
    EncodedTexts fresh_texts;
    fresh_texts.add(options.layer, layer.encoder(), *fresh);
    auto features = std::make_shared<std::vector<Buffer<Feature>>>(fresh_texts.size());
    parallel_for(features->size(), [&](std::size_t i) { map.read(fresh_texts, i, (*features)[i]); });
    space.fresh_times = [features, known = products.get()](const Vectors& vectors) {
      return known->times_for(*features, vectors);
    };
  }
  space.kernel = std::move(products);
}

void use_matrix(const Corpus& corpus, const Corpus* fresh, KernelSpace& space) {
  const SpaceOptions& options = space.options;
  LayerKernels layer(fresh != nullptr ? std::vector{&corpus, fresh} : std::vector{&corpus}, options.layer,
                     options.matching);
  GramRequest request = GramRequest::square({0, corpus.documents.size()});
  space.kernel = std::make_unique<MatrixProducts>(layer.gram<float>(options.kernel, request).values);
  if (fresh == nullptr) return;
  request.columns = {request.rows.end, layer.sequences().size()};
  keep_fresh_block(layer.gram<float>(options.kernel, request).values, space);
}

/// A product costs a step for each value of the matrix, or some twenty for each feature.
bool prefers_matrix(const Corpus& corpus, const Corpus* fresh, const SpaceOptions& options) {
  if (!is_substring_kernel(options.kernel.kind)) return true;
  std::size_t bytes = 0;
  for (const Document& document : corpus.documents) bytes += document.text.size();
  const bool has_characters = options.layer == Layer::kChars || options.matching.spell_out;
  const std::size_t matrix = matrix_bytes(corpus, fresh);
  return matrix <= (has_characters ? 60 : 10) * bytes &&
         matrix + 90 * bytes <= std::min<std::size_t>(options.memory, 1U << 30U);
}

void compare_texts(Corpus& corpus, Corpus* fresh, KernelSpace& space) {
  SpaceOptions& options = space.options;
  const bool has_matrix = prefers_matrix(corpus, fresh, options);
  if (has_matrix) require_kernel_memory(corpus, matrix_bytes(corpus, fresh), options);
  options.matching.language = prepare_layer(fresh != nullptr ? std::vector{&corpus, fresh} : std::vector{&corpus},
                                            options.layer, options.matching, space.notes);
  (has_matrix ? use_matrix : use_features)(corpus, fresh, space);
  std::vector<std::size_t> empty;
  for (std::size_t i = 0; i < space.kernel->size(); ++i) {
    if (space.kernel->diagonal()[i] == 0) empty.push_back(i);
  }
  if (!empty.empty()) space.notes.push_back(featureless_note(corpus, empty));
}

}  // namespace

Matrix<float> read_rows_for(Corpus& corpus, const std::string& path, const std::string& encoding) {
  std::vector<std::string> names;
  Matrix<float> matrix = read_matrix(path, encoding, names);
  if (corpus.documents.empty()) {
    corpus.source = path;
    for (const std::string& name : names) corpus.documents.push_back({.id = name});
  }
  std::vector<std::string> ids(corpus.documents.size());
  std::ranges::transform(corpus.documents, ids.begin(), &Document::id);
  if (const auto [name, id] = std::ranges::mismatch(names, ids);
      name != names.end() && std::multiset(names.begin(), names.end()) == std::multiset(ids.begin(), ids.end())) {
    throw InputError(
        path, 0,
        fmt::format("its rows have the IDs of {} in another order, with '{}' in place of '{}'; sort both alike",
                    corpus.source, *name, *id));
  }
  return matrix;
}

void match_rows(Corpus& corpus, const std::string& matrix_name, std::size_t rows) {
  if (corpus.documents.empty()) {
    corpus.source = matrix_name;
    for (std::size_t i = 1; i <= rows; ++i) corpus.documents.push_back({.id = std::to_string(i)});
  }
  if (corpus.documents.size() == rows) return;
  throw InputError(matrix_name, 0,
                   fmt::format("it has {}, but {} has {}; they must be the same texts in the same order",
                               counted(rows, "row"), corpus.source, counted(corpus.documents.size(), "text")));
}

void adapt_reading(const SpaceOptions& options, ReadOptions& reading) {
  reading.needs_texts = options.reads_texts();
  reading.kept_columns.insert(reading.kept_columns.end(), options.columns.begin(), options.columns.end());
}

KernelSpace make_space(Corpus& corpus, Matrix<float> gram, SpaceOptions options) {
  check_gram(options.gram, gram);
  match_rows(corpus, options.gram, gram.rows());
  return {std::move(options), std::make_unique<MatrixProducts>(std::move(gram))};
}

KernelSpace make_space(Corpus& corpus, Corpus* fresh, SpaceOptions options) {
  if (!options.gram.empty()) {
    KernelSpace space = make_space(corpus, read_rows_for(corpus, options.gram, options.matching.encoding), options);
    if (fresh != nullptr) read_fresh_gram(*fresh, space);
    return space;
  }
  for (const Corpus* each : {&corpus, fresh}) {
    if (each != nullptr && each->documents.empty()) throw InputError(each->source, 0, "there are no texts");
  }
  KernelSpace space{std::move(options)};
  if (space.options.reads_texts()) {
    compare_texts(corpus, fresh, space);
  } else {
    compare_columns(corpus, fresh, space);
  }
  return space;
}

}  // namespace wortkern
