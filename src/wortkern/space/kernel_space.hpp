#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "wortkern/corpus/corpus.hpp"
#include "wortkern/formats/read_corpus.hpp"
#include "wortkern/learn/kernel_products.hpp"
#include "wortkern/space/space_options.hpp"

namespace wortkern {

/// A kernel among the documents of a corpus, and between fresh documents and these.
struct KernelSpace {
  SpaceOptions options;  ///< with the language, the columns and their kernel filled in
  std::unique_ptr<KernelProducts> kernel;
  /// The kernel between the fresh documents and the others, times each vector. It refers to `kernel`.
  std::function<Vectors(const Vectors&)> fresh_times;
  std::vector<std::string> notes;
};

/// Annotates the corpora as far as the layer needs; `fresh` may be null. Substring kernels form no matrix where their
/// features are smaller. Under --gram, a corpus without documents gets a numbered one for each row, and the source of
/// `fresh` is the file with the matrix between its documents and the others. Throws InputError or UsageError.
KernelSpace make_space(Corpus& corpus, Corpus* fresh, SpaceOptions options);

/// The same for a finite matrix that is at hand. `options.gram` is its name.
KernelSpace make_space(Corpus& corpus, Matrix<float> gram, SpaceOptions options);

/// Has a reader keep the columns that are needed, and do without texts where these are not.
void adapt_reading(const SpaceOptions& options, ReadOptions& reading);

/// Reads a matrix with a row for each document. A corpus without documents takes the rows' names as IDs.
/// Throws InputError if these are the corpus's IDs in another order.
Matrix<float> read_rows_for(Corpus& corpus, const std::string& path, const std::string& encoding);

/// Gives a corpus without documents one for each row of a matrix. Throws InputError if it has another number.
void match_rows(Corpus& corpus, const std::string& matrix_name, std::size_t rows);

}  // namespace wortkern
