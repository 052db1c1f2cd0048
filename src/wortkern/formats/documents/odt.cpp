// OpenDocument text, read as if all tracked changes were accepted.
#include <algorithm>
#include <cstdlib>
#include <set>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/formats/documents/readers.hpp"
#include "wortkern/formats/xml_events.hpp"

namespace wortkern {
namespace {

class OpenText : public XmlHandler {
 public:
  bool start(const XmlTag& tag) override {
    static const std::set<std::string_view> kSkipped{"tracked-changes", "annotation", "note-citation", "ruby-text",
                                                     "hidden-text",     "desc",       "binary-data",   "script"};
    const std::string_view name = tag.name;
    if (skipped_depth_ > 0) {
      ++skipped_depth_;
      return true;
    }
    if (paragraph_depth_ > 0) builder.add_collapsed(tag.text_before);
    if (name == "style") {
      style_ = tag["name"];
      if (tag["parent-style-name"] == "Title") title_styles_.insert(style_);
    } else if (name == "text-properties") {
      if (tag["display"] == "none") hidden_styles_.insert(style_);
    } else if (kSkipped.contains(name) || (name == "title" && tag.space.find("svg") != std::string_view::npos) ||
               tag["display"] == "none" || hidden_styles_.contains(tag["style-name"])) {
      skipped_depth_ = 1;
    } else if (name == "p" || name == "h") {
      builder.end(Break::kHard);
      ++paragraph_depth_;
      is_title_ = title_styles_.contains(tag["style-name"]);
    } else if (name == "s") {
      builder.add(std::string(std::clamp(std::strtol(std::string(tag["c"]).c_str(), nullptr, 10), 1L, 20L), ' '));
    } else if (name == "tab") {
      builder.add("\t");
    } else if (name == "line-break") {
      builder.end(Break::kSoft);
    } else if (name == "note-body") {
      builder.set_in_note(true);
    }
    return true;
  }

  void end(std::string_view name, std::string_view text) override {
    if (skipped_depth_ > 0) {
      --skipped_depth_;
      return;
    }
    if (paragraph_depth_ > 0) builder.add_collapsed(text);
    if (name == "note-body") builder.set_in_note(false);
    if (name != "p" && name != "h") return;
    if (std::exchange(is_title_, false)) builder.take_as_title();
    builder.end(Break::kHard);
    --paragraph_depth_;
  }

  ProseBuilder builder;

 private:
  std::string style_;
  std::set<std::string, std::less<>> title_styles_{"Title"};
  std::set<std::string, std::less<>> hidden_styles_;
  std::size_t skipped_depth_ = 0;
  std::size_t paragraph_depth_ = 0;
  bool is_title_ = false;
};

}  // namespace

Prose read_odt(ByteSource source, const std::string& /*encoding*/) {
  constexpr std::string_view kManifest = "META-INF/manifest.xml";
  const ZipArchive zip = open_package(std::move(source));
  if (has_part(zip, kManifest) && document_bytes(zip.open(kManifest)).find("encryption-data") != std::string::npos)
    throw InputError(zip.name(), 0, "is encrypted; save it without a password");
  OpenText text;
  parse_xml(document_bytes(zip.open("content.xml")), zip.name(), text);
  return text.builder.finish(stated_title(zip, "meta.xml"));
}

}  // namespace wortkern
