#pragma once

#include <map>
#include <string>
#include <string_view>
#include <unordered_map>

#include "wortkern/memory/memory.hpp"
#include "wortkern/memory/timbl/command.hpp"

namespace wortkern {

/// Counts the answers to a test, and reports them by TiMBL's definitions and in its layout, which scripts read.
class ScoreSheet {
 public:
  explicit ScoreSheet(const Memory& memory);

  void add(std::string_view right, const Answer& answer);
  std::size_t size() const { return total_; }
  std::string text(const Verbosity& shows) const;
  /// The file that +% writes.
  std::string accuracy_text() const;

 private:
  std::string class_scores(bool with_table) const;
  std::string confusion_matrix() const;

  const Memory& memory_;
  std::unordered_map<std::string_view, Symbol> labels_;
  /// By right class and answer. A class that training lacks is 0.
  std::map<std::pair<Symbol, Symbol>, std::size_t> confusion_;
  std::size_t total_ = 0;
  std::size_t correct_ = 0;
  std::size_t exact_ = 0;
  std::size_t ties_ = 0;
  std::size_t correct_ties_ = 0;
};

}  // namespace wortkern
