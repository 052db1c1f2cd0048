#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "wortkern/corpus/corpus.hpp"
#include "wortkern/formats/tcf/scan.hpp"

namespace wortkern {

/// Spells out the layers of a corpus. Each is one element that declares its namespace, or empty if there is none.
class TcfLayerWriter {
 public:
  /// Takes the IDs and tagsets of `origin`, if there is one, whose tokens must be those of the corpus.
  TcfLayerWriter(const Corpus& corpus, bool version_5, const TcfScan* origin = nullptr);

  std::string text();
  std::string tokens();
  std::string sentences();
  std::string tags();
  std::string lemmas();
  std::string morphology();
  std::string entities();
  std::string dependencies();
  std::string phrases();
  /// The text spans that hold documents, with their labels, and the IDs of sentences; not in an element.
  std::string spans(bool with_characters);

  /// The layers that refer to tokens, by their names in TCF.
  struct Layer {
    std::string_view name;
    std::string (TcfLayerWriter::*write)();
  };
  static const std::array<Layer, 7> kAnnotationLayers;

  /// How many characters that XML cannot hold became U+FFFD.
  std::size_t replaced() const { return replaced_; }

 private:
  template <class Visit>
  void for_each_token(const Visit& visit) const;
  void escape(std::string_view text);
  void attribute(std::string_view name, std::string_view value);
  void references(std::string_view name, Span tokens);
  void leaf(std::string_view element, std::uint32_t token, std::string_view content, std::string_view id = {});
  void feature(std::string_view name, std::string_view value);
  void span(std::string_view type, std::string_view value);
  /// Takes what was written, and puts it into an element.
  std::string layer(std::string_view name, std::string_view attribute_name = {}, std::string_view value = {},
                    std::string_view more = {});

  const Corpus& corpus_;
  const Annotation& annotation_;
  bool version_5_;
  const TcfScan* origin_;
  std::vector<const Sentence*> sentences_;  ///< of the documents, which may be a selection
  std::vector<std::string> ids_;            ///< by token
  bool has_xpos_ = false;
  std::string out_;
  std::size_t replaced_ = 0;
};

}  // namespace wortkern
