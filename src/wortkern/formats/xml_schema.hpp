#pragma once

#include <string>
#include <string_view>

namespace wortkern {

/// Throws InputError, with the line of the first fault, unless `xml` is valid under the XSD `schema`. The names are for
/// messages, and files that the schema includes are found beside `schema_name`. Nothing is fetched from the network.
void validate_xml(std::string_view xml, const std::string& name, std::string_view schema,
                  const std::string& schema_name);

}  // namespace wortkern
