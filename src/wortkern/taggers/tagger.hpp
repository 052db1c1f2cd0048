#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "wortkern/taggers/lexicon.hpp"

namespace wortkern {

enum class TagMethod : std::uint8_t { kHmm, kBrill, kMaxent, kMemory, kVote, kWeightedVote, kStack, kArbiter };
enum class MetaLearner : std::uint8_t { kIb1, kIb1Ig, kMvdm };

inline bool is_ensemble(TagMethod method) { return method >= TagMethod::kVote; }
std::string_view method_name(TagMethod method);
/// Throws UsageError.
TagMethod parse_tag_method(std::string_view name);

struct TaggerOptions {
  TagMethod method = TagMethod::kArbiter;
  std::vector<TagMethod> members{TagMethod::kMaxent, TagMethod::kHmm, TagMethod::kBrill, TagMethod::kMemory};
  MetaLearner meta = MetaLearner::kMvdm;
  // For the memory-based tagger, as in MBT.
  std::string known_pattern = "ddwfWaw";
  std::string unknown_pattern = "dFassschn";
  std::size_t threshold = 5;  ///< in percent: a rarer tag is no part of a word's ambiguity class
  std::uint64_t seed = 1;
};

struct Tagging {
  std::vector<Tag> tags;
  std::vector<float> probabilities;  ///< empty unless the method has them
};

class Tagger {
 public:
  virtual ~Tagger() = default;

  /// On all threads. It does not look at the text's own tags.
  virtual Tagging tag(const TagText& text) const = 0;
  /// Without its lexicon.
  virtual void save(BinaryWriter& writer) const = 0;
  /// A line each; none unless it has rules.
  virtual std::string rules(const SymbolTable& /*tags*/) const { return {}; }
};

/// A tagger learns from `text`, in which every word has a tag, or is read from `stored`.
struct TaggerSource {
  const TaggerOptions& options;
  std::shared_ptr<const Lexicon> lexicon;
  std::size_t tags;  ///< one more than the highest
  const TagText* text = nullptr;
  BinaryReader* stored = nullptr;
};

std::unique_ptr<Tagger> make_tagger(TagMethod method, const TaggerSource& source);

std::unique_ptr<Tagger> make_hmm_tagger(const TaggerSource& source);
std::unique_ptr<Tagger> make_brill_tagger(const TaggerSource& source);
std::unique_ptr<Tagger> make_maxent_tagger(const TaggerSource& source);
std::unique_ptr<Tagger> make_memory_tagger(const TaggerSource& source);
std::unique_ptr<Tagger> make_ensemble(TagMethod method, const TaggerSource& source);

}  // namespace wortkern
