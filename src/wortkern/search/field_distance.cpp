// Fields fall into a few realms. A metaphor mostly takes its image from the physical ones, or lends a mind to what has
// none. Within one step of that scale, the way through the hierarchy decides.
#include "wortkern/search/field_distance.hpp"

#include <algorithm>
#include <array>

namespace wortkern {
namespace {

enum class Realm : std::uint8_t { kHuman, kPhysical, kMental, kAbstract, kUnknown };

Realm realm_of(std::string_view field) {
  const std::string name = ' ' + std::string(field.substr(field.find('.') + 1)) + ' ';
  constexpr std::array<std::string_view, 4> kMembers{
      " person group ", " animal plant body food artifact object substance location phenomenon shape property ",
      " feeling cognition motive trait ",
      " act attribute communication event possession process quantity relation state time quality "};
  return static_cast<Realm>(std::ranges::find_if(kMembers, [&](auto list) { return list.find(name) != list.npos; }) -
                            kMembers.begin());
}

/// One less Wu and Palmer's similarity.
double way_between(const WordNet& net, std::uint32_t first, std::uint32_t second) {
  const auto one = net.ancestry(first);
  const auto other = net.ancestry(second);
  const auto shared = std::mismatch(one.rbegin(), one.rend(), other.rbegin(), other.rend()).first - one.rbegin();
  return 1 - 2 * static_cast<double>(shared) / static_cast<double>(one.size() + other.size());
}

}  // namespace

double field_distance(const WordNet& net, std::uint32_t topic, std::uint32_t image) {
  // By the realm of the topic, then that of the image.
  using Table = std::array<std::array<double, 5>, 5>;
  constexpr Table kNouns{
      {{.1, .9, .6, .5, .4}, {.9, .5, .5, .4, .4}, {.9, 1, .2, .2, .4}, {.9, 1, .2, .2, .4}, {.4, .4, .4, .4, .5}}};
  constexpr Table kAdjectives{
      {{0, .4, 0, .1, .2}, {.4, 0, .6, .1, .1}, {.5, 1, .1, .5, .5}, {.5, 1, .4, .5, .5}, {.2, .4, .2, .2, .2}}};
  const std::string_view topic_field = net.words[net.synsets[topic].field];
  const std::string_view image_field = net.words[net.synsets[image].field];
  const Table& table = image_field.starts_with("adj.") ? kAdjectives : kNouns;
  const double apart = topic_field == image_field ? 0
                                                  : table.at(static_cast<std::size_t>(realm_of(topic_field)))
                                                        .at(static_cast<std::size_t>(realm_of(image_field)));
  return 0.85 * apart + 0.15 * way_between(net, topic, image);
}

}  // namespace wortkern
