#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace wortkern {

/// What a bootstrap draws from: units, which are groups of texts, sorted into strata by their main class.
/// The only group of a class says nothing about how groups vary, so each of its texts is a unit.
struct Strata {
  struct Stratum {
    std::size_t first_unit = 0;
    std::size_t units = 0;
    std::size_t texts = 0;
  };
  std::vector<Stratum> strata;
  std::vector<std::uint32_t> unit_of_text;
  std::vector<std::uint32_t> unit_sizes;
};

Strata stratify(std::span<const std::uint32_t> labels, std::span<const std::uint32_t> groups);

/// How well the units can tell a variance (Satterthwaite, from their sizes alone). At least 1.
double degrees_of_freedom(const Strata& design);

}  // namespace wortkern
