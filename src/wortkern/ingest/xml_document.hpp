#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace wortkern {

/// The text of docs/corpus.xsd.
std::string_view corpus_schema();

/// A whole XML document in memory. Nothing that it refers to is fetched from the network. Faults are InputErrors.
class XmlDocument {
 public:
  /// `name` is for messages, and the base of relative references.
  XmlDocument(std::string_view xml, std::string name);
  static XmlDocument load(const std::string& path);

  /// What this XSLT 1.0 stylesheet makes of it. The stylesheet may write no files.
  std::string transformed(const XmlDocument& stylesheet) const;
  /// Visits its texts, attribute values, comments and instructions.
  void for_each_text(const std::function<void(std::string_view text, std::size_t line)>& visit) const;

 private:
  std::string name_;
  std::shared_ptr<void> document_;
};

}  // namespace wortkern
