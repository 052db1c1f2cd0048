#include <fmt/format.h>

#include <iterator>

#include "wortkern/base/output_file.hpp"
#include "wortkern/memory/timbl/base_file.hpp"

namespace wortkern {
namespace {

class BaseWriter {
 public:
  BaseWriter(const Memory& memory, const std::string& path, BaseStyle style)
      : memory_(memory), style_(style), file_(path) {}

  void write() {
    const bool pruned = memory_.options.algorithm == MemoryAlgorithm::kIgTree;
    put("# Status: {}\n# Permutation: {}\n", pruned ? "pruned" : "complete", permutation_text(memory_, '!'));
    put_numeric();
    put("# Bin_Size: {}\n# Version 4{}\n#\n", memory_.options.bins, style_.hashed ? " (Hashed)" : "");
    if (style_.hashed) {
      put_table("Classes", memory_.instances.classes);
      put_table("Features", memory_.instances.values);
      text_ += '\n';
    }
    if (pruned) {
      put_node(memory_.tree.root, 0);
    } else {
      put_range(memory_.points.all(), 0);
    }
    file_.write(text_);
    file_.commit();
  }

 private:
  template <class... Items>
  void put(fmt::format_string<Items...> pattern, Items&&... items) {
    fmt::format_to(std::back_inserter(text_), pattern, std::forward<Items>(items)...);
  }

  void put_numeric() {
    std::vector<std::size_t> numeric;
    std::vector<std::string> ranges;
    for (std::size_t i = 0; i < memory_.features.size(); ++i) {
      const Feature& feature = memory_.features[i];
      if (!compares_numbers(feature.metric)) continue;
      numeric.push_back(i + 1);
      ranges.push_back(fmt::format("{} [{:g}-{:g}] ", i + 1, feature.range.low, feature.range.high));
    }
    put("# Numeric: {}.\n", fmt::join(numeric, ", "));
    if (!ranges.empty()) put("# Ranges: {}.\n", fmt::join(ranges, ", "));
  }

  void put_table(std::string_view title, const SymbolTable& table) {
    put("{}\n", title);
    for (Symbol symbol = 1; symbol < table.size(); ++symbol) put("{}\t{}\n", symbol, table[symbol]);
  }

  void put_name(const SymbolTable& table, Symbol symbol) {
    text_ += style_.hashed ? fmt::format_int(symbol).c_str() : table[symbol];
  }

  void open(Symbol label, std::span<const ClassCount> classes, const double* exemplar_weights = nullptr) {
    text_ += '(';
    put_name(memory_.instances.classes, label);
    if (!style_.hashed) text_ += ' ';
    for (std::size_t i = 0; i < classes.size(); ++i) {
      text_ += i == 0 ? "{ " : ", ";
      put_name(memory_.instances.classes, classes[i].label);
      put(" {}", classes[i].count);
      if (exemplar_weights != nullptr) put(" {:g}", exemplar_weights[i]);
    }
    if (!classes.empty()) text_ += " }";
  }

  void branch(bool is_first, Symbol symbol, std::size_t level) {
    text_ += is_first ? '[' : ',';
    put_name(memory_.instances.values, symbol);
    if (!style_.hashed) text_ += level == 0 ? " " : "  ";
  }

  void close(bool has_children) {
    text_ += has_children ? "]\n)\n" : ")\n";
    if (text_.size() < (1U << 20U)) return;
    file_.write(text_);
    text_.clear();
  }

  void put_node(const DecisionTree::Node& node, std::size_t level) {
    open(node.label, level == 0 || style_.distributions ? memory_.tree.classes(node) : std::span<const ClassCount>());
    const std::span<const DecisionTree::Node> children = memory_.tree.children(node);
    for (const DecisionTree::Node& child : children) {
      branch(&child == children.data(), child.symbol, level);
      put_node(child, level + 1);
    }
    close(!children.empty());
  }

  void put_range(PointRange range, std::size_t level) {
    const Points& points = memory_.points;
    const std::vector<ClassCount> classes = points.classes(range);
    const bool is_leaf = level == points.width;
    open(winner_of(classes, {memory_.class_counts}).label,
         is_leaf || level == 0 || style_.distributions ? classes : std::span<const ClassCount>(),
         is_leaf && !points.exemplar_weights.empty() ? &points.exemplar_weights[points.class_starts[range.begin]]
                                                     : nullptr);
    for (PointRange rest = range; !is_leaf && rest.size() > 0;) {
      const PointRange part = points.first_branch(rest, level);
      branch(part.begin == range.begin, memory_.levels[level]->symbols[points[part.begin][level]], level);
      put_range(part, level + 1);
      rest.begin = part.end;
    }
    close(!is_leaf);
  }

  const Memory& memory_;
  BaseStyle style_;
  OutputFile file_;
  std::string text_;
};

}  // namespace

std::string permutation_text(const Memory& memory, char mark) {
  std::string text = "<";
  for (std::size_t level = 0; level < memory.permutation.size(); ++level) {
    if (level > 0) text += level == memory.levels.size() ? mark : ',';
    text += fmt::format(" {}", memory.permutation[level] + 1);
  }
  return text + " >";
}

void write_base(const Memory& memory, const std::string& path, BaseStyle style) {
  BaseWriter(memory, path, style).write();
}

}  // namespace wortkern
