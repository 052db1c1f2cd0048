// Office Open XML (ECMA-376), read as if all tracked changes were accepted.
#include <algorithm>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/formats/documents/readers.hpp"
#include "wortkern/formats/xml_events.hpp"

namespace wortkern {
namespace {

bool is_on(const XmlTag& tag) { return tag["val"] != "0" && tag["val"] != "false" && tag["val"] != "off"; }

class WordText : public XmlHandler {
 public:
  bool start(const XmlTag& tag) override {
    const std::string_view name = tag.name;
    if (skipped_depth_ > 0) {
      ++skipped_depth_;
    } else if (name == "rPrChange" || name == "pPrChange" || name == "Fallback" || name == "rt") {
      skipped_depth_ = 1;  // former formatting, a second copy of a text box, a reading aid
    } else if (name == "pPr") {
      in_properties_ = true;
    } else if (in_properties_) {
      is_title_ |= name == "pStyle" && (tag["val"] == "Title" || tag["val"] == "Titel");
      joins_next_ |= name == "del" || name == "moveFrom";  // the paragraph mark is deleted
    } else if (name == "del" || name == "moveFrom") {
      skipped_depth_ = 1;
    } else if (name == "vanish") {
      is_hidden_ = is_on(tag);
    } else if (name == "footnoteReference" || name == "endnoteReference") {
      if (!is_hidden_) cited_.push_back(std::string(name.substr(0, name.find('R'))) + std::string(tag["id"]));
    } else if (name == "footnote" || name == "endnote") {
      // A note whose mark is deleted is deleted with it.
      if (!std::ranges::binary_search(cited_, std::string(name) + std::string(tag["id"]))) skipped_depth_ = 1;
    } else if (name == "txbxContent") {
      builder.end(Break::kHard);
    } else if (!is_hidden_) {
      if (name == "br" || name == "cr") builder.end(Break::kSoft);
      if (name == "tab" || name == "ptab") builder.add("\t");
      if (name == "noBreakHyphen") builder.add("-");
    }
    return true;
  }

  void end(std::string_view name, std::string_view text) override {
    if (skipped_depth_ > 0) {
      --skipped_depth_;
    } else if (name == "t") {
      if (!is_hidden_) builder.add(text);
    } else if (name == "r") {
      is_hidden_ = false;
    } else if (name == "pPr") {
      in_properties_ = false;
    } else if (name == "p" || name == "tc") {
      if (std::exchange(is_title_, false)) builder.take_as_title();
      if (!std::exchange(joins_next_, false)) builder.end(Break::kHard);
    }
  }

  void read_notes(const ZipArchive& zip) {
    if (cited_.empty()) return;
    std::ranges::sort(cited_);
    builder.set_in_note(true);
    for (const char* part : {"word/footnotes.xml", "word/endnotes.xml"}) {
      if (has_part(zip, part)) parse_xml(document_bytes(zip.open(part)), zip.name(), *this);
    }
  }

  ProseBuilder builder;

 private:
  std::vector<std::string> cited_;
  std::size_t skipped_depth_ = 0;
  bool in_properties_ = false;
  bool is_title_ = false;
  bool is_hidden_ = false;
  bool joins_next_ = false;
};

}  // namespace

Prose read_docx(ByteSource source, const std::string& /*encoding*/) {
  const ZipArchive zip = open_package(std::move(source));
  // Word on the web calls it document2.xml.
  const auto main = std::ranges::find_if(zip.members(), [](const std::string& part) {
    return part.starts_with("word/document") && part.ends_with(".xml");
  });
  if (main == zip.members().end()) throw InputError(zip.name(), 0, "is no Word document; save it as docx");
  WordText text;
  parse_xml(document_bytes(zip.open(*main)), zip.name(), text);
  text.read_notes(zip);
  Prose prose = text.builder.finish(stated_title(zip, "docProps/core.xml"));
  if (std::ranges::any_of(zip.members(), [](const std::string& part) { return part.starts_with("word/afchunk"); }))
    prose.warning = "It embeds another file, whose text is left out; open it in Word and save it again.";
  return prose;
}

}  // namespace wortkern
