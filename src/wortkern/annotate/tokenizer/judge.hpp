#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

// Logistic regression over hashed features, for what the rules leave in doubt. It learns only how far to depart from
// the rules' guess, so a small treebank does no harm.
namespace wortkern::tokens {

struct Doubt {
  bool guess = false;
  std::uint8_t size = 0;
  std::array<std::uint16_t, 32> features{};

  /// Adds the conjunction of the values as the next feature.
  template <class... Values>
  void add(Values... values) {
    std::uint64_t hash = (size + 1U) * 0xD6E8FEB86659FD93U;
    ((hash = (hash ^ (hash >> 29U) ^ static_cast<std::uint64_t>(values)) * 0x9E3779B97F4A7C15U), ...);
    features[size++] = static_cast<std::uint16_t>(hash >> 48U);
  }
};

struct Precedent {
  Doubt doubt;
  bool answer = false;
};

struct Judge {
  static constexpr std::size_t kWeights = 1U << 16U;

  static Judge train(std::vector<Precedent> precedents);
  bool decide(const Doubt& doubt) const;

  std::vector<std::int16_t> weights;  ///< kWeights of them, or none: then the guess stands
};

}  // namespace wortkern::tokens
