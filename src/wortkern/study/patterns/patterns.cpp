// A linear SVM on one layer's n-grams or tree fragments says which of them carry the decision. These are lengthened,
// folded, and then tested on their plain counts.
#include "wortkern/study/patterns/patterns.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <tuple>
#include <utility>

#include "wortkern/base/random.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/metrics/groups.hpp"
#include "wortkern/metrics/significance.hpp"
#include "wortkern/study/patterns/examples.hpp"
#include "wortkern/study/patterns/fragments.hpp"
#include "wortkern/study/patterns/variants.hpp"

namespace wortkern {
namespace {

constexpr std::size_t kExamples = 3;

std::size_t patterns_per_class(const Task& task) { return task.classes <= 4 ? 20 : 10; }

/// One class against the rest, group by group.
class Contrast {
 public:
  Contrast(const Task& task, std::uint32_t label, const Sequences& texts)
      : task_(task), label_(label), sizes_(count_numbered(task.groups)) {
    for (std::size_t i = 0; i < texts.size(); ++i) {
      side(sizes_[task.groups[i]], i) += static_cast<double>(texts[i].size());
      side(size_, i) += static_cast<double>(texts[i].size());
    }
  }

  bool is_inside(Occurrence occurrence) const { return task_.labels[occurrence.text] == label_; }

  double log_ratio_of(const Candidate& candidate) const {
    Sides count;
    for (const Occurrence occurrence : candidate.occurrences) ++side(count, occurrence.text);
    return log_ratio(count, size_);
  }

  Pattern measure(const Candidate& candidate) const {
    Pattern pattern{.label = label_, .counts = std::vector<std::size_t>(task_.classes)};
    std::vector<Sides> counts(sizes_.size());
    std::size_t texts = 0;
    for (std::size_t i = 0; i < candidate.occurrences.size(); ++i) {
      const std::uint32_t text = candidate.occurrences[i].text;
      ++pattern.counts[task_.labels[text]];
      ++side(counts[task_.groups[text]], text);
      texts += i == 0 || text != candidate.occurrences[i - 1].text ? 1 : 0;
    }
    const auto has_some = [](Sides sides) { return sides.inside > 0; };
    pattern.groups = std::ranges::count_if(counts, has_some);
    pattern.groups_in_class = std::ranges::count_if(sizes_, has_some);
    const auto inside = static_cast<double>(pattern.counts[label_]);
    const Sides count{inside, static_cast<double>(candidate.occurrences.size()) - inside};
    pattern.log_ratio = log_ratio(count, size_);
    const auto largest = std::ranges::max_element(counts, {}, &Sides::inside);
    pattern.largest_group = largest->inside / std::max(inside, 1.0);
    const Sides size_without{size_.inside - sizes_[largest - counts.begin()].inside, size_.outside};
    pattern.one_group =
        log_ratio({inside - largest->inside, count.outside}, size_without) < pattern.log_ratio / 2 ||
        (pattern.largest_group > 0.8 && pattern.largest_group > 2 * (1 - size_without.inside / size_.inside));
    if (texts >= kLeastTextsToTest) pattern.p = frequency_p(counts, sizes_);
    return pattern;
  }

 private:
  double& side(Sides& sides, std::size_t text) const {
    return task_.labels[text] == label_ ? sides.inside : sides.outside;
  }

  const Task& task_;
  std::uint32_t label_;
  std::vector<Sides> sizes_;
  Sides size_;
};

class PatternFinder {
 public:
  PatternFinder(const StudyDesign& design, Layer layer, const Matching& matching, std::size_t memory)
      : design_(design), layer_(layer), encoder_(layer, matching) {
    texts_.add(layer, encoder_, design.corpus);
    Setting setting = contrast_setting({{layer}}, matching);
    if (texts_[layer].forests.size() > 0) {
      fragments_.emplace(texts_[layer].forests);
      texts_.layers[layer] = std::make_shared<EncodedLayer>(EncodedLayer{fragments_->symbols()});
      setting.terms.resize(1);
      setting.terms[0].weight = 1;
    }
    candidates_ = pick_candidates(setting, texts_, design.task, memory);
    for (std::size_t i = 0; !fragments_ && i < candidates_.all.size(); ++i) {
      make_maximal(candidates_.all[i], sequences(), encoder_.has_characters() ? 80 : 16);
    }
  }

  std::vector<Pattern> find() {
    std::vector<Found> found;
    for (std::uint32_t label = 0; label < design_.task.classes; ++label) add_class(label, found);
    std::vector<double> p_values(found.size());
    std::ranges::transform(found, p_values.begin(), [](const Found& each) { return each.pattern.p; });
    const auto rates =
        false_discovery_rates(p_values, candidates_.testable * machine_count(design_.task.classes), sampled_p_values_);
    for (std::size_t i = 0; i < found.size(); ++i) found[i].pattern.q = rates[i];
    std::ranges::stable_sort(found, {}, [](const Found& each) {
      return std::tuple(each.pattern.label, each.pattern.one_group, each.pattern.p > kSignificant,
                        -each.pattern.weight);
    });
    std::vector<Pattern> patterns;
    std::vector<std::size_t> taken(design_.task.classes);
    for (auto& [pattern, candidate] : found) {
      if (++taken[pattern.label] > patterns_per_class(design_.task)) continue;
      describe(*candidate, pattern);
      patterns.push_back(std::move(pattern));
    }
    return patterns;
  }

 private:
  struct Found {
    Pattern pattern;
    const Candidate* candidate;
  };

  const Sequences& sequences() const { return texts_[layer_].sequences; }

  void list_cells(const Candidate& candidate, Occurrence occurrence, std::vector<std::uint32_t>& cells) const {
    if (fragments_) {
      const auto nodes = fragments_->nodes_of(occurrence.start);
      return cells.assign(nodes.begin(), nodes.end());
    }
    cells.resize(candidate.length);
    std::iota(cells.begin(), cells.end(), occurrence.start);
  }

  /// A letter or two belongs to too many words to mean anything, unless one class all but lacks it.
  double least_log_ratio(const Candidate& candidate) const {
    const auto symbols = std::span(sequences().symbols).subspan(candidate.occurrences.front().start, candidate.length);
    const bool is_vague =
        encoder_.has_characters() && symbols.size() <= 2 && std::ranges::none_of(symbols, is_punctuation);
    return is_vague ? 3.5 : (encoder_.has_characters() ? 0.6 : 0.3);
  }

  void add_class(std::uint32_t label, std::vector<Found>& found) {
    const Contrast contrast(design_.task, label, sequences());
    for (const Candidate& candidate : candidates_.sample) {
      if (label < machine_count(design_.task.classes)) sampled_p_values_.push_back(contrast.measure(candidate).p);
    }
    const VariantSearch search{
        [&](const Candidate& candidate, Occurrence at, auto& cells) { list_cells(candidate, at, cells); },
        [&](Occurrence occurrence) { return contrast.is_inside(occurrence); },
        [&](const Candidate& candidate) { return contrast.log_ratio_of(candidate); },
        [&](const Candidate& candidate) { return least_log_ratio(candidate); },
        fragments_ ? fragments_->node_count() : sequences().symbols.size()};
    for (const auto [number, weight] : fold_variants(candidates_.all, candidates_.by_class[label], search)) {
      found.push_back({contrast.measure(candidates_.all[number]), &candidates_.all[number]});
      found.back().pattern.weight = weight;
    }
  }

  void describe(const Candidate& candidate, Pattern& pattern) {
    const std::size_t start = candidate.occurrences.front().start;
    pattern.layer = layer_name(layer_);
    if (fragments_) pattern.fragment = fragments_->tree_of(start, encoder_);
    pattern.text =
        fragments_ ? in_brackets(pattern.fragment) : encoder_.spell({&sequences().symbols[start], candidate.length});
    for (const Occurrence occurrence : sample_occurrences(candidate, pattern.label)) {
      const Document& document = design_.corpus.documents[occurrence.text];
      std::vector<std::uint32_t> cells;
      list_cells(candidate, occurrence, cells);
      const std::vector<Span> places = fragments_ ? std::vector<Span>() : encoder_.places(design_.corpus, document);
      std::vector<Span> marks(cells.size());
      std::ranges::transform(cells, marks.begin(), [&](std::uint32_t cell) {
        return fragments_ ? fragments_->place(cell) : places[cell - sequences().starts[occurrence.text]];
      });
      pattern.examples.push_back(make_example(document, std::move(marks)));
    }
  }

  /// Of a random few in the class, those in the shortest texts, from different groups.
  std::vector<Occurrence> sample_occurrences(const Candidate& candidate, std::uint32_t label) const {
    const Task& task = design_.task;
    std::vector<Occurrence> own = candidate.occurrences;
    std::erase_if(own, [&](Occurrence occurrence) { return task.labels[occurrence.text] != label; });
    Random(task.seed + own.front().start).shuffle(own);
    std::vector<Occurrence> sample;
    for (std::size_t i = 0; i < own.size() && sample.size() < 3 * kExamples; ++i) {
      const auto shares_group = [&](Occurrence other) { return task.groups[other.text] == task.groups[own[i].text]; };
      if (std::ranges::none_of(sample, shares_group)) sample.push_back(own[i]);
    }
    std::ranges::stable_sort(sample, {}, [&](Occurrence occurrence) { return sequences()[occurrence.text].size(); });
    sample.resize(std::min(sample.size(), kExamples));
    return sample;
  }

  const StudyDesign& design_;
  Layer layer_;
  LayerEncoder encoder_;
  EncodedTexts texts_;
  std::optional<Fragments> fragments_;
  Candidates candidates_;
  std::vector<double> sampled_p_values_;
};

}  // namespace

std::vector<Pattern> find_patterns(const StudyDesign& design, Layer layer, const Matching& matching,
                                   std::size_t memory) {
  return PatternFinder(design, layer, matching, memory).find();
}

}  // namespace wortkern
