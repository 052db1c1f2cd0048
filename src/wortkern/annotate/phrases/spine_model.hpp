#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "wortkern/annotate/phrases/spine_builder.hpp"
#include "wortkern/annotate/phrases/weight_table.hpp"
#include "wortkern/base/binary.hpp"

namespace wortkern {

/// A sentence with dependencies, and a phrase tree over its words.
struct PhraseExample {
  const Annotation* annotation;
  std::span<const Token> tokens;
  const SymbolTable* categories;
  std::span<const Phrase> phrases;
};

/// Picks the actions of a SpineBuilder: first the move, and for a new phrase then its category.
class SpineModel {
 public:
  explicit SpineModel(std::span<const PhraseExample> examples);
  explicit SpineModel(BinaryReader& reader);
  void save(BinaryWriter& writer) const { writer.write(categories_, root_, moves_.rows, labels_.rows); }

  /// By action, from kOpen on.
  const std::vector<std::string>& categories() const { return categories_; }
  const std::string& root() const { return root_; }

  /// Takes a builder that was started to its end.
  void build(SpineBuilder& builder) const;

 private:
  static constexpr std::size_t kMoves = kOpen + 1;
  static constexpr std::size_t kMostCategories = 32;

  void choose_categories(std::span<const PhraseExample> examples);

  std::vector<std::string> categories_;
  std::string root_;
  WeightTable<kMoves> moves_;
  WeightTable<kMostCategories> labels_;
};

}  // namespace wortkern
