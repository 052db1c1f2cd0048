#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "wortkern/formats/byte_source.hpp"

namespace wortkern {

/// Pulls the elements of an XML document in order, in constant memory. It loads no DTD and no external entity, and
/// refuses declared entities in text. Names are local: prefixes and namespaces are ignored.
class XmlReader {
 public:
  explicit XmlReader(ByteSource source);
  ~XmlReader();
  XmlReader(const XmlReader&) = delete;
  XmlReader& operator=(const XmlReader&) = delete;

  /// Moves to the next start tag; false at the end of the document.
  bool next();
  /// Moves to the next start tag inside the element at `depth`; false at that element's end.
  bool next_inside(int depth);

  /// Valid as long as the reader.
  std::string_view name() const;
  /// 0 for the root.
  int depth() const;
  /// Empty if there is none.
  std::string attribute(std::string_view name);
  /// All text inside the element. Moves to its end.
  std::string text();

  /// Throws an InputError with the file and the current line.
  [[noreturn]] void fail(std::string_view message) const;

 private:
  struct State;
  bool advance();
  bool at_end_of(int depth) const;

  std::unique_ptr<State> state_;
};

}  // namespace wortkern
