#include "wortkern/base/version.hpp"

namespace wortkern {

std::string_view version() { return WORTKERN_VERSION; }

}  // namespace wortkern
