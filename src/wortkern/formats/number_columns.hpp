#pragma once

#include <string>
#include <vector>

#include "wortkern/base/matrix.hpp"
#include "wortkern/corpus/corpus.hpp"

namespace wortkern {

/// Each document's number, from one cell each. A comma may stand for the decimal point, unless all such cells could
/// mark thousands. `column` is for messages. Throws InputError.
std::vector<double> parse_number_cells(const Corpus& corpus, const std::vector<std::string_view>& cells,
                                       std::string_view column);

/// The metadata columns that hold mostly numbers, except unnamed ones such as the row numbers of R and pandas.
std::vector<std::string> find_number_columns(const Corpus& corpus);

/// A row for each document, from the metadata. Throws InputError.
Matrix<double> read_number_columns(const Corpus& corpus, const std::vector<std::string>& names);

}  // namespace wortkern
