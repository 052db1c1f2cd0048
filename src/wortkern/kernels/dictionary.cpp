#include "wortkern/kernels/dictionary.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/numbers.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/formats/text_file.hpp"

namespace wortkern {
namespace {

class DictionaryStream final : public FeatureStream {
 public:
  DictionaryStream(const SubstringIndex& index, const Dictionary& dictionary, Range entries, CountWeights counts)
      : index_(index),
        dictionary_(dictionary),
        entries_(entries),
        next_(entries.begin),
        counts_(std::move(counts)),
        merger_(index.document_count()) {}

  double fill(FeatureBlock& block, std::size_t postings) override {
    for (; next_ < entries_.end && block.postings.size() < postings; ++next_) {
      counts_.add_feature(dictionary_.weights[next_], count_occurrences(index_, dictionary_.entries[next_], merger_),
                          block);
    }
    return static_cast<double>(next_ - entries_.begin) / static_cast<double>(entries_.size());
  }

 private:
  const SubstringIndex& index_;
  const Dictionary& dictionary_;
  Range entries_;
  std::size_t next_;
  CountWeights counts_;
  CountMerger merger_;
};

double read_weight(std::string_view text, const std::string& path, std::size_t line) {
  if (text.empty()) return 1;
  const double weight = parse_number(text).value_or(-1);
  if (weight >= 0 && weight <= 1e12) return weight;
  throw InputError(path, line,
                   fmt::format("'{}' is no weight; after the tab, write a number from 0 to 1e12, such as 0.5", text));
}

}  // namespace

Dictionary read_dictionary(const std::string& path, const std::string& encoding, LayerEncoder& encoder) {
  Dictionary dictionary;
  std::map<std::vector<Symbol>, std::pair<double, std::size_t>> weight_and_line;
  const std::string text = read_text(path, encoding);
  std::string_view rest = text;
  for (std::size_t number = 1; !rest.empty(); ++number) {
    std::string_view line = take_until(rest, '\n');
    if (trim(line).empty()) continue;
    Sequences encoded;
    encoder.append(take_until(line, '\t'), encoded);
    const double weight = read_weight(trim(line), path, number);
    if (encoded.symbols.empty()) continue;
    const auto [known, is_new] = weight_and_line.try_emplace({encoded[0].begin(), encoded[0].end()}, weight, number);
    if (known->second.first != weight) {
      throw InputError(path, number,
                       fmt::format("'{}' has another weight in line {}; keep one of the two", encoder.spell(encoded[0]),
                                   known->second.second));
    }
    if (!is_new) continue;
    dictionary.entries.symbols.insert(dictionary.entries.symbols.end(), encoded[0].begin(), encoded[0].end());
    dictionary.entries.finish_sequence();
    dictionary.weights.push_back(weight);
    dictionary.longest = std::max(dictionary.longest, encoded[0].size());
  }
  if (dictionary.weights.empty()) throw InputError(path, 0, "no entry is left for this layer; write one entry a line");
  return dictionary;
}

std::vector<DocumentCount> count_occurrences(const SubstringIndex& index, std::span<const Symbol> substring,
                                             CountMerger& merger) {
  const Range ranks = index.find(substring);
  std::vector<DocumentCount> counts;
  counts.reserve(ranks.size());
  for (std::size_t rank = ranks.begin; rank < ranks.end; ++rank) counts.push_back({index.document(rank), 1});
  counts.resize(merger.merge(counts).size());
  return counts;
}

FeatureStreams dictionary_features(const SubstringIndex& index, const Dictionary& dictionary,
                                   const CountWeights& counts) {
  FeatureStreams streams;
  const std::size_t size = dictionary.weights.size();
  for (Range entries; entries.end < size; entries.begin = entries.end) {
    entries.end = std::min(size, entries.begin + size / kFeatureStreams + 1);
    streams.push_back(std::make_unique<DictionaryStream>(index, dictionary, entries, counts));
  }
  return streams;
}

}  // namespace wortkern
