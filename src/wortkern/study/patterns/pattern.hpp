#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "wortkern/draw/labelled_tree.hpp"

namespace wortkern {

struct Example {
  std::string id;
  std::string text;         ///< an excerpt, on one line
  std::vector<Span> marks;  ///< bytes of it, in rising order
};

/// A substring, a sequence of words or tags, or a tree fragment that speaks for a class.
struct Pattern {
  std::string layer;
  std::uint32_t label = 0;
  std::string text;       ///< a fragment in brackets
  LabelledTree fragment;  ///< empty unless it is one
  double weight = 0;      ///< how much it and its variants add to the gap in mean score between the class and the rest

  std::vector<std::size_t> counts;  ///< of occurrences, by class
  double log_ratio = 0;
  std::size_t groups = 0;  ///< of the class, in which it occurs
  std::size_t groups_in_class = 0;
  double largest_group = 0;  ///< the share of the class's occurrences in the group that has most
  bool one_group = false;    ///< most of its lead is gone without that group
  double p = 1;
  double q = 1;
  std::vector<Example> examples;
};

/// A word that is more frequent in a class than outside it.
struct Keyword {
  std::uint32_t label = 0;
  std::string word;
  std::size_t inside = 0;
  std::size_t outside = 0;
  double log_ratio = 0;
  double log_likelihood = 0;
};

}  // namespace wortkern
