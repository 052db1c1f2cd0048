#include "wortkern/formats/xml_events.hpp"

#include <fmt/core.h>
#include <libxml/SAX2.h>
#include <libxml/parser.h>

#include <exception>
#include <memory>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/formats/xml_text.hpp"

namespace wortkern {
namespace {

constexpr std::size_t kBlockBytes = 65'536;

class PushParser {
 public:
  PushParser(std::string name, XmlHandler& handler) : name_(std::move(name)), handler_(handler) {
    xmlSAXHandler events{};
    events.initialized = XML_SAX2_MAGIC;
    events.startElementNs = [](void* context, const xmlChar* local, const xmlChar*, const xmlChar* space, int,
                               const xmlChar**, int count, int, const xmlChar** attributes) {
      guarded(context, [&](PushParser& self) {
        if (!self.handler_.start({view(local), view(space), self.line(), attributes, count, self.text_})) self.stop();
        self.text_.clear();
      });
    };
    events.endElementNs = [](void* context, const xmlChar* local, const xmlChar*, const xmlChar*) {
      guarded(context, [&](PushParser& self) {
        self.handler_.end(view(local), self.text_);
        self.text_.clear();
      });
    };
    events.characters = events.ignorableWhitespace = [](void* context, const xmlChar* text, int size) {
      guarded(context, [&](PushParser& self) { self.text_.append(reinterpret_cast<const char*>(text), size); });
    };
    events.entityDecl = [](void* context, const xmlChar* entity, int, const xmlChar*, const xmlChar*, xmlChar*) {
      guarded(context, [&](PushParser& self) {
        throw InputError(
            self.name_, self.line(),
            fmt::format("the entity &{}; is not expanded; write its text in its place, and remove its declaration",
                        view(entity)));
      });
    };
    events.serror = [](void* context, auto* error) {
      if (error->level == XML_ERR_WARNING) return;
      auto& self = *static_cast<PushParser*>(context);
      if (std::exchange(self.stopped_, true)) return;  // libxml2 may not be halted from here
      self.error_ =
          std::make_exception_ptr(InputError(self.name_, static_cast<std::size_t>(error->line),
                                             fmt::format("not valid XML ({}); repair it or save it again",
                                                         trim(error->message == nullptr ? "" : error->message))));
    };
    parser_.reset(xmlCreatePushParserCtxt(&events, this, nullptr, 0, nullptr));
    if (!parser_) throw std::bad_alloc();
    // With no entity declared, NOENT only decodes &amp; in attributes, and HUGE only admits long texts and deep trees.
    xmlCtxtUseOptions(parser_.get(), XML_PARSE_NONET | XML_PARSE_NOCDATA | XML_PARSE_NOENT | XML_PARSE_HUGE);
  }

  /// An empty block ends the document. Returns whether to go on.
  bool push(std::string_view block) {
    const int status =
        xmlParseChunk(parser_.get(), block.data(), static_cast<int>(block.size()), block.empty() ? 1 : 0);
    if (error_) std::rethrow_exception(error_);
    if (status != 0 && !stopped_) throw InputError(name_, line(), "not valid XML; repair it or save it again");
    return !stopped_ && !block.empty();
  }

 private:
  /// An exception must not unwind through libxml2.
  template <class Work>
  static void guarded(void* context, const Work& work) {
    auto& self = *static_cast<PushParser*>(context);
    try {
      if (self.stopped_) {
        self.stop();
      } else {
        work(self);
      }
    } catch (...) {
      self.error_ = std::current_exception();
      self.stop();
    }
  }

  void stop() {
    stopped_ = true;
    xmlStopParser(parser_.get());
  }
  std::size_t line() const { return static_cast<std::size_t>(xmlSAX2GetLineNumber(parser_.get())); }

  static void free_parser(xmlParserCtxt* parser) {
    xmlFreeDoc(parser->myDoc);
    xmlFreeParserCtxt(parser);
  }

  std::string name_;
  XmlHandler& handler_;
  std::string text_;
  std::exception_ptr error_;
  bool stopped_ = false;
  std::unique_ptr<xmlParserCtxt, void (*)(xmlParserCtxt*)> parser_{nullptr, free_parser};
};

}  // namespace

std::string_view XmlTag::operator[](std::string_view attribute) const {
  constexpr std::ptrdiff_t kParts = 5;  // name, prefix, namespace, start and end of the value
  for (const xmlChar** parts = attributes; parts < attributes + kParts * attribute_count; parts += kParts) {
    if (static_cast<char>(parts[0][0]) != attribute[0] || view(parts[0]) != attribute) continue;
    return {reinterpret_cast<const char*>(parts[3]), reinterpret_cast<const char*>(parts[4])};
  }
  return {};
}

void parse_xml(ByteSource source, XmlHandler& handler, std::string* copy) {
  PushParser parser(source.name(), handler);
  std::string buffer(kBlockBytes, '\0');
  if (copy != nullptr) copy->reserve(source.expected_size());
  for (bool more = true; more;) {
    const std::string_view block(buffer.data(), source.read(buffer.data(), buffer.size()));
    if (copy != nullptr) *copy += block;
    more = parser.push(block);
  }
}

void parse_xml(std::string_view bytes, const std::string& name, XmlHandler& handler) {
  PushParser parser(name, handler);
  while (parser.push(bytes.substr(0, kBlockBytes))) bytes.remove_prefix(std::min(bytes.size(), kBlockBytes));
}

std::string xml_root(ByteSource source) {
  struct Root : XmlHandler {
    bool start(const XmlTag& tag) override {
      name = tag.name;
      return false;
    }
    void end(std::string_view /*name*/, std::string_view /*text*/) override {}
    std::string name;
  } root;
  parse_xml(std::move(source), root);
  return root.name;
}

}  // namespace wortkern
