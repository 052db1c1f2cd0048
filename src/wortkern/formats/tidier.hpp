#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "wortkern/corpus/corpus.hpp"
#include "wortkern/formats/labels.hpp"
#include "wortkern/formats/read_corpus.hpp"

namespace wortkern {

/// The last step of reading, for a corpus or for each of its parts in turn.
class Tidier {
 public:
  /// Merges spellings, notes repeated IDs and, if `labelled`, leaves out rows without text or label.
  void tidy(Corpus& corpus, const ReadOptions& options, bool is_last);

 private:
  struct Needed {
    std::string Document::*field;
    std::string_view noun;
    std::size_t blank_rows = 0;
    std::size_t filled_rows = 0;

    void drop_blank(Corpus& corpus, bool is_last);
  };

  Needed text_{&Document::text, "text"};
  Needed label_{&Document::label, "label"};
  ChosenSpellings spellings_;
};

}  // namespace wortkern
