#include <libxml/HTMLparser.h>
#include <re2/re2.h>

#include <memory>
#include <set>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/formats/decode_text.hpp"
#include "wortkern/formats/documents/readers.hpp"
#include "wortkern/formats/text_file.hpp"
#include "wortkern/formats/xml_text.hpp"

namespace wortkern {
namespace {

std::string stated_encoding(std::string_view bytes, const std::string& otherwise) {
  static const RE2 kCharset(R"((?i)<(?:meta[^>]*charset|\?xml[^>]*encoding)\s*=\s*["']?([\w-]+))", RE2::Latin1);
  if (bytes.starts_with(kByteOrderMark)) return {};
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) return "utf-16";
  std::string name;
  if (!RE2::PartialMatch(std::string(bytes.substr(0, 4096)), kCharset, &name)) return otherwise;
  name = fold_case(name);
  return name == "iso-8859-1" || name == "us-ascii" ? "windows-1252" : name;  // as browsers read them
}

bool is_left_out(const xmlNode& element) {
  static const std::set<std::string_view> kNames{"script", "style", "template", "noscript",
                                                 "del",    "rt",    "svg",      "select"};
  // Word marks its comments and deletions with classes.
  static const RE2 kUnseen(R"((?i)display\s*:\s*none|mso-element\s*:\s*comment|msoDel|MsoCommentReference)");
  for (const xmlAttr* attribute = element.properties; attribute != nullptr; attribute = attribute->next) {
    const std::string_view name = view(attribute->name);
    if (name == "hidden") return true;
    if ((name == "style" || name == "class") && attribute->children != nullptr &&
        RE2::PartialMatch(std::string(view(attribute->children->content)), kUnseen))
      return true;
  }
  return kNames.contains(view(element.name));
}

class HtmlText {
 public:
  /// Returns whether its children count.
  bool enter(const xmlNode& node) {
    if (node.type == XML_TEXT_NODE) add(view(node.content));
    if (node.type != XML_ELEMENT_NODE || is_left_out(node)) return false;
    const std::string_view name = view(node.name);
    if (name == "title") {
      if (title_.empty() && node.children != nullptr) title_ = view(node.children->content);
      return false;
    }
    if (name == "br") builder_.end(Break::kSoft);
    end_block(name);
    if (node.children == nullptr) return false;
    if (name == "pre") ++preformatted_;
    return true;
  }

  void leave(const xmlNode& element) {
    if (view(element.name) == "pre") --preformatted_;
    end_block(view(element.name));
  }

  Prose finish() { return builder_.finish(title_); }

 private:
  void add(std::string_view text) {
    if (preformatted_ == 0) return builder_.add_collapsed(text);
    while (text.find('\n') != std::string_view::npos) {
      builder_.add(take_until(text, '\n'));
      builder_.end(Break::kSoft);
    }
    builder_.add(text);
  }

  void end_block(std::string_view name) {
    static const std::set<std::string_view> kBlocks{
        "address", "article",    "aside",  "blockquote", "caption", "center", "dd",  "details", "div", "dl",
        "dt",      "figcaption", "figure", "footer",     "form",    "h1",     "h2",  "h3",      "h4",  "h5",
        "h6",      "header",     "hr",     "legend",     "li",      "main",   "nav", "ol",      "p",   "pre",
        "section", "summary",    "table",  "td",         "th",      "tr",     "ul"};
    if (kBlocks.contains(name)) builder_.end(Break::kHard);
  }

  ProseBuilder builder_;
  std::string title_;
  int preformatted_ = 0;
};

}  // namespace

Prose read_html(ByteSource source, const std::string& encoding) {
  const std::string name = source.name();
  std::string html = document_bytes(std::move(source));
  const std::string stated = stated_encoding(html, encoding);
  try {
    html = decode_text(std::move(html), stated, name);
  } catch (const UsageError&) {
    if (stated == encoding) throw;
    throw InputError(name, 0, "states the unknown encoding " + stated + "; save it as UTF-8");
  } catch (const InputError&) {
    if (stated == encoding || stated.empty()) throw;
    throw InputError(name, 0, "is not in the encoding that it states, " + stated + "; correct its charset");
  }
  constexpr int kOptions = HTML_PARSE_RECOVER | HTML_PARSE_NONET | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING |
                           HTML_PARSE_IGNORE_ENC | static_cast<int>(XML_PARSE_HUGE);
  const std::unique_ptr<xmlDoc, void (*)(xmlDoc*)> page(
      htmlReadMemory(html.data(), static_cast<int>(html.size()), nullptr, "UTF-8", kOptions), xmlFreeDoc);
  HtmlText text;
  // No recursion, as tags that are never closed nest without bound.
  for (const xmlNode* node = page ? page->children : nullptr; node != nullptr;) {
    if (text.enter(*node)) {
      node = node->children;
      continue;
    }
    while (node->next == nullptr && node->parent->type == XML_ELEMENT_NODE) text.leave(*(node = node->parent));
    node = node->next;
  }
  return text.finish();
}

}  // namespace wortkern
