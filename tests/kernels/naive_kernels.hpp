#pragma once

#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <map>
#include <vector>

#include "wortkern/base/random.hpp"
#include "wortkern/kernels/gram.hpp"
#include "wortkern/kernels/kernel.hpp"
#include "wortkern/kernels/sequences.hpp"

// The kernels as they are defined, with no thought for speed.
namespace wortkern::naive {

using Substring = std::vector<Symbol>;
using Weight = std::function<double(const Substring&)>;
using Table = std::vector<std::vector<double>>;

inline Weight weight_of(const Kernel& kernel) {
  return [kernel](const Substring& substring) -> double {
    const auto length = static_cast<double>(substring.size());
    if (kernel.kind == KernelKind::kLength) return length;
    if (kernel.kind == KernelKind::kExponential) return std::pow(kernel.decay, -length);
    if (kernel.kind == KernelKind::kSpectrum) return substring.size() == kernel.length ? 1 : 0;
    if (kernel.kind == KernelKind::kBounded) return substring.size() <= kernel.length ? 1 : 0;
    if (kernel.kind == KernelKind::kBag) return substring.size() == 1 ? 1 : 0;
    return 1;
  };
}

/// Of all documents with each other, not normalized.
inline Table substring_kernel(const Sequences& sequences, const Kernel& kernel, const Weight& weight, Range reference) {
  std::map<Substring, std::map<std::size_t, double>> counts;
  for (std::size_t document = 0; document < sequences.size(); ++document) {
    const auto text = sequences[document];
    for (auto begin = text.begin(); begin != text.end(); ++begin) {
      for (auto end = text.end(); end != begin; --end) {
        if (const Substring substring(begin, end); weight(substring) > 0) ++counts[substring][document];
      }
    }
  }
  const auto value = [&](double count) {
    return kernel.counts == Counts::kRaw ? count : (kernel.counts == Counts::kLog ? 1 + std::log(count) : 1);
  };
  Table table(sequences.size(), std::vector<double>(sequences.size()));
  for (const auto& [substring, documents] : counts) {
    double frequency = 0;
    for (const auto& entry : documents) frequency += reference.contains(entry.first) ? 1 : 0;
    const double idf = kernel.idf ? 1 + std::log((1 + static_cast<double>(reference.size())) / (1 + frequency)) : 1;
    const double total_weight = weight(substring) * idf * idf;
    for (const auto& [x, in_x] : documents) {
      for (const auto& [y, in_y] : documents) table[x][y] += total_weight * value(in_x) * value(in_y);
    }
  }
  return table;
}

/// The whole matrix, rectangles on both sides of the diagonal, a tile across it and a square on it.
inline std::vector<GramRequest> requests(Random& random, std::size_t size) {
  const std::size_t cut = 1 + random.below(size - 1);
  const Range all{0, size};
  const Range head{0, cut};
  const Range tail{cut, size};
  const Range reference = random.below(2) == 0 ? all : head;
  std::vector<GramRequest> shapes;
  for (const auto& [rows, columns] : {std::pair{all, all}, {tail, head}, {head, tail}, {tail, all}, {tail, tail}}) {
    shapes.push_back({rows, columns, reference, random.below(2) == 0});
  }
  return shapes;
}

template <class T>
testing::AssertionResult agrees(const Gram<T>& gram, const Table& table, const GramRequest& request) {
  const double tolerance = sizeof(T) == sizeof(float) ? 1e-4 : 1e-11;
  for (std::size_t x = request.rows.begin; x < request.rows.end; ++x) {
    if (gram.featureless[x] != (table[x][x] == 0)) return testing::AssertionFailure() << "featureless " << x;
    for (std::size_t y = request.columns.begin; y < request.columns.end; ++y) {
      const double norm = request.normalize ? std::sqrt(table[x][x]) * std::sqrt(table[y][y]) : 1;
      const double expected = norm == 0 ? 0 : table[x][y] / norm;
      const double actual = gram.values[x - request.rows.begin][y - request.columns.begin];
      if (!(std::abs(actual - expected) <= tolerance * expected)) {
        return testing::AssertionFailure() << "k(" << x << ", " << y << ") is " << actual << ", not " << expected;
      }
    }
  }
  return testing::AssertionSuccess();
}

}  // namespace wortkern::naive
