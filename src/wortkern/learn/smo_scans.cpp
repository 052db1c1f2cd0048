#include "wortkern/learn/smo_scans.hpp"

#include <cstdint>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "wortkern/learn/smo_scans.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wortkern::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;
using Indices = hn::RebindToSigned<Floats>;
constexpr float kInfinity = std::numeric_limits<float>::infinity();
/// Without vector instructions, Highway's `MaxOfLanes` is never below this.
constexpr float kLowest = std::numeric_limits<float>::lowest();

/// The first place of the largest value in a series of vectors.
class ArgMax {
 public:
  HWY_INLINE ArgMax() : best_(hn::Set(Floats(), kLowest)), where_(hn::Zero(Indices())), next_(hn::Iota(Indices(), 0)) {}

  HWY_INLINE void see(hn::Vec<Floats> values) {
    where_ = hn::IfThenElse(hn::RebindMask(Indices(), hn::Gt(values, best_)), next_, where_);
    best_ = hn::Max(values, best_);
    next_ = hn::Add(next_, hn::Set(Indices(), static_cast<std::int32_t>(hn::Lanes(Floats()))));
  }

  HWY_INLINE SmoChoice result() const {
    const auto largest = hn::MaxOfLanes(Floats(), best_);
    const auto places = hn::IfThenElse(hn::RebindMask(Indices(), hn::Eq(best_, largest)), where_, next_);
    const float value = hn::GetLane(largest);
    return {static_cast<std::size_t>(hn::GetLane(hn::MinOfLanes(Indices(), places))),
            value == kLowest ? -kInfinity : value};
  }

 private:
  hn::Vec<Floats> best_;
  hn::Vec<Indices> where_;
  hn::Vec<Indices> next_;
};

}  // namespace

SmoChoice update_and_choose_riser(SmoArrays arrays, const float* risen, const float* fallen, float step) {
  const Floats tag;
  ArgMax riser;
  for (std::size_t i = 0; i < arrays.size; i += hn::Lanes(tag)) {
    const auto change = hn::Sub(hn::Load(tag, fallen + i), hn::Load(tag, risen + i));
    const auto gradient = hn::MulAdd(hn::Set(tag, step), change, hn::Load(tag, arrays.gradient + i));
    hn::Store(gradient, tag, arrays.gradient + i);
    riser.see(hn::Add(gradient, hn::Load(tag, arrays.rise_barrier + i)));
  }
  return riser.result();
}

SmoChoice choose_faller(SmoArrays arrays, SmoChoice riser, const float* riser_row) {
  const Floats tag;
  const auto riser_diagonal = hn::Set(tag, arrays.diagonal[riser.index]);
  auto lowest = hn::Set(tag, kInfinity);
  ArgMax faller;
  for (std::size_t i = 0; i < arrays.size; i += hn::Lanes(tag)) {
    const auto gradient = hn::Add(hn::Load(tag, arrays.gradient + i), hn::Load(tag, arrays.fall_barrier + i));
    lowest = hn::Min(lowest, gradient);
    const auto slope = hn::Max(hn::Sub(hn::Set(tag, riser.gradient), gradient), hn::Zero(tag));
    const auto curvature = hn::NegMulAdd(hn::Set(tag, 2), hn::Load(tag, riser_row + i),
                                         hn::Add(riser_diagonal, hn::Load(tag, arrays.diagonal + i)));
    faller.see(hn::Div(hn::Mul(slope, slope), hn::Max(curvature, hn::Set(tag, kLeastCurvature))));
  }
  return {faller.result().index, hn::GetLane(hn::MinOfLanes(tag, lowest))};
}

}  // namespace wortkern::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wortkern {

HWY_EXPORT(update_and_choose_riser);
HWY_EXPORT(choose_faller);

SmoChoice update_and_choose_riser(const SmoArrays& arrays, const float* risen, const float* fallen, float step) {
  return HWY_DYNAMIC_DISPATCH(update_and_choose_riser)(arrays, risen, fallen, step);
}

SmoChoice choose_faller(const SmoArrays& arrays, SmoChoice riser, const float* riser_row) {
  return HWY_DYNAMIC_DISPATCH(choose_faller)(arrays, riser, riser_row);
}

}  // namespace wortkern
#endif
