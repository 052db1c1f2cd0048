#include "wortkern/memory/code_scan.hpp"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "wortkern/memory/code_scan.cpp"
#include <hwy/foreach_target.h>
// Highway's other headers must follow that one.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wortkern::HWY_NAMESPACE {
namespace {

#if HWY_TARGET == HWY_SCALAR

std::size_t scan(std::span<const ScanColumn> columns, std::uint32_t begin, std::uint32_t end, std::uint16_t limit,
                 Survivor* survivors) {
  std::size_t count = 0;
  for (std::uint32_t place = begin; place < end; ++place) {
    unsigned sum = 0;
    for (const ScanColumn& column : columns) {
      const std::uint8_t code = column.codes[place];
      sum += column.parts > 0 ? column.table[code] : (code == column.free_code ? 0 : column.table[0]);
    }
    if (sum <= limit) survivors[count++] = {place, static_cast<std::uint16_t>(sum)};
  }
  return count;
}

#else

namespace hn = hwy::HWY_NAMESPACE;
using Bytes = hn::CappedTag<std::uint8_t, kScanPadding>;
using Sums = hn::Repartition<std::int16_t, Bytes>;
using Pairs = hn::Repartition<std::uint16_t, Bytes>;
constexpr std::uint32_t kLanes = hn::MaxLanes(Bytes());

HWY_INLINE hn::Vec<Bytes> costs(const ScanColumn& column, std::uint32_t place) {
  const Bytes bytes;
  const auto codes = hn::LoadU(bytes, column.codes + place);
  if (column.parts == 0) {
    return hn::IfThenZeroElse(hn::Eq(codes, hn::Set(bytes, column.free_code)), hn::Set(bytes, column.table[0]));
  }
  const auto low = hn::And(codes, hn::Set(bytes, 15));
  const std::uint8_t* table = column.table.data();
  const auto first = hn::TableLookupBytes(hn::LoadDup128(bytes, table), low);
  if (column.parts == 1) return first;
  const auto odd = hn::TestBit(codes, hn::Set(bytes, 16));
  const auto lower = hn::IfThenElse(odd, hn::TableLookupBytes(hn::LoadDup128(bytes, table + 16), low), first);
  if (column.parts == 2) return lower;
  const auto upper = hn::IfThenElse(odd, hn::TableLookupBytes(hn::LoadDup128(bytes, table + 48), low),
                                    hn::TableLookupBytes(hn::LoadDup128(bytes, table + 32), low));
  return hn::IfThenElse(hn::TestBit(codes, hn::Set(bytes, 32)), upper, lower);
}

/// Takes the sums of every other place.
HWY_INLINE Survivor* keep(hn::Vec<Sums> sums, hn::Vec<Sums> above, std::uint32_t first, std::uint32_t end,
                          Survivor* next) {
  HWY_ALIGN std::int16_t stored[kLanes / 2];
  hn::Store(sums, Sums(), stored);
  std::uint8_t mask[8] = {};
  hn::StoreMaskBits(Sums(), hn::Lt(sums, above), mask);
  std::uint32_t bits = 0;
  for (unsigned byte = 0; byte < 4; ++byte) bits |= std::uint32_t{mask[byte]} << (8 * byte);
  for (; bits != 0; bits &= bits - 1) {
    const auto lane = static_cast<std::uint32_t>(std::countr_zero(bits));
    if (first + 2 * lane < end) *next++ = {first + 2 * lane, static_cast<std::uint16_t>(stored[lane])};
  }
  return next;
}

std::size_t scan(std::span<const ScanColumn> columns, std::uint32_t begin, std::uint32_t end, std::uint16_t limit,
                 Survivor* survivors) {
  const Sums tag;
  const auto above = hn::Set(tag, static_cast<std::int16_t>(limit + 1));
  Survivor* next = survivors;
  for (std::uint32_t place = begin; place < end; place += kLanes) {
    // Pairs of bytes are added as they lie; taking the sum of the upper bytes out again leaves that of the lower.
    auto pairs = hn::Zero(Pairs());
    auto uppers = hn::Zero(Pairs());
    auto even = hn::Zero(tag);
    bool alive = true;
    for (std::size_t first = 0; alive && first < columns.size(); first += 12) {
      for (const ScanColumn& column : columns.subspan(first, HWY_MIN(columns.size() - first, std::size_t{12}))) {
        const auto cost = hn::BitCast(Pairs(), costs(column, place));
        pairs = hn::Add(pairs, cost);
        uppers = hn::Add(uppers, hn::ShiftRight<8>(cost));
      }
      even = hn::BitCast(tag, hn::Sub(pairs, hn::ShiftLeft<8>(uppers)));
      alive = !hn::AllFalse(tag, hn::Lt(hn::Min(even, hn::BitCast(tag, uppers)), above));
    }
    if (!alive) continue;
    next = keep(even, above, place, end, next);
    next = keep(hn::BitCast(tag, uppers), above, place + 1, end, next);
  }
  return static_cast<std::size_t>(next - survivors);
}

#endif

}  // namespace
}  // namespace wortkern::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wortkern {

HWY_EXPORT(scan);

std::size_t scan_codes(std::span<const ScanColumn> columns, std::uint32_t begin, std::uint32_t end, std::uint16_t limit,
                       Survivor* survivors) {
  return HWY_DYNAMIC_DISPATCH(scan)(columns, begin, end, limit, survivors);
}

}  // namespace wortkern
#endif
