#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "wortkern/base/buffer.hpp"
#include "wortkern/corpus/symbols.hpp"

namespace wortkern {

/// The smallest automaton that accepts all substrings of some texts (Blumer et al. 1985). Unlike a suffix array, it
/// follows a new text in constant time a symbol. A state stands for substrings that always end together: the suffixes
/// of its longest that are longer than those of its link. State 0 is the empty string.
struct SuffixAutomaton {
  struct State {
    std::uint32_t length;
    std::uint32_t link;
    std::uint32_t first_edge;  ///< its edges are sorted, and end where those of the next state begin
  };
  struct Edge {
    Symbol symbol;
    std::uint32_t target;
  };
  /// The longest suffix of a text that the automaton knows.
  struct Match {
    std::uint32_t state = 0;
    std::uint32_t length = 0;
  };
  struct Occurrences {
    std::uint32_t count;
    std::uint32_t text;  ///< one that has it
  };

  SuffixAutomaton() = default;
  SuffixAutomaton(std::span<const std::span<const Symbol>> texts, Buffer<Occurrences>& by_state);

  std::size_t size() const { return states.size() - 1; }
  Match follow(Match match, Symbol symbol) const;
  /// Whether following it is safe.
  bool is_sound() const;

  Buffer<State> states;  ///< one more closes the edges
  Buffer<Edge> edges;
};

}  // namespace wortkern
