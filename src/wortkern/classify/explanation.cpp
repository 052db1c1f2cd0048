#include "wortkern/classify/explanation.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "wortkern/base/unicode.hpp"
#include "wortkern/base/word_boundaries.hpp"

namespace wortkern {
namespace {

/// Amounts that are spread evenly over ranges, in constant time each.
class Spread {
 public:
  explicit Spread(std::size_t size) : changes_(size + 1) {}

  void add(std::size_t begin, std::size_t end, double amount) {
    changes_[begin] += amount / static_cast<double>(end - begin);
    changes_[end] -= amount / static_cast<double>(end - begin);
  }
  std::vector<double> totals() const {
    std::vector<double> totals(changes_.size() - 1);
    std::partial_sum(changes_.begin(), changes_.end() - 1, totals.begin());
    return totals;
  }

 private:
  std::vector<double> changes_;
};

std::vector<double> shares_by_byte(Classifier& classifier, const Corpus& corpus, const EncodedTexts& texts,
                                   std::size_t text, std::size_t machine) {
  const Document& document = corpus.documents[text];
  Spread bytes(document.text.size());
  const auto add = [&](Span place, double share) {
    // What has no known place is shared by all.
    if (place.empty() && !document.text.empty()) bytes.add(0, document.text.size(), share);
    if (!place.empty()) bytes.add(place.begin, place.end, share);
  };
  std::map<Layer, Spread> by_symbol;
  classifier.scorer->explain(texts, text, machine, [&](const Scorer::Share& share) {
    const EncodedLayer& encoded = texts[share.layer];
    if (share.of_nodes) return add(encoded.forests[text][share.items.begin].place, share.value);
    Spread& symbols = by_symbol.try_emplace(share.layer, encoded.sequences[text].size()).first->second;
    symbols.add(share.items.begin, share.items.end, share.value);
  });
  for (const auto& [layer, symbols] : by_symbol) {
    const std::vector<Span> places = classifier.encoders.at(layer).places(corpus, document);
    const std::vector<double> shares = symbols.totals();
    for (std::size_t i = 0; i < shares.size(); ++i) add(places[i], shares[i]);
  }
  return bytes.totals();
}

std::vector<std::uint32_t> piece_ends(std::string_view text, bool by_character) {
  std::vector<std::uint32_t> ends;
  if (by_character) {
    for (std::size_t end = 0; end < text.size();) ends.push_back(end += first_character_size(text.substr(end)));
    return ends;
  }
  for (const std::string_view word : split_words(text)) ends.push_back(word.data() - text.data());
  if (!ends.empty()) ends.erase(ends.begin());
  if (!text.empty()) ends.push_back(text.size());
  return ends;
}

void find_nearest(Classifier& classifier, const EncodedTexts& texts, std::size_t count,
                  std::vector<Explanation>& explanations) {
  classifier.compare(texts, [&](std::size_t text, std::span<const float> similarities) {
    std::vector<Explanation::Neighbour>& nearest = explanations[text].nearest;
    for (std::uint32_t i = 0; i < similarities.size(); ++i) {
      if (similarities[i] <= (nearest.size() < count ? 0 : nearest.back().similarity)) continue;
      nearest.insert(
          std::ranges::upper_bound(nearest, similarities[i], std::greater(), &Explanation::Neighbour::similarity),
          {i, similarities[i]});
      if (nearest.size() > count) nearest.pop_back();
    }
  });
}

}  // namespace

std::vector<Explanation> explain(Classifier& classifier, const Corpus& corpus, const EncodedTexts& texts,
                                 const Scores& scores, const ExplainOptions& options) {
  std::vector<Explanation> explanations(texts.size());
  for (std::size_t text = 0; text < texts.size(); ++text) {
    const std::uint32_t label = options.keeps_sign ? 0 : scores.winner(text);
    const bool is_mirrored = label >= scores.machines;
    const std::vector<double> shares = shares_by_byte(classifier, corpus, texts, text, is_mirrored ? 0 : label);
    explanations[text].bias = classifier.scorer->bias.of(0, label);
    std::uint32_t begin = 0;
    for (const std::uint32_t end : piece_ends(corpus.documents[text].text, options.by_character)) {
      const double share = std::accumulate(shares.begin() + begin, shares.begin() + end, 0.0);
      explanations[text].pieces.push_back({{begin, end}, is_mirrored ? -share : share});
      begin = end;
    }
  }
  if (classifier.precedents && options.nearest > 0) find_nearest(classifier, texts, options.nearest, explanations);
  return explanations;
}

}  // namespace wortkern
