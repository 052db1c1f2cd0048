#include "wortkern/formats/xml_reader.hpp"

#include <fmt/core.h>
#include <libxml/xmlreader.h>

#include <algorithm>
#include <exception>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/formats/xml_text.hpp"

namespace wortkern {
namespace {}  // namespace

struct XmlReader::State {
  ByteSource source;
  std::exception_ptr error;  ///< the first one; it must not unwind through libxml2
  std::unique_ptr<xmlTextReader, void (*)(xmlTextReaderPtr)> reader{nullptr, xmlFreeTextReader};
};

XmlReader::XmlReader(ByteSource source) : state_(new State{std::move(source)}) {
  const auto read = [](void* context, char* buffer, int size) {
    auto& state = *static_cast<State*>(context);
    try {
      return static_cast<int>(state.source.read(buffer, static_cast<std::size_t>(size)));
    } catch (...) {
      state.error = std::current_exception();
      return -1;
    }
  };
  const auto on_error = [](void* context, auto* error) {
    auto& state = *static_cast<State*>(context);
    if (state.error || error->level == XML_ERR_WARNING) return;
    state.error =
        std::make_exception_ptr(InputError(state.source.name(), static_cast<std::size_t>(error->line),
                                           fmt::format("not valid XML ({}); repair it or save it again",
                                                       trim(error->message == nullptr ? "" : error->message))));
  };
  constexpr int kOptions = XML_PARSE_NONET | XML_PARSE_NOCDATA | XML_PARSE_COMPACT | XML_PARSE_BIG_LINES;
  state_->reader.reset(xmlReaderForIO(read, nullptr, state_.get(), nullptr, nullptr, kOptions));
  if (state_->error) std::rethrow_exception(state_->error);
  if (!state_->reader) throw InputError(state_->source.name(), 0, "cannot be read as XML");
  xmlTextReaderSetStructuredErrorHandler(state_->reader.get(), on_error, state_.get());
}

XmlReader::~XmlReader() = default;

bool XmlReader::advance() {
  const int status = xmlTextReaderRead(state_->reader.get());
  if (state_->error) std::rethrow_exception(state_->error);
  if (status < 0) fail("not valid XML; repair it or save it again");
  return status == 1;
}

bool XmlReader::at_end_of(int element_depth) const {
  xmlTextReader* reader = state_->reader.get();
  return depth() == element_depth &&
         (xmlTextReaderNodeType(reader) == XML_READER_TYPE_END_ELEMENT || xmlTextReaderIsEmptyElement(reader) == 1);
}

bool XmlReader::next() { return next_inside(-1); }

bool XmlReader::next_inside(int element_depth) {
  while (!at_end_of(element_depth) && advance()) {
    if (xmlTextReaderNodeType(state_->reader.get()) == XML_READER_TYPE_ELEMENT) return true;
  }
  return false;
}

std::string_view XmlReader::name() const { return view(xmlTextReaderConstLocalName(state_->reader.get())); }

int XmlReader::depth() const { return xmlTextReaderDepth(state_->reader.get()); }

std::string XmlReader::attribute(std::string_view wanted) {
  xmlTextReader* reader = state_->reader.get();
  std::string value;
  while (xmlTextReaderMoveToNextAttribute(reader) == 1) {
    if (name() != wanted || xmlTextReaderIsNamespaceDecl(reader) == 1) continue;
    value = view(xmlTextReaderConstValue(reader));
    break;
  }
  xmlTextReaderMoveToElement(reader);
  return value;
}

std::string XmlReader::text() {
  xmlTextReader* reader = state_->reader.get();
  std::string content;
  for (const int element_depth = depth(); !at_end_of(element_depth) && advance();) {
    const int type = xmlTextReaderNodeType(reader);
    if (type == XML_READER_TYPE_ENTITY_REFERENCE) {
      fail(fmt::format("the entity &{}; is not expanded; write its text in its place", name()));
    }
    if (type == XML_READER_TYPE_TEXT || type == XML_READER_TYPE_WHITESPACE ||
        type == XML_READER_TYPE_SIGNIFICANT_WHITESPACE) {
      content += view(xmlTextReaderConstValue(reader));
    }
  }
  return content;
}

void XmlReader::fail(std::string_view message) const {
  const long line = xmlGetLineNo(xmlTextReaderCurrentNode(state_->reader.get()));
  throw InputError(state_->source.name(), static_cast<std::size_t>(std::max(line, 0L)), message);
}

}  // namespace wortkern
