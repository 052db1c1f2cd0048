#pragma once

#include <fmt/core.h>

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/unicode.hpp"

namespace wortkern {

/// Reads a pattern from left to right.
class PatternScanner {
 public:
  explicit PatternScanner(std::string_view text) : whole_(text), rest_(trim(text)) {}

  bool done() const { return rest_.empty(); }
  bool sees(std::string_view start) const { return rest_.starts_with(start); }

  bool take(std::string_view start) {
    if (!sees(start)) return false;
    advance(start.size());
    return true;
  }
  void expect(std::string_view start) {
    if (!take(start)) fail(fmt::format("{} is missing", start));
  }

  /// Up to a space or one of `ends`.
  std::string bare(std::string_view ends) {
    std::string word(rest_.substr(0, rest_.find_first_of(std::string(ends) + " \t\n")));
    advance(word.size());
    return word;
  }

  /// In straight quotes, or the curly ones that editors put in their place. A backslash before one keeps it in.
  std::optional<std::string> quoted() {
    for (const auto& [open, close] :
         {std::pair<std::string_view, std::string_view>{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"„", "“"}}) {
      if (!sees(open)) continue;
      std::string value;
      for (std::size_t i = open.size(); i < rest_.size(); ++i) {
        if (rest_.substr(i).starts_with(close)) {
          advance(i + close.size());
          return value;
        }
        if (rest_[i] == '\\' && i + 1 < rest_.size() && !rest_.substr(++i).starts_with(close)) value += '\\';
        value += rest_[i];
      }
      fail("a quote is not closed");
    }
    return std::nullopt;
  }

  [[noreturn]] void fail(std::string_view cause) const {
    throw UsageError(
        fmt::format("in the pattern {}, {} {}", whole_, cause, done() ? "at the end" : fmt::format("at {}", rest_)));
  }

 private:
  void advance(std::size_t bytes) { rest_ = trim(rest_.substr(bytes)); }

  std::string_view whole_;
  std::string_view rest_;
};

}  // namespace wortkern
