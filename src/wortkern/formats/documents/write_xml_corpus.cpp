#include "wortkern/formats/documents/xml_corpus.hpp"

namespace wortkern {
namespace {

constexpr std::string_view kDeclaration = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";

/// Appends markup, users' text and markup again.
void put(std::string& xml, std::string_view before, std::string_view text, std::string_view after = {}) {
  xml += before;
  const bool is_attribute = before.ends_with('"');
  for (const char c : text) {
    if (c == '&') {
      xml += "&amp;";
    } else if (c == '<' || c == '>') {
      xml += c == '<' ? "&lt;" : "&gt;";
    } else if (is_attribute && (c == '"' || c == '\t')) {
      xml += c == '"' ? "&quot;" : "&#9;";
    } else {
      xml += c;
    }
  }
  xml += after;
}

void put_tei_header(std::string& xml, const CorpusText& text) {
  put(xml, "<teiHeader><fileDesc>\n<titleStmt><title>", text.prose.title, "</title></titleStmt>\n");
  xml += "<publicationStmt><p/></publicationStmt>\n";
  if (!text.metadata.empty()) xml += "<notesStmt>\n";
  for (const auto& [name, value] : text.metadata) {
    put(xml, R"(<note type="metadata" n=")", name);
    put(xml, "\">", value, "</note>\n");
  }
  if (!text.metadata.empty()) xml += "</notesStmt>\n";
  xml += "<sourceDesc><p/></sourceDesc>\n</fileDesc></teiHeader>\n";
}

}  // namespace

std::string corpus_xml(const std::vector<CorpusText>& texts) {
  std::string xml(kDeclaration);
  xml += "<corpus version=\"1\">\n";
  for (const CorpusText& text : texts) {
    put(xml, "  <text id=\"", text.id, "\">\n");
    put(xml, "    <title>", text.prose.title, "</title>\n");
    for (const auto& [name, value] : text.metadata) {
      put(xml, "    <meta name=\"", name);
      put(xml, "\">", value, "</meta>\n");
    }
    for (const Paragraph& paragraph : text.prose.paragraphs) {
      xml += paragraph.end == Break::kHard ? R"(    <par type="hard")" : R"(    <par type="soft")";
      put(xml, paragraph.is_note ? " role=\"note\">" : ">", paragraph.text, "</par>\n");
    }
    xml += "  </text>\n";
  }
  return xml += "</corpus>\n";
}

std::string corpus_tei(const std::vector<CorpusText>& texts) {
  std::string xml(kDeclaration);
  xml += "<teiCorpus xmlns=\"http://www.tei-c.org/ns/1.0\">\n";
  put_tei_header(xml, {});
  for (const CorpusText& text : texts) {
    put(xml, "<TEI n=\"", text.id, "\">\n");
    put_tei_header(xml, text);
    xml += "<text xml:space=\"preserve\"><body>\n";
    bool is_open = false;
    for (const Paragraph& paragraph : text.prose.paragraphs) {
      put(xml, is_open ? "<lb/>" : paragraph.is_note ? "<note>" : "<p>", paragraph.text);
      is_open = paragraph.end == Break::kSoft;
      if (!is_open) xml += paragraph.is_note ? "</note>\n" : "</p>\n";
    }
    xml += "</body></text>\n</TEI>\n";
  }
  return xml += "</teiCorpus>\n";
}

}  // namespace wortkern
