#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

// The content of model files: plain values without padding, and strings and vectors of these, nested to any depth.
namespace wortkern {

static_assert(std::endian::native == std::endian::little, "model files are little-endian");

class BinaryWriter {
 public:
  template <class... Values>
  void write(const Values&... values) {
    (write_one(values), ...);
  }

  const std::string& bytes() const { return bytes_; }

 private:
  template <class T>
  void write_one(const T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else if constexpr (write_one(std::uint64_t{value.size()}); std::is_trivially_copyable_v<typename T::value_type>) {
      bytes_.append(reinterpret_cast<const char*>(value.data()), value.size() * sizeof value[0]);
    } else {
      for (const auto& item : value) write_one(item);
    }
  }

  std::string bytes_;
};

class BinaryReader {
 public:
  /// Refers to `bytes`. `file` is for messages.
  BinaryReader(std::string_view bytes, std::string file) : rest_(bytes), file_(std::move(file)) {}

  template <class... Values>
  void read(Values&... values) {
    (read_one(values), ...);
  }

  /// Throws an InputError that calls the file damaged, unless what was read makes sense.
  void require(bool sound) const;

 private:
  void copy(void* target, std::size_t size);

  template <class T>
  void read_one(T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
      copy(&value, sizeof value);
    } else {
      constexpr bool kFlat = std::is_trivially_copyable_v<typename T::value_type>;
      std::uint64_t size = 0;
      read_one(size);
      require(size <= rest_.size() / (kFlat ? sizeof value[0] : sizeof size));
      value.resize(size);
      if constexpr (kFlat) {
        copy(value.data(), size * sizeof value[0]);
      } else {
        for (auto& item : value) read_one(item);
      }
    }
  }

  std::string_view rest_;
  std::string file_;
};

}  // namespace wortkern
