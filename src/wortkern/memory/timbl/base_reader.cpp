#include <fmt/core.h>

#include <algorithm>

#include "wortkern/base/error.hpp"
#include "wortkern/base/numbers.hpp"
#include "wortkern/formats/text_file.hpp"
#include "wortkern/memory/timbl/base_file.hpp"
#include "wortkern/memory/timbl/data_file.hpp"

namespace wortkern {
namespace {

class BaseReader {
 public:
  explicit BaseReader(const std::string& path) : path_(path), bytes_(read_bytes(path)), rest_(bytes_) {}

  InstanceBase read() {
    while (rest_.starts_with('#')) read_header(strip(take_until(rest_, '\n').substr(1)));
    expect(has_version_ && depth_ > 0, "a header with a permutation and version 4");
    base_.instances = Instances(base_.permutation.size());
    path_values_.resize(base_.permutation.size());
    if (hashed_) {
      read_table("Classes", base_.instances.classes, classes_);
      read_table("Features", base_.instances.values, values_);
    }
    const DecisionTree::Node root = read_node(0, 0);
    expect(strip(rest_).empty(), "the end");
    if (base_.pruned) base_.pruned->root = root;
    if (has_exemplar_weights_) base_.instances.exemplar_weights.resize(base_.instances.size(), 1);
    return std::move(base_);
  }

 private:
  void expect(bool holds, std::string_view what) const {
    if (holds) return;
    const auto line = std::count(bytes_.begin(), bytes_.end() - static_cast<std::ptrdiff_t>(rest_.size()), '\n') + 1;
    throw InputError(path_, static_cast<std::size_t>(line),
                     fmt::format("an instance base needs {} here; write it anew with -I", what));
  }

  /// Counted from 0.
  std::vector<std::size_t> feature_list(std::string_view text, std::size_t count) const {
    std::vector<std::size_t> features;
    while (!strip(text).empty()) {
      features.push_back(parse_count(strip(take_until(text, ','))).value_or(0) - 1);
      expect(features.back() < count, "numbers of features");
    }
    return features;
  }

  void read_header(std::string_view line) {
    has_version_ = has_version_ || line.starts_with("Version 4");
    hashed_ = hashed_ || line.ends_with("(Hashed)");
    const std::string_view key = take_until(line, ':');
    if (key == "Status" && strip(line) == "pruned") base_.pruned.emplace();
    if (key == "Bin_Size") base_.bins = std::clamp<std::size_t>(parse_count(strip(line)).value_or(20), 1, 10'000);
    if (key == "Numeric") {
      for (const std::size_t i : feature_list(take_until(line, '.'), base_.metrics.size())) {
        if (base_.metrics[i] != Metric::kIgnore) base_.metrics[i] = Metric::kNumeric;
      }
    }
    if (key != "Permutation") return;
    take_until(line, '<');
    line = take_until(line, '>');
    std::vector<std::size_t>& order = base_.permutation = feature_list(take_until(line, '!'), kMaxFeatures);
    depth_ = order.size();
    for (const std::size_t i : feature_list(line, kMaxFeatures)) order.push_back(i);
    base_.metrics.assign(order.size(), Metric::kNumeric);
    for (std::size_t level = 0; level < order.size(); ++level) {
      expect(order[level] < order.size() && base_.metrics[order[level]] == Metric::kNumeric, "each feature once");
      base_.metrics[order[level]] = level < depth_ ? Metric::kOverlap : Metric::kIgnore;
    }
  }

  void read_table(std::string_view title, SymbolTable& table, std::vector<Symbol>& symbols) {
    expect(strip(take_until(rest_, '\n')) == title, title);
    while (!rest_.empty() && rest_[0] >= '0' && rest_[0] <= '9') {
      expect(parse_count(word()) == symbols.size() + 1, "the next number");
      const std::string_view name = take_until(rest_, '\n');
      expect(name.size() > 1, "a name");
      symbols.push_back(table.intern(name.substr(1)));
    }
  }

  void skip_blanks() {
    while (!rest_.empty() && (rest_[0] == ' ' || rest_[0] == '\n' || rest_[0] == '\t')) rest_.remove_prefix(1);
  }

  bool take(char mark) {
    skip_blanks();
    if (!rest_.starts_with(mark)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  /// Up to white space; a number ends at punctuation too.
  std::string_view word(bool is_number = false) {
    skip_blanks();
    const auto end = std::ranges::find_if(rest_, [&](char byte) {
      if (is_number && (byte == ',' || byte == '(' || byte == ')' || byte == '[' || byte == '{' || byte == '}'))
        return true;
      return byte == ' ' || byte == '\n' || byte == '\t';
    });
    const std::string_view text(rest_.begin(), end);
    rest_.remove_prefix(text.size());
    return text;
  }

  Symbol read_name(SymbolTable& table, const std::vector<Symbol>& symbols) {
    if (!hashed_) return table.intern(word());
    const std::size_t index = parse_count(word(true)).value_or(0) - 1;
    expect(index < symbols.size(), "the number of a listed class or value");
    return symbols[index];
  }

  void read_classes(std::size_t level, std::vector<ClassCount>& classes) {
    Instances& instances = base_.instances;
    do {
      const Symbol label = read_name(instances.classes, classes_);
      const std::size_t count = parse_count(word(true)).value_or(0);
      expect(count > 0 && count <= UINT32_MAX, "a count");
      const std::string_view weight_text = word(true);
      const double weight = weight_text.empty() ? 1 : parse_number(weight_text).value_or(0);
      expect(weight > 0, "a weight above 0");
      if (base_.pruned) {
        add_count(classes, {label, static_cast<std::uint32_t>(count)});
      } else if (level == depth_) {
        expect((instances.size() + 1) * path_values_.size() <= kMaxFeatureCells, "fewer instances");
        has_exemplar_weights_ = has_exemplar_weights_ || !weight_text.empty();
        instances.add(path_values_, label, static_cast<std::uint32_t>(count), weight);
      }
    } while (take(','));
    expect(take('}'), "'}'");
  }

  DecisionTree::Node read_node(Symbol symbol, std::size_t level) {
    expect(take('('), "'('");
    // Classes are numbered in the order of the root's distribution, which follows its own class.
    const std::string_view name = hashed_ ? std::string_view() : word();
    Symbol label = hashed_ ? read_name(base_.instances.classes, classes_) : 0;
    std::vector<ClassCount> classes;
    const bool has_classes = take('{');
    expect(has_classes || base_.pruned || level < depth_, "the classes of a leaf");
    if (has_classes) read_classes(level, classes);
    if (!hashed_) label = base_.instances.classes.intern(name);
    std::vector<DecisionTree::Node> children;
    if (take('[')) {
      expect(level < depth_, "a leaf");
      do {
        const Symbol value = path_values_[base_.permutation[level]] = read_name(base_.instances.values, values_);
        const DecisionTree::Node child = read_node(value, level + 1);
        if (base_.pruned) children.push_back(child);
      } while (take(','));
      expect(take(']'), "']'");
    } else {
      expect(base_.pruned || level == depth_, "'['");
    }
    expect(take(')'), "')'");
    std::ranges::sort(children, {}, &DecisionTree::Node::symbol);
    return base_.pruned ? base_.pruned->join(symbol, label, classes, children) : DecisionTree::Node{};
  }

  std::string path_;
  std::string bytes_;
  std::string_view rest_;
  InstanceBase base_;
  bool has_version_ = false;
  bool hashed_ = false;
  bool has_exemplar_weights_ = false;
  std::size_t depth_ = 0;
  std::vector<Symbol> classes_;
  std::vector<Symbol> values_;
  /// The values on the way to the node in hand, by feature.
  std::vector<Symbol> path_values_;
};

}  // namespace

InstanceBase read_base(const std::string& path) { return BaseReader(path).read(); }

}  // namespace wortkern
