// The recurrence of Lodhi et al. 2002, in O(N |x| |y|) time and O(N |y|) memory. For each length below N and each
// position in y, `sums` holds the common subsequences of that length so far, decayed by the gaps inside and after them.
#include "wortkern/kernels/subsequence_lanes.hpp"

#include <algorithm>

#include "wortkern/kernels/kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "wortkern/kernels/subsequence_lanes.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wortkern::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<double, 8>;
constexpr std::size_t kLanes = SubsequenceLanes::kLanes;
/// Two vectors at once hide the latency along a row.
constexpr std::size_t kVectors = 2;

/// With `kLength` known, the state of a row stays in registers; 0 stands for `any_length`.
template <std::size_t kLength>
void compare_lanes(std::span<const Symbol> text, const double* symbols, std::size_t positions, std::size_t any_length,
                   double decay_value, double* sums, double* results) {
  const Tag tag;
  const std::size_t lanes = hn::Lanes(tag);
  const std::size_t levels = (kLength == 0 ? any_length : kLength) - 1;
  constexpr std::size_t kMostLevels = kLength == 0 ? kLongestSubsequence : kLength;
  const auto decay = hn::Set(tag, decay_value);
  std::fill_n(sums, positions * levels * kVectors * lanes, 0.0);
  hn::Vec<Tag> totals[kVectors] = {hn::Zero(tag), hn::Zero(tag)};
  for (const Symbol own : text) {
    const auto wanted = hn::Set(tag, own);
    hn::Vec<Tag> in_row[kVectors][kMostLevels];
    hn::Vec<Tag> diagonal[kVectors][kMostLevels];
    for (std::size_t v = 0; v < kVectors; ++v) {
      for (std::size_t level = 0; level < levels; ++level) in_row[v][level] = diagonal[v][level] = hn::Zero(tag);
    }
    double* sum = sums;
    for (std::size_t position = 0; position < positions; ++position) {
      for (std::size_t v = 0; v < kVectors; ++v) {
        const auto match = hn::Eq(wanted, hn::Load(tag, symbols + position * kLanes + v * lanes));
        auto shorter = hn::Set(tag, 1);
        for (std::size_t level = 0; level < levels; ++level, sum += lanes) {
          in_row[v][level] = hn::MulAdd(decay, in_row[v][level], hn::IfThenElseZero(match, shorter));
          shorter = diagonal[v][level];
          diagonal[v][level] = hn::Load(tag, sum);
          hn::Store(hn::MulAdd(decay, diagonal[v][level], in_row[v][level]), tag, sum);
        }
        totals[v] = hn::Add(totals[v], hn::IfThenElseZero(match, shorter));
      }
    }
  }
  for (std::size_t v = 0; v < kVectors; ++v) hn::StoreU(totals[v], tag, results + v * lanes);
}

}  // namespace

void compare_all_lanes(std::span<const Symbol> text, std::span<const double> symbols, std::size_t length, double decay,
                       double* sums, double* results) {
  constexpr std::array kByLength{compare_lanes<0>, compare_lanes<1>, compare_lanes<2>,
                                 compare_lanes<3>, compare_lanes<4>, compare_lanes<5>};
  for (std::size_t lane = 0; lane < kLanes; lane += kVectors * hn::Lanes(Tag())) {
    kByLength[length < kByLength.size() ? length : 0](text, symbols.data() + lane, symbols.size() / kLanes, length,
                                                      decay, sums, results + lane);
  }
}

}  // namespace wortkern::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wortkern {

HWY_EXPORT(compare_all_lanes);

void SubsequenceLanes::assign(std::span<const std::span<const Symbol>> texts) {
  std::size_t longest = 1;
  for (const auto text : texts) longest = std::max(longest, text.size());
  symbols_.assign(longest * kLanes, -1);
  sums_.resize(longest * kLanes * length_);
  for (std::size_t lane = 0; lane < texts.size(); ++lane) {
    for (std::size_t i = 0; i < texts[lane].size(); ++i) symbols_[i * kLanes + lane] = texts[lane][i];
  }
}

std::array<double, SubsequenceLanes::kLanes> SubsequenceLanes::compare(std::span<const Symbol> text) {
  std::array<double, kLanes> results{};
  HWY_DYNAMIC_DISPATCH(compare_all_lanes)(text, symbols_, length_, decay_, sums_.data(), results.data());
  return results;
}

}  // namespace wortkern
#endif
