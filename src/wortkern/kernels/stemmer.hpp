#pragma once

#include <memory>
#include <string>
#include <string_view>

struct sb_stemmer;

namespace wortkern {

/// A Snowball stemmer. Not for use by several threads at once.
class Stemmer {
 public:
  static bool exists_for(const std::string& language);

  /// Throws UsageError if there is none for this ISO 639 code.
  explicit Stemmer(const std::string& language);

  /// The stem, case-folded.
  std::string stem(std::string_view word);

 private:
  std::unique_ptr<sb_stemmer, void (*)(sb_stemmer*)> stemmer_;
};

}  // namespace wortkern
