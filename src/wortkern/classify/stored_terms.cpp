#include "wortkern/classify/stored_terms.hpp"

#include <algorithm>

namespace wortkern {
namespace {

bool cuts_up(const std::vector<std::size_t>& starts, std::size_t size) {
  return !starts.empty() && starts.front() == 0 && starts.back() == size && std::ranges::is_sorted(starts);
}

bool has_all_children(std::span<const ForestNode> nodes) {
  std::size_t missing = 0;
  for (const ForestNode& node : nodes) missing = std::max<std::size_t>(missing, 1) - 1 + node.arity;
  return missing == 0;
}

}  // namespace

void write_setting_term(const Setting::Term& term, BinaryWriter& writer) {
  Kernel kernel = term.kernel;
  kernel.file = "stored";  // the entries are in the model, and the path is no one else's business
  writer.write(std::string(layer_name(term.layer)), to_string(kernel), term.weight);
}

Setting::Term read_setting_term(BinaryReader& reader) {
  std::string layer;
  std::string kernel;
  double weight = 0;
  reader.read(layer, kernel, weight);
  return {parse_layer(layer), parse_kernel(kernel), weight};
}

void write_encoded(const EncodedLayer& encoded, BinaryWriter& writer) {
  writer.write(encoded.sequences.symbols, encoded.sequences.starts, encoded.forests.nodes, encoded.forests.starts);
}

EncodedLayer read_encoded(BinaryReader& reader) {
  EncodedLayer encoded;
  auto& [sequences, forests] = encoded;
  reader.read(sequences.symbols, sequences.starts, forests.nodes, forests.starts);
  reader.require(cuts_up(sequences.starts, sequences.symbols.size()) && cuts_up(forests.starts, forests.nodes.size()) &&
                 (forests.size() == 0 || forests.size() == sequences.size()));
  for (std::size_t i = 0; i < forests.size(); ++i) reader.require(has_all_children(forests[i]));
  return encoded;
}

}  // namespace wortkern
