#include "wortkern/classify/features/feature_map.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_set>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/threads.hpp"
#include "wortkern/classify/stored_terms.hpp"
#include "wortkern/kernels/length_weights.hpp"

namespace wortkern {
namespace {

/// How many lengths of n-grams the kernel has; 0 if they are too many or too long to look up one by one.
std::size_t ngram_lengths(const Kernel& kernel) {
  if (kernel.kind == KernelKind::kDictionary) return 1;
  const LengthWeights lengths(kernel);
  const std::size_t count = lengths.longest() - lengths.shortest() + 1;
  return count <= 12 && lengths.longest() <= 64 ? count : 0;
}

/// Consecutive texts of about so many symbols make a chunk.
std::vector<Range> cut_chunks(const Sequences& sequences) {
  const std::size_t symbols = std::clamp<std::size_t>(sequences.symbols.size() / 64, 10'000, 200'000);
  std::vector<Range> chunks;
  for (Range chunk; chunk.end < sequences.size(); chunk.begin = chunk.end) {
    while (chunk.end < sequences.size() && sequences.starts[chunk.end] - sequences.starts[chunk.begin] < symbols)
      ++chunk.end;
    chunks.push_back(chunk);
  }
  return chunks;
}

template <class T>
std::span<const T> take(const T*& next, std::size_t count) {
  return {std::exchange(next, next + count), count};
}

}  // namespace

std::size_t FeatureMap::bytes_per_symbol(const Kernel& kernel) {
  const std::size_t lengths = ngram_lengths(kernel);
  return lengths > 0 ? 5 * lengths : 10;
}

std::size_t FeatureMap::bytes_for(const Kernel& kernel, const Sequences& sequences) {
  constexpr std::size_t kOfAutomaton = 110;  // for each symbol of a text that repeats no earlier one
  std::size_t bytes = sequences.symbols.size() * bytes_per_symbol(kernel);
  std::unordered_set<std::string_view> seen;
  for (std::size_t i = 0; ngram_lengths(kernel) == 0 && i < sequences.size(); ++i) {
    const auto text = sequences[i];
    if (seen.emplace(reinterpret_cast<const char*>(text.data()), text.size_bytes()).second)
      bytes += kOfAutomaton * text.size();
  }
  return bytes;
}

std::size_t FeatureMap::bytes_for(const Setting& setting, const EncodedTexts& texts) {
  std::size_t bytes = 0;
  for (const Setting::Term& term : setting.terms) bytes += bytes_for(term.kernel, texts[term.layer].sequences);
  return bytes;
}

FeatureMap::FeatureMap(const Setting& setting, const EncodedTexts& texts,
                       const std::map<Layer, const Dictionary*>& dictionaries, SparseRows& rows)
    : texts_(texts.size()), terms_(setting.terms.size()) {
  parallel_for(terms_.size(), [&](std::size_t i) {
    const Setting::Term& term = setting.terms[i];
    const Sequences& sequences = texts[term.layer].sequences;
    const Dictionary* dictionary = term.kernel.kind == KernelKind::kDictionary ? dictionaries.at(term.layer) : nullptr;
    terms_[i] = {.setting = term,
                 .space = ngram_lengths(term.kernel) > 0 ? make_ngram_space(sequences, term.kernel, dictionary)
                                                         : make_automaton_space(sequences, term.kernel),
                 .norms = std::vector<float>(texts_)};
  });
  weights_.assign(texts_, 0);
  for (Term& term : terms_) {
    term.offset = weights_.size() - texts_;
    const std::vector<float> weights = std::move(term.space->weights);
    weights_.insert(weights_.end(), weights.begin(), weights.end());
  }
  rows = make_rows(texts, [&](std::size_t term, std::size_t text, float norm) { terms_[term].norms[text] = norm; });
  // A private column's value in its own text is that part of the text's kernel value with itself.
  for (std::size_t text = 0; text < texts_; ++text) {
    if (const auto entries = rows[text].entries; !entries.empty() && entries.back().column == text) {
      weights_[text] = 1 / entries.back().value;
    }
  }
  rows.weights = weights_;
}

FeatureMap::FeatureMap(BinaryReader& reader) {
  std::uint32_t count = 0;
  reader.read(texts_, weights_, count);
  reader.require(count > 0 && texts_ <= columns());
  for (; count > 0; --count) {
    Term& term = terms_.emplace_back(Term{read_setting_term(reader)});
    reader.read(term.offset, term.norms);
    const Kernel& kernel = term.setting.kernel;
    reader.require(is_substring_kernel(kernel.kind) && term.norms.size() == texts_ &&
                   term.offset <= columns() - texts_);
    term.space = (ngram_lengths(kernel) > 0 ? load_ngram_space : load_automaton_space)(reader, kernel, texts_,
                                                                                       columns() - term.offset);
  }
}

void FeatureMap::save(BinaryWriter& writer) const {
  writer.write(texts_, weights_, std::uint32_t(terms_.size()));
  for (const Term& term : terms_) {
    write_setting_term(term.setting, writer);
    writer.write(term.offset, term.norms);
    term.space->save(writer);
  }
}

std::vector<Layer> FeatureMap::layers() const {
  Setting setting;
  for (const Term& term : terms_) setting.terms.push_back(term.setting);
  return setting.layers();
}

float FeatureMap::read_term(const Term& term, const EncodedTexts& texts, std::size_t text, Buffer<Feature>& features) {
  const double square = term.space->read(texts[term.setting.layer].sequences[text], features);
  return square > 0 ? static_cast<float>(std::sqrt(term.setting.weight / square)) : 0;
}

Feature FeatureMap::placed(const Term& term, Feature feature, float norm) const {
  if (is_private(feature.column)) return {feature.column, feature.value * norm * term.norms[feature.column]};
  return {feature.column + term.offset, feature.value * norm};
}

void FeatureMap::read(const EncodedTexts& texts, std::size_t text, Buffer<Feature>& features) const {
  features.clear();
  for (const Term& term : terms_) {
    const std::size_t first = features.size();
    const float norm = read_term(term, texts, text, features);
    for (Feature& feature : std::span(features).subspan(first)) feature = placed(term, feature, norm);
  }
}

void FeatureMap::locate(const EncodedTexts& texts, std::size_t text,
                        const std::function<void(Layer, Feature, Range)>& on_match) const {
  Buffer<Feature> features;
  for (const Term& term : terms_) {
    const float norm = read_term(term, texts, text, features);
    term.space->locate(texts[term.setting.layer].sequences[text], [&](Feature part, Range symbols) {
      on_match(term.setting.layer, placed(term, part, norm), symbols);
    });
  }
}

SparseRows FeatureMap::training_rows(const EncodedTexts& texts) const {
  SparseRows rows = make_rows(texts, [](std::size_t, std::size_t, float) {});
  rows.weights = weights_;
  return rows;
}

SparseRows FeatureMap::make_rows(const EncodedTexts& texts,
                                 const std::function<void(std::size_t, std::size_t, float)>& on_norm) const {
  const std::vector<Range> ranges = cut_chunks(texts[terms_.front().setting.layer].sequences);
  SparseRows rows;
  rows.rows.resize(texts_);
  rows.chunks.resize(ranges.size());
  parallel_for(ranges.size(), [&](std::size_t c) {
    thread_local SparseRows::Chunk kept;
    SparseRows::Chunk growing = std::exchange(kept, {});
    std::vector<std::pair<std::size_t, std::size_t>> sizes;  // of each row's columns and entries
    Buffer<Feature> features;
    for (std::size_t text = ranges[c].begin; text < ranges[c].end; ++text) {
      const std::pair before{growing.columns.size(), growing.entries.size()};
      double private_value = 0;
      for (const Term& term : terms_) {
        features.clear();
        const float norm = read_term(term, texts, text, features);
        on_norm(&term - terms_.data(), text, norm);
        const std::size_t run_start = growing.columns.size();
        for (const Feature feature : features) {
          if (is_private(feature.column)) {
            private_value += feature.value * norm * norm;
          } else if (feature.value == 1) {
            growing.columns.push_back(feature.column + term.offset);
          } else {
            growing.entries.push_back(placed(term, feature, norm));
          }
        }
        growing.runs.push_back({norm, static_cast<std::uint32_t>(growing.columns.size() - run_start)});
      }
      if (private_value > 1e-20)
        growing.entries.push_back({static_cast<std::uint32_t>(text), static_cast<float>(private_value)});
      sizes.emplace_back(growing.columns.size() - before.first, growing.entries.size() - before.second);
    }
    const SparseRows::Chunk& chunk = rows.chunks[c] = growing;
    auto [runs, columns, entries] = std::tuple(chunk.runs.data(), chunk.columns.data(), chunk.entries.data());
    for (std::size_t i = 0; i < sizes.size(); ++i) {
      rows.rows[ranges[c].begin + i] = {take(runs, terms_.size()), take(columns, sizes[i].first),
                                        take(entries, sizes[i].second)};
    }
    growing.runs.clear();
    growing.columns.clear();
    growing.entries.clear();
    kept = std::move(growing);
  });
  return rows;
}

}  // namespace wortkern
