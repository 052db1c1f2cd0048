#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "wortkern/formats/byte_source.hpp"

namespace wortkern {

/// A start tag, valid during the call that gets it.
struct XmlTag {
  std::string_view name;  ///< local
  std::string_view space;
  std::size_t line;
  const unsigned char** attributes;
  int attribute_count;
  std::string_view text_before;  ///< what stood since the last tag

  /// Empty if there is none.
  std::string_view operator[](std::string_view attribute) const;
};

class XmlHandler {
 public:
  virtual ~XmlHandler() = default;
  /// Returns whether to go on.
  virtual bool start(const XmlTag& tag) = 0;
  /// `text` is what stood since the last tag.
  virtual void end(std::string_view name, std::string_view text) = 0;
};

/// Faster than XmlReader, and for any depth. It loads no DTD and refuses to declare entities.
/// Appends the file's bytes to `copy`, if there is one.
void parse_xml(ByteSource source, XmlHandler& handler, std::string* copy = nullptr);
void parse_xml(std::string_view bytes, const std::string& name, XmlHandler& handler);

/// The local name of the root element.
std::string xml_root(ByteSource source);

}  // namespace wortkern
