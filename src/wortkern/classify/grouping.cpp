#include "wortkern/classify/grouping.hpp"

#include <algorithm>
#include <numeric>
#include <string>
#include <unordered_map>

#include "wortkern/base/threads.hpp"
#include "wortkern/base/unicode.hpp"

namespace wortkern {

Partition equal_texts(const Corpus& corpus, SymbolTable& known) {
  std::vector<std::string> keys(corpus.documents.size());
  parallel_ranges(keys.size(), 64, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) keys[i] = loose_key(corpus.documents[i].text);
  });
  Partition sets;
  for (const std::string& key : keys) sets.push_back(known.intern(key));
  return sets;
}

Partition named_groups(const Corpus& corpus) {
  std::unordered_map<std::string_view, std::uint32_t> numbers;
  std::uint32_t next = 0;
  Partition sets;
  for (const Document& document : corpus.documents) {
    sets.push_back(document.group.empty() ? next : numbers.try_emplace(document.group, next).first->second);
    if (sets.back() == next) ++next;
  }
  return sets;
}

Partition join(const Partition& first, const Partition& second) {
  // Union-find in which a set's root is its first document.
  std::vector<std::uint32_t> parents(first.size());
  std::iota(parents.begin(), parents.end(), 0);
  const auto root = [&](std::uint32_t i) {
    while (parents[i] != i) i = parents[i] = parents[parents[i]];
    return i;
  };
  for (const Partition* partition : {&first, &second}) {
    std::unordered_map<std::uint32_t, std::uint32_t> first_member;
    for (std::uint32_t i = 0; i < parents.size(); ++i) {
      const std::uint32_t a = root(i);
      const std::uint32_t b = root(first_member.try_emplace((*partition)[i], i).first->second);
      parents[std::max(a, b)] = std::min(a, b);
    }
  }
  Partition sets(parents.size());
  for (std::uint32_t i = 0, next = 0; i < sets.size(); ++i) sets[i] = root(i) == i ? next++ : sets[root(i)];
  return sets;
}

Partition independent_sets(const Corpus& corpus) {
  SymbolTable known;
  const Partition groups = named_groups(corpus);
  const Partition joined = join(equal_texts(corpus, known), groups);
  if (std::ranges::all_of(corpus.documents, &std::string::empty, &Document::group)) return joined;
  const std::size_t tolerable = std::max(std::ranges::max(set_sizes(groups)), groups.size() / 20);
  return std::ranges::max(set_sizes(joined)) <= tolerable ? joined : groups;
}

std::vector<std::size_t> set_sizes(const Partition& partition) {
  std::vector<std::size_t> sizes(partition.empty() ? 0 : std::ranges::max(partition) + 1);
  for (const std::uint32_t set : partition) ++sizes[set];
  return sizes;
}

}  // namespace wortkern
