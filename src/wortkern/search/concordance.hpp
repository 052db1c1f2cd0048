#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "wortkern/base/matrix.hpp"
#include "wortkern/search/pattern.hpp"

namespace wortkern {

/// Some documents of a corpus, and the number that the first of them has among all that are searched.
struct SearchPart {
  const Corpus* corpus;
  Range documents;
  std::size_t first_number;
};

std::vector<SearchPart> parts_of(const Corpus& corpus);

struct ConcordanceLine {
  Hit hit;
  std::string left;
  std::string match;
  std::string right;
};

struct Concordance {
  std::vector<std::uint32_t> hits_by_document;
  std::size_t hits = 0;
  std::vector<ConcordanceLine> lines;  ///< only the `wanted` ones
};

/// The parts are in order, and lie within so many `documents`.
Concordance make_concordance(const SearchPattern& pattern, std::span<const SearchPart> parts, std::size_t documents,
                             Range wanted);

struct ClassHits {
  std::size_t hits = 0;
  std::size_t texts_with_hit = 0;
  std::size_t texts = 0;
};

std::map<std::string, ClassHits> hits_by_class(const Concordance& concordance,
                                               const std::function<const std::string&(std::size_t)>& label_of);

}  // namespace wortkern
