// One hash table for each length. An n-gram is known by a 64-bit rolling hash, so look-ups do not wait for each other.
// Among ten million n-grams, the odds that any two share a hash are 3 in a million.
#include <algorithm>
#include <map>
#include <utility>

#include "wortkern/base/key_numbers.hpp"
#include "wortkern/base/threads.hpp"
#include "wortkern/classify/features/feature_space.hpp"
#include "wortkern/kernels/count_weights.hpp"
#include "wortkern/kernels/length_weights.hpp"

namespace wortkern {
namespace {

/// Calls `visit(hash, start)` for each n-gram. Stored models depend on every bit of the hash.
template <class Visit>
void for_each_ngram(Symbols text, std::size_t length, const Visit& visit) {
  constexpr std::uint64_t kBase = 0xD6E8FEB86659FD93U;
  if (text.size() < length) return;
  std::uint64_t hash = 0;
  std::uint64_t first_factor = 1;
  for (std::size_t i = 0; i < length; ++i) {
    hash = (hash + text[i]) * kBase;
    first_factor *= kBase;
  }
  for (std::size_t start = 0;; ++start) {
    visit(hash, start);
    if (start + length == text.size()) return;
    hash = (hash + (text[start + length] - text[start] * first_factor)) * kBase;
  }
}

class NgramTable {
 public:
  static constexpr std::uint32_t kEmpty = 0xFFFFFFFF;
  struct Slot {
    std::uint64_t hash = 0;
    std::uint32_t column = kEmpty;
    float weight = 0;
  };

  /// The n-gram's slot, or the empty one where it belongs.
  const Slot& find(std::uint64_t hash) const {
    std::size_t i = home(hash);
    while (slots[i].column != kEmpty && slots[i].hash != hash) i = i + 1 == slots.size() ? 0 : i + 1;
    return slots[i];
  }
  Slot& find(std::uint64_t hash) { return slots[&std::as_const(*this).find(hash) - slots.data()]; }
  void prefetch(std::uint64_t hash) const { __builtin_prefetch(&slots[home(hash)]); }

  void resize(std::size_t size) {
    for (const Slot& slot : std::exchange(slots, Buffer<Slot>(size))) {
      if (slot.column != kEmpty) find(slot.hash) = slot;
    }
  }

  std::size_t length = 0;
  Buffer<Slot> slots = Buffer<Slot>(1);

 private:
  std::size_t home(std::uint64_t hash) const { return (hash >> 32U) * slots.size() >> 32U; }
};

/// The distinct n-grams of one text.
struct Tally {
  KeyNumbers hashes;
  Buffer<std::uint32_t> counts;

  /// Their slots are on the way once it returns.
  static const Tally& of(Symbols text, const NgramTable& table) {
    thread_local Tally kept;
    Tally& tally = kept;
    tally.hashes.reset(text.size());
    tally.counts.assign(text.size(), 0);
    for_each_ngram(text, table.length, [&](std::uint64_t hash, std::size_t /*start*/) {
      table.prefetch(hash);
      ++tally.counts[tally.hashes.number(hash)];
    });
    return tally;
  }
};

class NgramSpace final : public FeatureSpace {
 public:
  NgramSpace(const Kernel& kernel, std::size_t texts)
      : texts_(texts),
        counts_(kernel, {0, texts}),
        unseen_weight_(kernel.kind == KernelKind::kDictionary ? 0 : counts_.rarity_at(0)) {}

  void learn(const Sequences& texts, const LengthWeights& lengths) {
    for (std::size_t n = lengths.shortest(); n <= lengths.longest(); ++n) tables_.push_back({.length = n});
    parallel_for(tables_.size(), [&](std::size_t i) { count(texts, tables_[tables_.size() - 1 - i]); });
    for (NgramTable& table : tables_) {
      for (NgramTable::Slot& slot : table.slots) {
        if (slot.column == NgramTable::kEmpty) continue;
        slot.weight = static_cast<float>(counts_.rarity_at(static_cast<std::size_t>(slot.weight)));
        if (slot.column == kRepeated) give_column(slot);
      }
    }
  }

  void learn(const Sequences& texts, const Dictionary& dictionary) {
    std::map<std::size_t, std::vector<std::size_t>> by_length;
    for (std::size_t i = 0; i < dictionary.weights.size(); ++i) by_length[dictionary.entries[i].size()].push_back(i);
    for (const auto& [length, entries] : by_length) {
      NgramTable seen{.length = length};
      count(texts, seen);
      NgramTable& table = tables_.emplace_back(NgramTable{.length = length});
      table.resize(2 * entries.size());
      for (const std::size_t entry : entries) {
        for_each_ngram(dictionary.entries[entry], length, [&](std::uint64_t hash, std::size_t /*start*/) {
          const double rarity = counts_.rarity_at(static_cast<std::size_t>(seen.find(hash).weight));
          give_column(table.find(hash) = {hash, 0, static_cast<float>(dictionary.weights[entry] * rarity)});
        });
      }
    }
  }

  double read(Symbols text, Buffer<Feature>& features) const override {
    double square = 0;
    for (const NgramTable& table : tables_) {
      const Tally& tally = Tally::of(text, table);
      std::size_t size = features.size();
      features.resize(size + tally.hashes.size());
      for (std::size_t i = 0; i < tally.hashes.size(); ++i) {
        const NgramTable::Slot& slot = table.find(tally.hashes.key(i));
        const double value = counts_.value(tally.counts[i]);
        const bool is_known = slot.column != NgramTable::kEmpty;
        square += value * value * (is_known ? slot.weight : unseen_weight_);
        features[size] = feature(slot, value);
        size += is_known ? 1 : 0;
      }
      features.resize(size);
    }
    return square;
  }

  void locate(Symbols text, const OnMatch& on_match) const override {
    for (const NgramTable& table : tables_) {
      Tally tally = Tally::of(text, table);
      for_each_ngram(text, table.length, [&](std::uint64_t hash, std::size_t start) {
        const NgramTable::Slot& slot = table.find(hash);
        if (slot.column == NgramTable::kEmpty) return;
        const std::uint32_t count = tally.counts[tally.hashes.number(hash)];
        on_match(feature(slot, counts_.value(count) / count), {start, start + table.length});
      });
    }
  }

  void save(BinaryWriter& writer) const override {
    writer.write(std::uint32_t(tables_.size()));
    for (const NgramTable& table : tables_) writer.write(table.length, table.slots);
  }

  void load(BinaryReader& reader, std::size_t columns) {
    std::uint32_t count = 0;
    for (reader.read(count); count > 0; --count) {
      NgramTable& table = tables_.emplace_back();
      reader.read(table.length, table.slots);
      std::size_t empty = 0;
      std::size_t valid = 0;
      for (const NgramTable::Slot& slot : table.slots) {
        empty += slot.column == NgramTable::kEmpty ? 1 : 0;
        valid += slot.column < columns ? 1 : 0;
      }
      reader.require(table.length > 0 && empty > 0 && empty + valid == table.slots.size());
    }
  }

 private:
  static constexpr std::uint32_t kRepeated = NgramTable::kEmpty - 1;

  /// Leaves in each slot the number of texts as its weight, and as its column kRepeated or the one text that has it.
  static void count(const Sequences& texts, NgramTable& table) {
    std::size_t size = 0;
    for (std::uint32_t text = 0; text < texts.size(); ++text) {
      const std::size_t room = 2 * (size + texts[text].size());
      if (room >= table.slots.size()) table.resize(2 * room + 1);
      const Tally& tally = Tally::of(texts[text], table);
      for (std::size_t i = 0; i < tally.hashes.size(); ++i) {
        NgramTable::Slot& slot = table.find(tally.hashes.key(i));
        const bool is_new = slot.column == NgramTable::kEmpty;
        slot = {tally.hashes.key(i), is_new && tally.counts[i] == 1 ? text : kRepeated, slot.weight + 1};
        size += is_new ? 1 : 0;
      }
    }
    table.resize(size + size / 2 + std::min<std::size_t>(2 * size, 50'000) + 1);
  }

  void give_column(NgramTable::Slot& slot) {
    slot.column = texts_ + weights.size();
    weights.push_back(slot.weight);
  }

  Feature feature(const NgramTable::Slot& slot, double value) const {
    return {slot.column, static_cast<float>(value) * (slot.column < texts_ ? slot.weight : 1)};
  }

  std::size_t texts_;
  CountWeights counts_;
  double unseen_weight_;
  std::vector<NgramTable> tables_;
};

}  // namespace

std::unique_ptr<FeatureSpace> make_ngram_space(const Sequences& texts, const Kernel& kernel,
                                               const Dictionary* dictionary) {
  auto space = std::make_unique<NgramSpace>(kernel, texts.size());
  dictionary != nullptr ? space->learn(texts, *dictionary) : space->learn(texts, LengthWeights(kernel));
  return space;
}

std::unique_ptr<FeatureSpace> load_ngram_space(BinaryReader& reader, const Kernel& kernel, std::size_t texts,
                                               std::size_t columns) {
  auto space = std::make_unique<NgramSpace>(kernel, texts);
  space->load(reader, columns);
  return space;
}

}  // namespace wortkern
