#include "wortkern/kernels/finish_gram.hpp"

#include <algorithm>
#include <cmath>

#include "wortkern/base/threads.hpp"

namespace wortkern {
namespace {

/// Adds the two sides of the diagonal and scales them, in squares that fit the cache.
template <class T>
void fold_and_scale(Matrix<T>& gram, const double* scales) {
  constexpr std::size_t kSquare = 16;
  parallel_ranges(gram.rows(), kSquare, [&](std::size_t begin, std::size_t end) {
    for (std::size_t first = 0; first < end; first += kSquare) {
      for (std::size_t row = begin; row < end; ++row) {
        for (std::size_t column = first; column < std::min(row, first + kSquare); ++column) {
          const double sum = gram[row][column] + gram[column][row];
          gram[row][column] = gram[column][row] = static_cast<T>(sum * scales[row] * scales[column]);
        }
      }
    }
  });
}

}  // namespace

template <class T>
void set_diagonal(const std::vector<double>& self, const GramRequest& request, Gram<T>& gram) {
  for (std::size_t i = 0; i < self.size(); ++i) {
    gram.featureless.push_back(self[i] == 0);
    if (!request.rows.contains(i) || !request.columns.contains(i)) continue;
    gram.values[i - request.rows.begin][i - request.columns.begin] =
        static_cast<T>(request.normalize && self[i] > 0 ? 1 : self[i]);
  }
}

template <class T>
void finish_gram(const std::vector<double>& self, const GramRequest& request, Gram<T>& gram) {
  std::vector<double> scales(self.size(), 1);
  for (std::size_t i = 0; i < self.size(); ++i) {
    if (request.normalize && self[i] > 0) scales[i] = 1 / std::sqrt(self[i]);
  }
  const double* column_scales = scales.data() + request.columns.begin;
  if (request.symmetric()) {
    fold_and_scale(gram.values, column_scales);
  } else {
    parallel_ranges(request.rows.size(), 64, [&](std::size_t begin, std::size_t end) {
      for (std::size_t row = begin; row < end; ++row) {
        T* values = gram.values[row];
        for (std::size_t i = 0; i < request.columns.size(); ++i)
          values[i] = static_cast<T>(values[i] * scales[request.rows.begin + row] * column_scales[i]);
      }
    });
  }
  set_diagonal(self, request, gram);
}

template void set_diagonal(const std::vector<double>&, const GramRequest&, Gram<float>&);
template void set_diagonal(const std::vector<double>&, const GramRequest&, Gram<double>&);
template void finish_gram(const std::vector<double>&, const GramRequest&, Gram<float>&);
template void finish_gram(const std::vector<double>&, const GramRequest&, Gram<double>&);

}  // namespace wortkern
