#include "wortkern/memory/points.hpp"

#include "wortkern/memory/counting_sort.hpp"

namespace wortkern {

Points::Points(const Instances& instances, const std::vector<Feature>& features, std::span<const std::size_t> levels)
    : width(levels.size()), class_starts(), point_of_row(instances.size()) {
  for (std::uint32_t row = 0; row < instances.size(); ++row) {
    if (instances.count(row) > 0) rows.push_back(row);
  }
  counting_sort(rows, instances.labels, instances.classes.size());
  for (std::size_t level = width; level-- > 0;) {
    counting_sort(rows, instances.columns[levels[level]], features[levels[level]].table.size());
  }

  // Gathering a few columns at a time keeps them in the cache.
  values.resize(rows.size() * width);
  for (std::size_t first = 0; first < width; first += 4) {
    for (std::size_t place = 0; place < rows.size(); ++place) {
      for (std::size_t level = first; level < std::min(width, first + 4); ++level) {
        values[place * width + level] = instances.columns[levels[level]][rows[place]];
      }
    }
  }
  std::uint32_t count = 0;
  for (std::uint32_t place = 0; place < rows.size(); ++place) {
    const std::uint32_t row = rows[place];
    const Value* vector = (*this)[place];
    const bool is_new = count == 0 || !std::equal(vector, vector + width, (*this)[count - 1]);
    if (is_new) {
      if (count != place) std::copy_n(vector, width, values.data() + count * width);
      class_starts.push_back(static_cast<std::uint32_t>(cells.size()));
      row_starts.push_back(place);
      ++count;
    }
    if (is_new || cells.back().label != instances.labels[row]) {
      cells.push_back({instances.labels[row], 0});
      if (!instances.exemplar_weights.empty()) exemplar_weights.push_back(instances.exemplar_weight(row));
    }
    cells.back().count += instances.count(row);
    point_of_row[row] = count - 1;
  }
  values.resize(count * width);
  class_starts.push_back(static_cast<std::uint32_t>(cells.size()));
  row_starts.push_back(static_cast<std::uint32_t>(rows.size()));
}

PointRange Points::narrow(PointRange range, std::size_t level, Value value) const {
  const auto first_above = [&](std::uint32_t low, std::int64_t limit) {
    for (std::uint32_t high = range.end; low < high;) {
      const std::uint32_t middle = low + (high - low) / 2;
      if ((*this)[middle][level] > limit) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    return low;
  };
  const bool leads = range.size() > 0 && (*this)[range.begin][level] == value;
  const std::uint32_t begin = leads ? range.begin : first_above(range.begin, std::int64_t{value} - 1);
  return {begin, first_above(begin, value)};
}

std::vector<ClassCount> Points::classes(PointRange range) const {
  std::vector<ClassCount> counts;
  for (std::uint32_t cell = class_starts[range.begin]; cell < class_starts[range.end]; ++cell)
    add_count(counts, cells[cell]);
  return counts;
}

}  // namespace wortkern
