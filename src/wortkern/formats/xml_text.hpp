#pragma once

#include <libxml/xmlstring.h>

#include <string_view>

namespace wortkern {

/// A string of libxml2, which may be null.
inline std::string_view view(const xmlChar* text) { return text == nullptr ? "" : reinterpret_cast<const char*>(text); }

}  // namespace wortkern
