#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "wortkern/corpus/corpus.hpp"
#include "wortkern/kernels/layer.hpp"

namespace wortkern {

/// A match in one document.
struct Hit {
  std::size_t document = 0;
  std::size_t sentence = 0;           ///< within the document
  Span bytes;                         ///< from its first word to its last; empty if they have no place in the text
  std::vector<std::uint32_t> tokens;  ///< within the sentence
  bool in_phrases = false;            ///< it is a fragment of the phrase tree
};

/// Finds one pattern in the documents of one corpus. Each thread needs its own.
class Matcher {
 public:
  /// Gets the sentence and the tokens of a match, or just its bytes. The hit is valid during the call.
  using OnHit = std::function<void(Hit&)>;

  virtual ~Matcher() = default;
  virtual void find(const Document& document, const OnHit& on_hit) = 0;
};

struct SearchOptions {
  std::optional<Layer> layer;  ///< then the pattern is one as a study writes it for this layer
  bool ignore_case = false;
  std::string language;  ///< for stems
};

struct SearchPattern {
  std::function<std::unique_ptr<Matcher>(const Corpus&)> matcher_for;
  std::vector<Layer> layers;  ///< that it needs; none for a string
};

/// A token pattern if it starts like [pos="NN"], a tree fragment if it starts like (NP ART, else a string.
/// Throws UsageError, which says where the fault is.
SearchPattern parse_search(std::string_view text, const SearchOptions& options);

SearchPattern string_pattern(std::string_view text, bool ignore_case);
SearchPattern token_pattern(std::string_view text, bool ignore_case);
/// The symbols of a layer, with spaces between them.
SearchPattern sequence_pattern(std::string_view text, Layer layer, const std::string& language);
SearchPattern tree_pattern(std::string_view text, std::optional<Layer> layer);

}  // namespace wortkern
