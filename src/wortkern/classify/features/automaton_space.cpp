// A column for each state of the training texts' suffix automaton: its substrings are equally frequent in each of them.
// A new text may hold only the shorter ones of a state, or hold them more often; its value is then their weighted mean.
#include <algorithm>
#include <atomic>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/key_numbers.hpp"
#include "wortkern/base/threads.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/classify/features/feature_space.hpp"
#include "wortkern/classify/features/suffix_automaton.hpp"
#include "wortkern/kernels/count_weights.hpp"
#include "wortkern/kernels/length_weights.hpp"

namespace wortkern {
namespace {

constexpr std::uint32_t kNoColumn = 0xFFFFFFFF;
/// Less would end as a denormal number, which is slow.
constexpr double kLeastWeight = 1e-18;
constexpr std::size_t kMostSymbols = 1'000'000'000;

/// The states that one text touches, numbered from the root, 0.
struct Walk {
  struct Node {
    std::uint32_t parent = 0;
    std::uint32_t count = 0;  ///< of the state's shortest substring
    double weight = 0;        ///< of all its substrings
    double sum = 0;           ///< of weight * value over them
    double squares = 0;       ///< of weight * value²
  };

  KeyNumbers states;
  std::vector<Node> nodes;
  std::vector<std::uint32_t> ends;  ///< the node at each symbol
  bool is_known = true;             ///< as a whole
};

class AutomatonSpace final : public FeatureSpace {
 public:
  AutomatonSpace(const Kernel& kernel, std::size_t texts)
      : texts_(texts), counts_(kernel, {0, texts}), lengths_(kernel) {}

  void learn(const Sequences& texts, bool with_idf) {
    if (texts.symbols.size() > kMostSymbols)
      throw InputError("this kernel takes at most " + counted(kMostSymbols, "symbol"));
    std::vector<Symbols> spans(texts.size());
    for (std::size_t i = 0; i < texts.size(); ++i) spans[i] = texts[i];
    Buffer<SuffixAutomaton::Occurrences> occurrences;
    automaton_ = SuffixAutomaton(spans, occurrences);
    std::vector<std::atomic<std::uint32_t>> frequencies(with_idf ? automaton_.size() : 0);
    parallel_ranges(with_idf ? texts.size() : 0, 64, [&](std::size_t begin, std::size_t end) {
      for (std::size_t i = begin; i < end; ++i) {
        const Walk& walked = walk(texts[i]);
        for (std::size_t node = 1; node < walked.nodes.size(); ++node) ++frequencies[walked.states.key(node)];
      }
    });
    columns_.assign(automaton_.size(), {kNoColumn, 0});
    for (std::size_t state = 1; state < automaton_.size(); ++state) {
      const double weight = weight_of(automaton_, state);
      if (weight < kLeastWeight) continue;
      const double rarity = with_idf ? counts_.rarity_at(frequencies[state]) : 1;
      const bool is_private = occurrences[state].count == 1;
      columns_[state] = {is_private ? occurrences[state].text : static_cast<std::uint32_t>(texts_ + weights.size()),
                         static_cast<float>(rarity)};
      if (!is_private) weights.push_back(static_cast<float>(weight * rarity));
    }
  }

  double read(Symbols text, Buffer<Feature>& features) const override {
    const Walk& walked = walk(text);
    double square = 0;
    double unseen = walked.is_known ? 0 : plain_square(text);
    for (std::size_t node = 1; node < walked.nodes.size(); ++node) {
      const Column column = columns_[walked.states.key(node)];
      if (column.number == kNoColumn || walked.nodes[node].sum == 0) continue;
      square += walked.nodes[node].squares * column.rarity;
      unseen -= walked.nodes[node].squares;
      features.push_back(feature(column, walked.nodes[node]));
    }
    return square + (walked.is_known ? 0 : std::max(unseen, 0.0) * counts_.rarity_at(0));
  }

  // A state's value goes to its shortest substring that counts.
  void locate(Symbols text, const OnMatch& on_match) const override {
    const Walk& walked = walk(text);
    for (std::size_t end = 1; end <= text.size(); ++end) {
      for (std::uint32_t node = walked.ends[end - 1]; node != 0; node = walked.nodes[node].parent) {
        const std::size_t state = walked.states.key(node);
        if (columns_[state].number == kNoColumn) continue;
        Feature part = feature(columns_[state], walked.nodes[node]);
        part.value /= static_cast<float>(walked.nodes[node].count);
        const std::size_t length = std::max<std::size_t>(length_above(automaton_, state) + 1, lengths_.shortest());
        on_match(part, {end - std::min(length, end), end});
      }
    }
  }

  void save(BinaryWriter& writer) const override { writer.write(automaton_.states, automaton_.edges, columns_); }

  void load(BinaryReader& reader, std::size_t columns) {
    reader.read(automaton_.states, automaton_.edges, columns_);
    const auto is_valid = [&](Column column) { return column.number < columns || column.number == kNoColumn; };
    reader.require(automaton_.is_sound() && columns_.size() == automaton_.size() &&
                   std::ranges::all_of(columns_, is_valid));
  }

 private:
  struct Column {
    std::uint32_t number;
    float rarity;
  };

  static std::uint32_t length_above(const SuffixAutomaton& automaton, std::size_t state) {
    return automaton.states[automaton.states[state].link].length;
  }
  double weight_of(const SuffixAutomaton& automaton, std::size_t state) const {
    return lengths_.sum(length_above(automaton, state), automaton.states[state].length);
  }

  Feature feature(Column column, const Walk::Node& node) const {
    return {column.number,
            static_cast<float>(column.number < texts_ ? node.sum * column.rarity : node.sum / node.weight)};
  }

  /// The text's kernel value with itself, without --idf.
  double plain_square(Symbols text) const {
    Buffer<SuffixAutomaton::Occurrences> occurrences;
    const SuffixAutomaton own({&text, 1}, occurrences);
    double square = 0;
    for (std::size_t state = 1; state < own.size(); ++state) {
      const double value = counts_.value(occurrences[state].count);
      square += weight_of(own, state) * value * value;
    }
    return square;
  }

  /// Valid until this thread's next walk.
  const Walk& walk(Symbols text) const {
    thread_local Walk kept;
    Walk& walked = kept;
    walked.states.reset(2 * text.size());
    walked.states.number(0);
    walked.nodes.assign(1, {});
    walked.ends.clear();
    std::vector<std::uint32_t> parents_first;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> cut_short;  // node and length
    SuffixAutomaton::Match match;
    for (const Symbol symbol : text) {
      match = automaton_.follow(match, symbol);
      const std::size_t known = walked.nodes.size();
      walked.ends.push_back(walked.states.number(match.state));
      for (std::uint32_t state = match.state; walked.nodes.size() < walked.states.size();) {
        state = automaton_.states[state].link;
        walked.nodes.push_back({walked.states.number(state)});
      }
      for (std::size_t node = walked.nodes.size(); node-- > known;) parents_first.push_back(node);
      ++walked.nodes[walked.ends.back()].count;
      if (match.length < automaton_.states[match.state].length)
        cut_short.emplace_back(walked.ends.back(), match.length);
    }
    walked.is_known = match.length == text.size();
    for (auto node = parents_first.rbegin(); node != parents_first.rend(); ++node) {
      walked.nodes[walked.nodes[*node].parent].count += walked.nodes[*node].count;
    }
    std::ranges::sort(cut_short);
    auto cut = cut_short.begin();
    for (std::uint32_t i = 1; i < walked.nodes.size(); ++i) {
      Walk::Node& node = walked.nodes[i];
      const std::size_t state = walked.states.key(i);
      std::uint32_t above = length_above(automaton_, state);
      std::uint32_t count = node.count;
      const auto add_up_to = [&](std::uint32_t length) {
        const double weight = lengths_.sum(std::exchange(above, length), length);
        const double value = counts_.value(count--);
        node.weight += weight;
        node.sum += weight * value;
        node.squares += weight * value * value;
      };
      for (; cut != cut_short.end() && cut->first == i; ++cut) add_up_to(cut->second);
      add_up_to(automaton_.states[state].length);
    }
    return walked;
  }

  std::size_t texts_;
  CountWeights counts_;
  LengthWeights lengths_;
  SuffixAutomaton automaton_;
  Buffer<Column> columns_;
};

}  // namespace

std::unique_ptr<FeatureSpace> make_automaton_space(const Sequences& texts, const Kernel& kernel) {
  auto space = std::make_unique<AutomatonSpace>(kernel, texts.size());
  space->learn(texts, kernel.idf);
  return space;
}

std::unique_ptr<FeatureSpace> load_automaton_space(BinaryReader& reader, const Kernel& kernel, std::size_t texts,
                                                   std::size_t columns) {
  auto space = std::make_unique<AutomatonSpace>(kernel, texts);
  space->load(reader, columns);
  return space;
}

}  // namespace wortkern
