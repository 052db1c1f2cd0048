// The sum over pairs of child sequences in the partial tree kernel. A sequence that ends in children i and j is either
// just these, or continues one that ended before both, so no table by length is needed:
//   S(i, j) = D(i, j) (1 + Q(i - 1, j - 1) λ²),  Q(i, j) = sum over i' <= i and j' <= j of S(i', j') λ^(i - i' + j -
//   j').
#include "wortkern/kernels/partial_tree_step.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "wortkern/kernels/partial_tree_step.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wortkern::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

struct VectorLanes {
  using Tag = hn::CappedTag<double, TreeColumns::kLanes>;
  static HWY_INLINE std::size_t count() { return hn::Lanes(Tag()); }
  static HWY_INLINE auto set(double value) { return hn::Set(Tag(), value); }
  static HWY_INLINE auto load(const double* from) { return hn::Load(Tag(), from); }
  static HWY_INLINE void store(hn::Vec<Tag> values, double* to) { hn::Store(values, Tag(), to); }
};

struct OneWideLane {
  static std::size_t count() { return 1; }
  static WideNumber set(double value) { return value; }
  static WideNumber load(const WideNumber* from) { return *from; }
  static void store(WideNumber value, WideNumber* to) { *to = value; }
};

template <class Lanes, class Number>
HWY_INLINE void step_with(PartialTreeStep<Number> step) {
  constexpr std::size_t kBlock = TreeColumns::kLanes;
  const auto zero = Lanes::set(0);
  const auto decay = Lanes::set(step.decay);
  const auto skipped_decay = Lanes::set(step.skipped_decay);
  for (const std::size_t arity : step.block_arities) {
    if (arity == 0) break;
    for (std::size_t lane = 0; lane < kBlock; lane += Lanes::count()) {
      auto total = Lanes::load(step.totals + lane);
      auto in_this_row = zero;
      auto diagonal = zero;
      for (std::size_t slot = lane; slot < arity * kBlock; slot += kBlock) {
        const auto child = Lanes::load(step.child_values + slot);
        const auto ending = child * diagonal + child;
        const auto above = Lanes::load(step.earlier + slot) * skipped_decay * decay;
        in_this_row = in_this_row * decay + ending;
        diagonal = above * decay;
        total = total + ending;
        Lanes::store(above + in_this_row, step.earlier + slot);
        Lanes::store(zero, step.child_values + slot);
      }
      Lanes::store(total, step.totals + lane);
    }
    step.child_values += arity * kBlock;
    step.earlier += arity * kBlock;
    step.totals += kBlock;
  }
}

}  // namespace

void take_vector_step(const PartialTreeStep<double>& step) { step_with<VectorLanes>(step); }

}  // namespace wortkern::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wortkern {

HWY_EXPORT(take_vector_step);

void take_step(const PartialTreeStep<double>& step) { HWY_DYNAMIC_DISPATCH(take_vector_step)(step); }

void take_step(const PartialTreeStep<WideNumber>& step) { HWY_NAMESPACE::step_with<HWY_NAMESPACE::OneWideLane>(step); }

}  // namespace wortkern
#endif
