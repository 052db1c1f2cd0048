// libFuzzer's entry points. FUZZ_TARGET names the target; without it, the program lists them all.

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <random>

#include "fuzz/targets.hpp"
#include "wortkern/base/threads.hpp"

namespace {

wortkern::fuzz::Target chosen;

void write_seeds(const std::filesystem::path& folder) {
  std::size_t number = 0;
  for (const std::string& seed : chosen.seeds()) {
    std::ofstream(folder / fmt::format("seed-{}", ++number), std::ios::binary) << seed;
  }
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

/// If the last argument is an empty folder, it gets the seeds.
int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  const auto targets = wortkern::fuzz::all_targets();
  const char* name = std::getenv("FUZZ_TARGET");
  const auto found = std::ranges::find(targets, name == nullptr ? "" : name, &wortkern::fuzz::Target::name);
  if (found == targets.end()) {
    for (const auto& target : targets) fmt::print("{}\n", target.name);
    std::exit(name == nullptr ? 0 : 2);
  }
  chosen = *found;
  wortkern::set_thread_count(1);
  const std::filesystem::path last = (*arguments)[*count - 1];
  if (std::filesystem::is_directory(last) && std::filesystem::is_empty(last)) write_seeds(last);
  return 0;
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  wortkern::fuzz::refusal([&] { chosen.run({reinterpret_cast<const char*>(data), size}); });
  return 0;
}

/// A model is refused as soon as its bytes shift, so most of its mutations change one number in place.
std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed) {
  // As the upper half of a double, or as a float, the last ones are infinite, no number or huge.
  constexpr auto kEdges = std::to_array<std::uint32_t>(
      {0, 1, 2, 1000, 0x10000, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF, 0x7FF00000, 0x7F800000, 0xFF800000, 0x7F000000});
  std::mt19937 random(seed);
  std::uint32_t value = 0;
  if (!chosen.is_binary || size <= sizeof value || random() % 8 == 0) return LLVMFuzzerMutate(data, size, most);
  // Sizes and names stand before the weights.
  const std::size_t reach = random() % 2 == 0 ? size : std::size_t{64} << random() % 8;
  std::uint8_t* place = data + random() % std::min(reach, size - sizeof value + 1);
  std::memcpy(&value, place, sizeof value);
  value = random() % 2 == 0 ? kEdges.at(random() % kEdges.size()) : value + random() % 9 - 4;
  std::memcpy(place, &value, sizeof value);
  return size;
}
}
#pragma GCC visibility pop
