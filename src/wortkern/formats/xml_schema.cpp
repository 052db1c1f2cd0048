#include "wortkern/formats/xml_schema.hpp"

#include <fmt/core.h>
#include <libxml/parser.h>
#include <libxml/xmlschemas.h>

#include <algorithm>
#include <memory>

#include "wortkern/base/error.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/formats/local_files_only.hpp"
#include "wortkern/formats/xml_events.hpp"

namespace wortkern {
namespace {

template <class Object>
using Owned = std::unique_ptr<Object, void (*)(Object*)>;

/// Keeps the first error that libxml2 raises on this thread, which it would otherwise print.
class FirstError {
 public:
  FirstError() {
    xmlSetStructuredErrorFunc(this, [](void* context, auto* error) {
      auto& self = *static_cast<FirstError*>(context);
      if (!self.message_.empty() || error->level == XML_ERR_WARNING || error->message == nullptr) return;
      self.message_ = trim(error->message);
      if (self.message_.ends_with('.')) self.message_.pop_back();
      self.line_ = static_cast<std::size_t>(std::max(error->line, 0));
    });
  }
  ~FirstError() { xmlSetStructuredErrorFunc(nullptr, nullptr); }
  FirstError(const FirstError&) = delete;
  FirstError& operator=(const FirstError&) = delete;

  [[noreturn]] void fail(const std::string& name, std::string_view fault) const {
    throw InputError(name, line_, fmt::format("{} ({}); correct it there", fault, message_));
  }

 private:
  std::string message_;
  std::size_t line_ = 0;
};

Owned<xmlDoc> read_tree(std::string_view bytes, const std::string& name, int options, const FirstError& error) {
  Owned<xmlDoc> tree(xmlReadMemory(bytes.data(), static_cast<int>(bytes.size()), name.c_str(), nullptr,
                                   options | XML_PARSE_NONET | XML_PARSE_BIG_LINES),
                     xmlFreeDoc);
  if (!tree) error.fail(name, "not valid XML");
  return tree;
}

}  // namespace

void validate_xml(std::string_view xml, const std::string& name, std::string_view schema,
                  const std::string& schema_name) {
  struct : XmlHandler {
    bool start(const XmlTag& /*tag*/) override { return true; }
    void end(std::string_view /*name*/, std::string_view /*text*/) override {}
  } nothing;
  parse_xml(xml, name, nothing);  // it refuses entities, which makes XML_PARSE_HUGE safe
  const LocalFilesOnly local_files;
  FirstError error;
  const Owned<xmlDoc> schema_tree = read_tree(schema, schema_name, 0, error);
  const Owned<xmlSchemaParserCtxt> parser(xmlSchemaNewDocParserCtxt(schema_tree.get()), xmlSchemaFreeParserCtxt);
  const Owned<xmlSchema> rules(xmlSchemaParse(parser.get()), xmlSchemaFree);
  if (!rules) error.fail(schema_name, "not a valid XSD");
  const Owned<xmlDoc> tree = read_tree(xml, name, XML_PARSE_HUGE, error);
  const Owned<xmlSchemaValidCtxt> validator(xmlSchemaNewValidCtxt(rules.get()), xmlSchemaFreeValidCtxt);
  if (xmlSchemaValidateDoc(validator.get(), tree.get()) != 0) error.fail(name, "breaks the schema " + schema_name);
}

}  // namespace wortkern
