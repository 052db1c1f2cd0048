// Taggers that err differently can outvote each other's errors (van Halteren, Zavrel and Daelemans 2001). What the
// combination learns, it learns from the members' answers on sentences that they did not see.
#include <algorithm>
#include <array>
#include <map>

#include "wortkern/base/progress.hpp"
#include "wortkern/base/threads.hpp"
#include "wortkern/taggers/case_base.hpp"
#include "wortkern/taggers/tagger.hpp"

namespace wortkern {
namespace {

constexpr std::size_t kFolds = 10;

/// The answers of the members, and then those of the hints as the tags that they mostly go with.
using Answers = std::vector<Tagging>;

class Ensemble final : public Tagger {
 public:
  Ensemble(TagMethod method, const TaggerSource& source)
      : method_(method), lexicon_(source.lexicon), tags_(source.tags) {
    for (std::size_t tag = 0; tag < tags_; ++tag) tag_values_.push_back(std::to_string(tag));
    members_.resize(source.options.members.size());
    const auto make_member = [&](std::size_t i) { members_[i] = make_tagger(source.options.members[i], source); };
    if (source.stored != nullptr) {
      for (std::size_t i = 0; i < members_.size(); ++i) make_member(i);
      load(*source.stored);
    } else {
      parallel_for(members_.size(), make_member);
      train(source);
    }
    const MetaLearner meta = source.options.meta;
    // Among few cases, so many neighbours would be all of them, and the commonest tag would always win.
    const std::size_t k =
        std::clamp<std::size_t>(cases_.distinct_cases(500) / 20, 1, meta == MetaLearner::kMvdm ? 25 : 3);
    cases_.finish({.metric = meta == MetaLearner::kMvdm ? Metric::kValueDifference : Metric::kOverlap,
                   .weighting = meta == MetaLearner::kIb1 ? FeatureWeighting::kNone : FeatureWeighting::kGainRatio,
                   .k = k,
                   .decay = meta == MetaLearner::kMvdm ? Decay::kInverseLinear : Decay::kNone});
  }

  Tagging tag(const TagText& text) const override {
    Answers answers;
    for (const auto& member : members_) answers.push_back(member->tag(text));
    add_hints(text, answers);
    Tagging tagging{std::vector<Tag>(text.words.size())};
    text.for_each_sentence([&](Range words) {
      for (std::size_t i = words.begin; i < words.end; ++i) {
        const Tag learned =
            is_case(answers, i)
                ? cases_.classify(features_of(text, words, answers, i, !(*lexicon_)[text.words[i]].empty()))
                : 0;
        tagging.tags[i] = learned != 0 ? learned : vote(answers, i);
      }
    });
    return tagging;
  }

  void save(BinaryWriter& writer) const override {
    for (const auto& member : members_) member->save(writer);
    writer.write(hint_values_, hint_tags_, precisions_);
    cases_.save(writer);
  }

  std::string rules(const SymbolTable& tags) const override {
    std::string text;
    for (const auto& member : members_) text += member->rules(tags);
    return text;
  }

 private:
  void load(BinaryReader& reader) {
    reader.read(hint_values_, hint_tags_, precisions_);
    reader.require(hint_values_.size() == hint_tags_.size() &&
                   precisions_.size() == (members_.size() + hint_tags_.size()) * tags_);
    for (std::size_t h = 0; h < hint_tags_.size(); ++h) {
      reader.require(hint_values_[h].size() == hint_tags_[h].size() &&
                     std::ranges::all_of(hint_tags_[h], [&](Tag tag) { return tag < tags_; }));
    }
    cases_.load(reader, tags_);
    reader.require(cases_.feature_count() == feature_count());
  }

  void add_hints(const TagText& text, Answers& answers) const {
    for (std::size_t h = 0; h < hint_values_.size(); ++h) {
      const std::vector<std::string>& values = hint_values_[h];
      Tagging& mapped = answers.emplace_back();
      for (const std::string_view hint : text.hints.at(h)) {
        const auto found = std::lower_bound(values.begin(), values.end(), hint);
        mapped.tags.push_back(found != values.end() && *found == hint ? hint_tags_[h][found - values.begin()] : 0);
      }
    }
  }

  bool is_case(const Answers& answers, std::size_t i) const {
    // A hint's tags may be too coarse to agree with, so hints dissent only where no member can.
    const auto voices = std::span(answers).first(members_.size() > 1 ? members_.size() : answers.size());
    const auto dissents = [&](const Tagging& each) { return each.tags[i] != answers[0].tags[i]; };
    return method_ == TagMethod::kStack ||
           (method_ == TagMethod::kArbiter && (members_.empty() || std::ranges::any_of(voices, dissents)));
  }

  /// The earlier voice wins a tie.
  Tag vote(const Answers& answers, std::size_t i) const {
    std::pair<float, Tag> best{0, 1};
    for (const Tagging& proposer : answers) {
      const Tag tag = proposer.tags[i];
      float votes = 0;
      for (std::size_t m = 0; m < answers.size() && tag != 0; ++m)
        votes += answers[m].tags[i] == tag ? precisions_[m * tags_ + tag] : 0;
      if (votes > best.first) best = {votes, tag};
    }
    return best.second;
  }

  std::size_t feature_count() const {
    return members_.size() + hint_values_.size() + (method_ == TagMethod::kArbiter ? 5 : 1);
  }

  std::vector<std::string_view> features_of(const TagText& text, Range words, const Answers& answers, std::size_t i,
                                            bool is_known) const {
    std::vector<std::string_view> values;
    for (std::size_t m = 0; m < members_.size(); ++m) values.emplace_back(tag_values_[answers[m].tags[i]]);
    for (const auto& hints : text.hints) values.push_back(hints[i]);
    // The first member's tag counts again if it is sure of it.
    const bool is_sure = !answers[0].probabilities.empty() && answers[0].probabilities[i] > 0.7F;
    values.emplace_back(tag_values_[is_sure ? answers[0].tags[i] : 0]);
    if (method_ != TagMethod::kArbiter) return values;
    const auto tag_at = [&](std::size_t k) -> std::string_view {
      return tag_values_[words.contains(k) ? vote(answers, k) : 0];
    };
    values.insert(values.end(), {is_known ? text.words[i] : "", tag_at(i - 1), tag_at(i), tag_at(i + 1)});
    return values;
  }

  void map_hints(const TagText& text) {
    for (const auto& hints : text.hints) {
      std::map<std::string_view, std::map<Tag, std::size_t>> counts;
      for (std::size_t i = 0; i < hints.size(); ++i) ++counts[hints[i]][text.tags[i]];
      hint_values_.emplace_back();
      hint_tags_.emplace_back();
      for (const auto& [value, own] : counts) {
        hint_values_.back().emplace_back(value);
        hint_tags_.back().push_back(
            std::ranges::max_element(own, {}, [](const auto& pair) { return pair.second; })->first);
      }
    }
  }

  /// Folds are stretches of the text, so that words of one topic are as new to them as those of other texts would be.
  Answers answer_held_out(const TaggerSource& source, std::vector<char>& is_known) const {
    const TagText& text = *source.text;
    const std::size_t folds = std::min(kFolds, text.sentence_count());
    Answers answers(members_.size(), {std::vector<Tag>(text.words.size()), std::vector<float>(text.words.size())});
    Progress progress("members", folds * members_.size());
    parallel_for_at_most(4, folds, [&](std::size_t fold) {
      const Range own{fold * text.sentence_count() / folds, (fold + 1) * text.sentence_count() / folds};
      const TagText training = text.some([&](std::size_t s) { return !own.contains(s) || folds == 1; });
      const TagText held_out = text.some([&](std::size_t s) { return own.contains(s); });
      const auto lexicon = std::make_shared<const Lexicon>(training);
      const std::size_t first = text.starts[own.begin];
      for (std::size_t i = 0; i < held_out.words.size(); ++i)
        is_known[first + i] = (*lexicon)[held_out.words[i]].empty() ? 0 : 1;
      for (std::size_t m = 0; m < members_.size(); ++m) {
        const Tagging tagging =
            make_tagger(source.options.members[m], {source.options, lexicon, tags_, &training})->tag(held_out);
        std::ranges::copy(tagging.tags, answers[m].tags.data() + first);
        std::ranges::copy(tagging.probabilities, answers[m].probabilities.data() + first);
        progress.advance();
      }
    });
    return answers;
  }

  void train(const TaggerSource& source) {
    const TagText& text = *source.text;
    map_hints(text);
    precisions_.assign((members_.size() + text.hints.size()) * tags_, 1);
    cases_ = CaseBase(feature_count());
    if (method_ == TagMethod::kVote) return;
    std::vector<char> is_known(text.words.size());
    Answers answers = answer_held_out(source, is_known);
    add_hints(text, answers);
    for (std::size_t m = 0; m < answers.size(); ++m) {
      std::vector<std::array<float, 2>> counts(tags_, {1, 2});
      for (std::size_t i = 0; i < text.tags.size(); ++i) {
        counts[answers[m].tags[i]][0] += answers[m].tags[i] == text.tags[i] ? 1 : 0;
        ++counts[answers[m].tags[i]][1];
      }
      for (std::size_t tag = 0; tag < tags_; ++tag) precisions_[m * tags_ + tag] = counts[tag][0] / counts[tag][1];
    }
    for (std::size_t s = 0; s < text.sentence_count(); ++s) {
      for (std::size_t i = text.starts[s]; i < text.starts[s + 1]; ++i) {
        if (is_case(answers, i))
          cases_.add(features_of(text, text.sentence(s), answers, i, is_known[i] != 0), text.tags[i]);
      }
    }
  }

  TagMethod method_;
  std::shared_ptr<const Lexicon> lexicon_;
  std::size_t tags_;
  std::vector<std::string> tag_values_;
  std::vector<std::unique_ptr<Tagger>> members_;
  std::vector<std::vector<std::string>> hint_values_;  ///< sorted
  std::vector<std::vector<Tag>> hint_tags_;
  std::vector<float> precisions_;  ///< by voice and tag: the weight of its vote
  CaseBase cases_;
};

}  // namespace

std::unique_ptr<Tagger> make_ensemble(TagMethod method, const TaggerSource& source) {
  return std::make_unique<Ensemble>(method, source);
}

}  // namespace wortkern
