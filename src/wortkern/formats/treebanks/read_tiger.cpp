#include <fmt/core.h>

#include <unordered_map>
#include <utility>

#include "wortkern/formats/table.hpp"
#include "wortkern/formats/treebanks/builder.hpp"
#include "wortkern/formats/treebanks/treebanks.hpp"
#include "wortkern/formats/xml_reader.hpp"

namespace wortkern {
namespace {

struct Edge {
  std::int32_t parent;
  std::string child;
  Tag label;
};

/// Reads an <s>, and returns how many secondary edges it has.
std::size_t read_sentence(XmlReader& xml, TreebankBuilder& builder) {
  const std::string id = xml.attribute("id");
  const auto fail = [&](std::string_view cause) { xml.fail(fmt::format("in sentence {}, {}", in_quotes(id), cause)); };
  builder.name_sentence(id, 0);
  std::vector<Phrase> nodes;
  std::unordered_map<std::string, std::size_t> node_of_id;
  std::vector<Edge> edges;
  std::size_t secondary_edges = 0;
  for (const int depth = xml.depth(); xml.next_inside(depth);) {
    const std::string_view name = xml.name();
    if (name == "t" || name == "nt") {
      const std::string node_id = xml.attribute("id");
      if (!node_of_id.emplace(node_id, nodes.size()).second) {
        fail(fmt::format("two nodes have the ID {}; rename one", in_quotes(node_id)));
      }
    }
    if (name == "t") {
      const std::string form = xml.attribute("word");
      if (form.empty()) fail("a <t> has no word; add the attribute word=\"…\"");
      nodes.push_back(builder.add({form, unless_dashes(xml.attribute("pos")), unless_dashes(xml.attribute("lemma")),
                                   unless_dashes(xml.attribute("morph"))}));
    } else if (name == "nt") {
      nodes.push_back({.category = builder.tag(xml.attribute("cat"))});
    } else if (name == "edge") {
      if (nodes.empty() || nodes.back().token >= 0) fail("an <edge> stands outside an <nt>; move it into its phrase");
      edges.push_back({static_cast<std::int32_t>(nodes.size()) - 1, xml.attribute("idref"),
                       builder.tag(unless_dashes(xml.attribute("label")))});
    } else if (name == "secedge") {
      ++secondary_edges;
    }
  }
  for (const Edge& edge : edges) {
    const auto found = node_of_id.find(edge.child);
    if (found == node_of_id.end())
      fail(fmt::format("an edge leads to {}, which is no node of it; correct the idref", in_quotes(edge.child)));
    Phrase& child = nodes[found->second];
    if (child.parent != kRoot)
      fail(fmt::format("{} has two parents; make one edge a <secedge>", in_quotes(edge.child)));
    child.parent = edge.parent;
    child.edge = edge.label;
  }
  if (!builder.end_graph(std::move(nodes))) fail("the edges form a cycle; remove one of them");
  return secondary_edges;
}

}  // namespace

Corpus read_tiger(ByteSource source, const ReadOptions& /*options*/) {
  TreebankBuilder builder(source.name());
  XmlReader xml(std::move(source));
  std::size_t secondary_edges = 0;
  while (xml.next()) {
    if (xml.name() == "subcorpus") {
      if (!xml.attribute("external").empty()) xml.fail("this subcorpus lies in another file; read that file itself");
      builder.begin_document({{"id", xml.attribute("name")}, {"label", xml.attribute("label")}}, 0);
    } else if (xml.name() == "s") {
      secondary_edges += read_sentence(xml, builder);
    }
  }
  builder.note_skipped(secondary_edges, "secondary edge");
  return builder.finish("TIGER-XML, with <t> elements inside <s>");
}

}  // namespace wortkern
