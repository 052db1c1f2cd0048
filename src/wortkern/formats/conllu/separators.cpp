#include "wortkern/formats/conllu/separators.hpp"

#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "wortkern/formats/conllu/separators.cpp"
#include <hwy/foreach_target.h>
// Highway's other headers must follow that one.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace wortkern::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

void mark_separators(const std::uint8_t* text, std::size_t count, std::uint64_t* words) {
  const hn::CappedTag<std::uint8_t, 64> bytes;
  for (std::size_t word = 0; word < count; ++word, text += 64) {
    for (std::size_t at = 0; at < 64; at += hn::Lanes(bytes)) {
      const auto given = hn::LoadU(bytes, text + at);
      std::array<std::uint8_t, 8> bits{};
      hn::StoreMaskBits(bytes, hn::Or(hn::Eq(given, hn::Set(bytes, '\t')), hn::Eq(given, hn::Set(bytes, '\n'))),
                        bits.data());
      for (std::size_t i = 0; 8 * i < hn::Lanes(bytes); ++i) words[word] |= std::uint64_t{bits[i]} << (at + 8 * i);
    }
  }
}

}  // namespace
}  // namespace wortkern::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wortkern {

HWY_EXPORT(mark_separators);

Separators::Separators(std::string_view text) : words_(text.size() / 64 + 1) {
  const std::size_t whole = text.size() / 64;
  HWY_DYNAMIC_DISPATCH(mark_separators)(reinterpret_cast<const std::uint8_t*>(text.data()), whole, words_.data());
  for (std::size_t at = 64 * whole; at <= text.size(); ++at) {
    if (at == text.size() || text[at] == '\t' || text[at] == '\n') words_.back() |= std::uint64_t{1} << (at % 64);
  }
  bits_ = words_.front();
}

}  // namespace wortkern
#endif
