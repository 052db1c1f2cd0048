#include "wortkern/base/binary.hpp"

#include "wortkern/base/error.hpp"

namespace wortkern {

void BinaryReader::require(bool sound) const {
  if (!sound) throw InputError(file_, 0, "this model file is cut short or damaged; copy or train it again");
}

void BinaryReader::copy(void* target, std::size_t size) {
  require(size <= rest_.size());
  if (size > 0) std::memcpy(target, rest_.data(), size);
  rest_.remove_prefix(size);
}

}  // namespace wortkern
