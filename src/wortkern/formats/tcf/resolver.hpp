#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "wortkern/formats/tcf/scan.hpp"

// The steps of `assemble_tcf`.
namespace wortkern {

/// Turns references into tokens, and counts those that lead nowhere.
struct TcfResolver {
  static constexpr std::int32_t kUnknown = -1;
  static constexpr std::int32_t kEmpty = -2;

  explicit TcfResolver(TcfScan& scanned);

  /// Calls `visit(token)` for each reference to a token.
  template <class Visit>
  void for_each(Span references, const Visit& visit) {
    for (std::uint32_t i = references.begin; i < references.end; ++i) {
      const std::int32_t token = token_of_id[scan.references[i]];
      if (token >= 0) visit(static_cast<std::uint32_t>(token));
      dangling += token == kUnknown ? 1 : 0;
    }
  }

  TcfScan& scan;
  Annotation& annotation;
  std::vector<std::int32_t> token_of_id;
  std::vector<std::uint32_t> sentence_of_token;
  std::size_t dangling = 0;
};

void add_tcf_dependencies(TcfResolver& resolver);
void add_tcf_phrases(TcfResolver& resolver);
void add_tcf_documents(TcfResolver& resolver);

}  // namespace wortkern
