#include "wortkern/metrics/strata.hpp"

#include <algorithm>

#include "wortkern/metrics/groups.hpp"

namespace wortkern {
namespace {

using GroupList = std::vector<std::uint32_t>;

std::vector<GroupList> groups_by_main_class(const std::vector<GroupContent>& contents, std::size_t classes) {
  std::vector<GroupList> lists(classes);
  for (std::uint32_t group = 0; group < contents.size(); ++group) {
    if (contents[group].size == 0) continue;
    lists[std::ranges::max(contents[group].parts, {}, &GroupContent::Part::size).label].push_back(group);
  }
  // A mixed group that alone leans to some class is still one of many.
  const auto fullest = std::ranges::max_element(lists, {}, [](const GroupList& list) { return list.size(); });
  for (GroupList& list : lists) {
    if (&list == &*fullest || list.size() != 1 || contents[list[0]].parts.size() == 1) continue;
    fullest->push_back(list[0]);
    list.clear();
  }
  return lists;
}

}  // namespace

Strata stratify(std::span<const std::uint32_t> labels, std::span<const std::uint32_t> groups) {
  const std::vector<GroupContent> contents = group_contents(labels, groups);
  Strata design;
  std::vector<std::uint32_t> next_unit(contents.size());
  std::vector<bool> split(contents.size());
  for (const GroupList& list : groups_by_main_class(contents, count_numbered(labels))) {
    if (list.empty()) continue;
    Strata::Stratum stratum{.first_unit = design.unit_sizes.size()};
    for (const std::uint32_t group : list) {
      const auto size = static_cast<std::uint32_t>(contents[group].size);
      next_unit[group] = static_cast<std::uint32_t>(design.unit_sizes.size());
      split[group] = list.size() == 1;
      design.unit_sizes.insert(design.unit_sizes.end(), split[group] ? size : 1, split[group] ? 1 : size);
      stratum.texts += size;
    }
    stratum.units = design.unit_sizes.size() - stratum.first_unit;
    design.strata.push_back(stratum);
  }
  for (const std::uint32_t group : groups) {
    design.unit_of_text.push_back(next_unit[group]);
    if (split[group]) ++next_unit[group];
  }
  return design;
}

double degrees_of_freedom(const Strata& design) {
  double variance = 0;
  double uncertainty = 0;
  for (const Strata::Stratum& stratum : design.strata) {
    double squares = 0;
    for (const double size : std::span(design.unit_sizes).subspan(stratum.first_unit, stratum.units)) {
      squares += size * size;
    }
    const auto texts = static_cast<double>(stratum.texts);
    const double even_units = texts * texts / squares;
    variance += squares;
    uncertainty += squares * squares / std::max(even_units - 1, 1.0);
  }
  return variance * variance / uncertainty;
}

}  // namespace wortkern
