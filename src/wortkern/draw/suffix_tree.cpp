#include "wortkern/draw/suffix_tree.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <span>

namespace wortkern {
namespace {

struct Builder {
  /// `starts` are sorted suffixes that share `depth` symbols.
  void add_children(std::span<const std::size_t> starts, std::size_t depth, std::int32_t parent) {
    while (!starts.empty()) {
      const std::size_t first = starts.front();
      const auto own = starts.first(std::ranges::count(starts, symbols[first + depth],
                                                       [&](std::size_t start) { return symbols[start + depth]; }));
      starts = starts.subspan(own.size());
      NodeLabel label{{{LabelLine::Kind::kDetail,
                        own.size() == 1 ? fmt::format("at {}", first + 1) : fmt::format("{}×", own.size())}}};
      std::size_t end = depth;
      for (; own.back() + end < symbols.size() && symbols[first + end] == symbols[own.back() + end]; ++end) {
        label.edge +=
            fmt::format("{}{}", end > depth ? joint : "", symbols[first + end].empty() ? "∎" : symbols[first + end]);
      }
      result.tree.push_back({parent, 0});
      result.labels.push_back(label);
      if (own.size() > 1) add_children(own, end, static_cast<std::int32_t>(result.tree.size() - 1));
    }
  }

  std::vector<std::string> symbols;
  std::string_view joint;
  LabelledTree result{{{kRoot, 0}}, {{{{LabelLine::Kind::kCategory, "root"}}}}};
};

}  // namespace

LabelledTree label_suffix_tree(std::vector<std::string> symbols, std::string_view joint) {
  std::vector<std::size_t> starts(symbols.size());
  std::iota(starts.begin(), starts.end(), 0);
  symbols.emplace_back();  // the end, which no symbol equals
  std::ranges::sort(starts, [&](std::size_t a, std::size_t b) {
    return std::ranges::lexicographical_compare(std::span(symbols).subspan(a), std::span(symbols).subspan(b));
  });
  Builder builder{std::move(symbols), joint};
  builder.add_children(starts, 0, 0);
  return builder.result;
}

}  // namespace wortkern
