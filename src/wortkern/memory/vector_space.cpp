// Neighbouring lanes hold different points, so each point's sums keep their order and their last bits.
#include "wortkern/memory/vector_space.hpp"

#include <algorithm>
#include <cstdint>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "wortkern/memory/vector_space.cpp"
#include <hwy/foreach_target.h>
// Highway's other headers must follow that one.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wortkern::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
constexpr std::size_t kBlock = VectorSpace::kBlock;
/// TiMBL turns a dot product into a distance by taking it from this number.
constexpr double kGreatestProduct = std::numeric_limits<std::int32_t>::max();

void search_blocks(const double* numbers, std::size_t width, const Query& query, Nearest& nearest) {
  const hn::CappedTag<double, kBlock> tag;
  const bool cosine = query.terms[0].feature->metric == Metric::kCosine;
  std::vector<double> own;
  double own_norm = 0;
  for (const Term& term : query.terms) {
    own.push_back(term.number.value_or(0));
    if (own.size() > query.matched) own_norm += own.back() * own.back() * term.weight;
  }
  for (std::size_t first = query.range.begin / kBlock * kBlock; first < query.range.end; first += hn::Lanes(tag)) {
    const double* block = numbers + first / kBlock * kBlock * width + first % kBlock;
    auto product = hn::Zero(tag);
    auto norm = hn::Zero(tag);
    for (std::size_t level = query.matched; level < width; ++level) {
      const auto other = hn::LoadU(tag, block + level * kBlock);
      const auto weight = hn::Set(tag, query.terms[level].weight);
      product = hn::Add(product, hn::Mul(hn::Mul(hn::Set(tag, own[level]), other), weight));
      norm = hn::Add(norm, hn::Mul(hn::Mul(other, other), weight));
    }
    const auto top = hn::Set(tag, kGreatestProduct);
    const auto lengths = [&] {
      return hn::Add(hn::Sqrt(hn::Mul(hn::Set(tag, own_norm), norm)), hn::Set(tag, kDistanceEpsilon));
    };
    const auto distances =
        cosine ? hn::Sub(hn::Set(tag, 1), hn::Div(product, lengths())) : hn::Div(hn::Sub(top, product), top);
    if (hn::AllTrue(tag, hn::Gt(distances, hn::Set(tag, nearest.reach())))) continue;
    double stored[kBlock];
    hn::StoreU(distances, tag, stored);
    for (std::size_t lane = 0; lane < hn::Lanes(tag); ++lane) {
      const auto point = static_cast<std::uint32_t>(first + lane);
      if (query.range.contains(point)) nearest.offer(point, stored[lane]);
    }
  }
}

}  // namespace
}  // namespace wortkern::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wortkern {

HWY_EXPORT(search_blocks);

VectorSpace::VectorSpace(const Points& points, const std::vector<const Feature*>& levels)
    : width_(points.width), numbers_((points.all().end / kBlock + 1) * kBlock * width_) {
  for (std::uint32_t point = 0; point < points.all().end; ++point) {
    for (std::size_t level = 0; level < width_; ++level) {
      numbers_[(point / kBlock * width_ + level) * kBlock + point % kBlock] =
          levels[level]->numbers[points[point][level]];
    }
  }
}

void VectorSpace::search(const Query& query, Nearest& nearest) const {
  HWY_DYNAMIC_DISPATCH(search_blocks)(numbers_.data(), width_, query, nearest);
}

}  // namespace wortkern
#endif
