#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "wortkern/taggers/outside_member.hpp"
#include "wortkern/taggers/tagger.hpp"

namespace wortkern {

using TagColumn = Tag Token::*;
using OutsideMembers = std::vector<std::shared_ptr<const OutsideMember>>;

inline constexpr std::size_t kMostTags = 3000;

/// A trained tagger, with its tagset and all that it consults. Any thread may use it.
class TaggerModel {
 public:
  /// Learns from the sentences that are wanted and fully tagged. Throws InputError if there are none.
  TaggerModel(const Corpus& corpus, TagColumn column, TaggerOptions options, OutsideMembers outside,
              const std::function<bool(std::size_t sentence)>& is_wanted);

  /// Throws InputError.
  static TaggerModel load(const std::filesystem::path& path);
  void save(const std::filesystem::path& path) const;
  /// As a part of another file.
  static TaggerModel load(BinaryReader& reader);
  void save(BinaryWriter& writer) const;

  TagColumn column() const { return column_; }
  const SymbolTable& tags() const { return tags_; }
  bool knows(std::string_view word) const;
  std::string rules() const { return tagger_->rules(tags_); }

  /// By token, as numbers of `tags()`.
  Tagging tag(const Annotation& annotation) const;
  void write_tags(const Tagging& tagging, Annotation& annotation) const;

 private:
  TaggerModel() = default;

  TagColumn column_ = &Token::xpos;
  TaggerOptions options_;
  OutsideMembers outside_;
  SymbolTable tags_;
  std::shared_ptr<const Lexicon> lexicon_;
  std::shared_ptr<const Tagger> tagger_;
};

}  // namespace wortkern
