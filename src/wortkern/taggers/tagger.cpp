#include "wortkern/taggers/tagger.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "wortkern/base/error.hpp"
#include "wortkern/base/wording.hpp"

namespace wortkern {
namespace {

constexpr auto kNames =
    std::to_array<std::string_view>({"hmm", "brill", "maxent", "memory", "vote", "weighted-vote", "stack", "arbiter"});

}  // namespace

std::string_view method_name(TagMethod method) { return kNames[static_cast<std::size_t>(method)]; }

TagMethod parse_tag_method(std::string_view name) {
  const auto* found = std::ranges::find(kNames, name);
  if (found == kNames.end())
    throw UsageError(fmt::format("unknown method '{}'; there are {}", name, listed({kNames.begin(), kNames.end()})));
  return static_cast<TagMethod>(found - kNames.begin());
}

std::unique_ptr<Tagger> make_tagger(TagMethod method, const TaggerSource& source) {
  constexpr std::array kMakers{make_hmm_tagger, make_brill_tagger, make_maxent_tagger, make_memory_tagger};
  return is_ensemble(method) ? make_ensemble(method, source) : kMakers[static_cast<std::size_t>(method)](source);
}

}  // namespace wortkern
