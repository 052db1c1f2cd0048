#include "wortkern/ingest/xml_document.hpp"

#include <fmt/core.h>
#include <libxml/parser.h>
#include <libxslt/security.h>
#include <libxslt/transform.h>
#include <libxslt/xsltutils.h>

#include <array>
#include <cstdarg>
#include <cstdio>
#include <mutex>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/formats/byte_source.hpp"
#include "wortkern/formats/documents/prose.hpp"
#include "wortkern/formats/local_files_only.hpp"
#include "wortkern/formats/xml_text.hpp"

namespace wortkern {
namespace {

template <class T>
std::unique_ptr<T, void (*)(T*)> owned(T* pointer, void (*release)(T*)) {
  return {pointer, release};
}

/// While it lives, the libraries report to it and open only local files. They offer no other way to compile a
/// stylesheet quietly, so their hooks are borrowed and given back.
class Supervision {
 public:
  Supervision() {
    xmlSetStructuredErrorFunc(this, [](void* context, auto* error) {
      auto& self = *static_cast<Supervision*>(context);
      if (error->level == XML_ERR_WARNING || error->message == nullptr || !self.message_.empty()) return;
      self.message_ = error->message;
      self.line_ = static_cast<std::size_t>(error->line);
    });
    xsltSetGenericErrorFunc(this, gather);
  }
  ~Supervision() {
    xmlSetStructuredErrorFunc(xml_context_, xml_handler_);
    xsltSetGenericErrorFunc(xslt_context_, xslt_handler_);
  }
  Supervision(const Supervision&) = delete;
  Supervision& operator=(const Supervision&) = delete;

  [[noreturn]] void fail(std::string_view file, std::string_view what) const {
    throw InputError(file, line_, fmt::format("{}: {}", what, clean_line(message_)));
  }

 private:
  static void gather(void* context, const char* format, ...) {
    std::array<char, 512> text{};
    va_list values;
    va_start(values, format);
    std::vsnprintf(text.data(), text.size(), format, values);
    va_end(values);
    std::string& message = static_cast<Supervision*>(context)->message_;
    if (message.size() < text.size()) message += text.data();
  }

  static inline std::mutex mutex;
  std::scoped_lock<std::mutex> lock_{mutex};
  xmlStructuredErrorFunc xml_handler_ = xmlStructuredError;
  void* xml_context_ = xmlStructuredErrorContext;
  xmlGenericErrorFunc xslt_handler_ = xsltGenericError;
  void* xslt_context_ = xsltGenericErrorContext;
  LocalFilesOnly local_files_;
  std::string message_;
  std::size_t line_ = 0;
};

xmlDoc* raw(const std::shared_ptr<void>& document) { return static_cast<xmlDoc*>(document.get()); }

void visit_nodes(xmlNode* node, const std::function<void(std::string_view, std::size_t)>& visit) {
  for (; node != nullptr; node = node->next) {
    const auto line = static_cast<std::size_t>(std::max(0L, xmlGetLineNo(node)));
    if (node->type == XML_DTD_NODE) continue;
    if (node->type != XML_ELEMENT_NODE) {
      if (!trim(view(node->content)).empty()) visit(view(node->content), line);
      continue;
    }
    for (const xmlAttr* attribute = node->properties; attribute != nullptr; attribute = attribute->next) {
      if (attribute->children != nullptr) visit(view(attribute->children->content), line);
    }
    visit_nodes(node->children, visit);
  }
}

}  // namespace

XmlDocument::XmlDocument(std::string_view xml, std::string name) : name_(std::move(name)) {
  check_input_size(name_, xml.size());
  const Supervision supervision;
  document_.reset(xmlReadMemory(xml.data(), static_cast<int>(xml.size()), name_.c_str(), nullptr,
                                XML_PARSE_NONET | XML_PARSE_NOCDATA | XML_PARSE_BIG_LINES),
                  xmlFreeDoc);
  if (!document_) supervision.fail(name_, "is not well-formed XML");
}

XmlDocument XmlDocument::load(const std::string& path) { return {ByteSource::open(path).read_all(), path}; }

std::string XmlDocument::transformed(const XmlDocument& stylesheet) const {
  const Supervision supervision;
  auto copy = owned(xmlCopyDoc(raw(stylesheet.document_), 1), xmlFreeDoc);
  const auto compiled = owned(xsltParseStylesheetDoc(copy.get()), xsltFreeStylesheet);
  if (compiled) static_cast<void>(copy.release());  // it owns its document
  if (!compiled || compiled->errors > 0) supervision.fail(stylesheet.name_, "is no XSLT 1.0 stylesheet");
  const auto rights = owned(xsltNewSecurityPrefs(), xsltFreeSecurityPrefs);
  for (const auto right :
       {XSLT_SECPREF_WRITE_FILE, XSLT_SECPREF_CREATE_DIRECTORY, XSLT_SECPREF_READ_NETWORK, XSLT_SECPREF_WRITE_NETWORK})
    xsltSetSecurityPrefs(rights.get(), right, xsltSecurityForbid);
  const auto context = owned(xsltNewTransformContext(compiled.get(), raw(document_)), xsltFreeTransformContext);
  if (!context) throw std::bad_alloc();
  xsltSetCtxtSecurityPrefs(rights.get(), context.get());
  const auto result = owned(
      xsltApplyStylesheetUser(compiled.get(), raw(document_), nullptr, nullptr, nullptr, context.get()), xmlFreeDoc);
  xmlChar* bytes = nullptr;
  int size = 0;
  if (!result || context->state != XSLT_STATE_OK ||
      xsltSaveResultToString(&bytes, &size, result.get(), compiled.get()) != 0)
    supervision.fail(stylesheet.name_, "fails");
  const auto holder = owned<void>(bytes, xmlFree);
  return {bytes, bytes + size};
}

void XmlDocument::for_each_text(const std::function<void(std::string_view, std::size_t)>& visit) const {
  visit_nodes(raw(document_)->children, visit);
}

}  // namespace wortkern
