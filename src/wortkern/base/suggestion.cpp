#include "wortkern/base/suggestion.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>

namespace wortkern {
namespace {

constexpr std::size_t kLongestName = 64;

/// Letters to add, drop, replace or swap.
std::size_t slips(std::string_view a, std::string_view b) {
  std::vector<std::vector<std::size_t>> costs(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  std::iota(costs[0].begin(), costs[0].end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    costs[i][0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      costs[i][j] =
          std::min({costs[i - 1][j] + 1, costs[i][j - 1] + 1, costs[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        costs[i][j] = std::min(costs[i][j], costs[i - 2][j - 2] + 1);
      }
    }
  }
  return costs.back().back();
}

std::string bare(std::string_view name) {
  std::string letters(name.substr(std::min(name.size(), name.find_first_not_of('-')), kLongestName));
  for (char& c : letters) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return letters;
}

}  // namespace

std::string suggestion(std::string_view typed, const std::vector<std::string>& names) {
  const std::string word = bare(typed);
  std::string nearest;
  std::size_t fewest = kLongestName;
  for (const std::string& name : names) {
    const std::string known = bare(name);
    const std::size_t count = slips(word, known);
    const bool is_cut_or_spelled_out =
        std::min(word.size(), known.size()) >= 3 && (word.starts_with(known) || known.starts_with(word));
    if (count < fewest && (count <= word.size() / 3 || is_cut_or_spelled_out)) {
      fewest = count;
      nearest = name;
    }
  }
  return nearest.empty() ? "" : " (did you mean '" + nearest + "'?)";
}

}  // namespace wortkern
