#include "wortkern/classify/features/suffix_automaton.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace wortkern {
namespace {

using State = SuffixAutomaton::State;
constexpr std::uint32_t kNone = 0xFFFFFFFF;

/// The online construction. Most states have one edge, which they hold themselves; further ones are hashed.
class Builder {
 public:
  std::uint32_t extend(std::uint32_t last, Symbol symbol) {
    if (target(last, symbol) != nullptr) return reach(last, symbol);
    const std::uint32_t added = nodes_.size();
    nodes_.push_back({nodes_[last].length + 1, 0});
    std::uint32_t state = last;
    for (; state != kNone && target(state, symbol) == nullptr; state = nodes_[state].link)
      add_edge(state, symbol, added);
    if (state != kNone) {
      const std::uint32_t link = reach(state, symbol);
      nodes_[added].link = link;
    }
    return added;
  }

  void freeze(SuffixAutomaton& automaton) {
    automaton.states.reserve(nodes_.size() + 1);
    automaton.edges.reserve(nodes_.size() + hashed_);
    for (std::uint32_t state = 0; state < nodes_.size(); ++state) {
      const auto first = static_cast<std::uint32_t>(automaton.edges.size());
      automaton.states.push_back({nodes_[state].length, state == 0 ? 0 : nodes_[state].link, first});
      for_each_edge(state, [&](Symbol symbol, std::uint32_t to) { automaton.edges.push_back({symbol, to}); });
      std::ranges::sort(std::span(automaton.edges).subspan(first), {}, &SuffixAutomaton::Edge::symbol);
    }
    automaton.states.push_back({0, 0, static_cast<std::uint32_t>(automaton.edges.size())});
  }

 private:
  struct Edge {
    Symbol symbol = kNone;
    std::uint32_t target = 0;
    Symbol next = kNone;  ///< of the same state
  };
  struct Node {
    std::uint32_t length;
    std::uint32_t link;
    Edge edge;
  };
  struct Slot {
    std::uint32_t state = kNone;
    Edge edge;
  };

  /// The state whose longest substring is that of `state` plus `symbol`, split off if need be.
  std::uint32_t reach(std::uint32_t state, Symbol symbol) {
    const std::uint32_t longer = *target(state, symbol);
    if (nodes_[longer].length == nodes_[state].length + 1) return longer;
    const std::uint32_t shorter = nodes_.size();
    nodes_.push_back({nodes_[state].length + 1, nodes_[longer].link});
    nodes_[longer].link = shorter;
    for_each_edge(longer, [&](Symbol on, std::uint32_t to) { add_edge(shorter, on, to); });
    for (; state != kNone && *target(state, symbol) == longer; state = nodes_[state].link)
      *target(state, symbol) = shorter;
    return shorter;
  }

  Slot& slot(std::uint32_t state, Symbol symbol) {
    std::size_t i = ((std::uint64_t{state} << 32U | symbol) * 0x9E3779B97F4A7C15U >> 32U) * slots_.size() >> 32U;
    while (slots_[i].state != kNone && (slots_[i].state != state || slots_[i].edge.symbol != symbol)) {
      i = (i + 1) & (slots_.size() - 1);
    }
    return slots_[i];
  }

  std::uint32_t* target(std::uint32_t state, Symbol symbol) {
    Edge& first = nodes_[state].edge;
    if (first.symbol == symbol) return &first.target;
    if (first.next == kNone) return nullptr;
    Slot& found = slot(state, symbol);
    return found.state == kNone ? nullptr : &found.edge.target;
  }

  void add_edge(std::uint32_t state, Symbol symbol, std::uint32_t to) {
    Edge& first = nodes_[state].edge;
    if (first.symbol == kNone) {
      first = {symbol, to};
      return;
    }
    if (3 * ++hashed_ > 2 * slots_.size()) {
      for (const Slot& old : std::exchange(slots_, Buffer<Slot>(2 * slots_.size()))) {
        if (old.state != kNone) slot(old.state, old.edge.symbol) = old;
      }
    }
    slot(state, symbol) = {state, {symbol, to, std::exchange(first.next, symbol)}};
  }

  template <class Visit>
  void for_each_edge(std::uint32_t state, const Visit& visit) {
    for (Edge edge = nodes_[state].edge; edge.symbol != kNone; edge = slot(state, edge.next).edge) {
      visit(edge.symbol, edge.target);
      if (edge.next == kNone) return;
    }
  }

  Buffer<Node> nodes_{{0, kNone}};
  Buffer<Slot> slots_ = Buffer<Slot>(256);
  std::size_t hashed_ = 0;
};

/// A substring occurs wherever a longer one that ends in it does.
void add_up(const Buffer<State>& states, Buffer<SuffixAutomaton::Occurrences>& by_state) {
  Buffer<std::uint32_t> waiting(by_state.size(), 0);
  for (std::size_t state = 1; state < by_state.size(); ++state) ++waiting[states[state].link];
  for (std::size_t first = 1; first < by_state.size(); ++first) {
    for (std::size_t state = first; state != 0 && waiting[state] == 0; state = states[state].link) {
      waiting[state] = kNone;
      --waiting[states[state].link];
      by_state[states[state].link].count += by_state[state].count;
      by_state[states[state].link].text = by_state[state].text;
    }
  }
}

}  // namespace

SuffixAutomaton::SuffixAutomaton(std::span<const std::span<const Symbol>> texts, Buffer<Occurrences>& by_state) {
  Builder builder;
  by_state.clear();
  for (std::uint32_t text = 0; text < texts.size(); ++text) {
    std::uint32_t state = 0;
    for (const Symbol symbol : texts[text]) {
      state = builder.extend(state, symbol);
      while (by_state.size() <= state) by_state.push_back({0, 0});
      by_state[state] = {by_state[state].count + 1, text};
    }
  }
  builder.freeze(*this);
  by_state.resize(size(), {0, 0});
  add_up(states, by_state);
}

SuffixAutomaton::Match SuffixAutomaton::follow(Match match, Symbol symbol) const {
  while (true) {
    const Edge* end = edges.data() + states[match.state + 1].first_edge;
    const Edge* edge =
        std::ranges::lower_bound(edges.data() + states[match.state].first_edge, end, symbol, {}, &Edge::symbol);
    if (edge != end && edge->symbol == symbol) return {edge->target, match.length + 1};
    if (match.state == 0) return {};
    match.state = states[match.state].link;
    match.length = states[match.state].length;
  }
}

bool SuffixAutomaton::is_sound() const {
  if (states.size() < 2 || states[0].length != 0 || states.back().first_edge != edges.size()) return false;
  for (std::size_t i = 0; i < size(); ++i) {
    const State& state = states[i];
    if (state.first_edge > states[i + 1].first_edge || state.link >= size()) return false;
    if (i > 0 && states[state.link].length >= state.length) return false;
  }
  return std::ranges::all_of(edges, [&](const Edge& edge) { return edge.target < size(); });
}

}  // namespace wortkern
