#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "wortkern/corpus/corpus.hpp"

namespace wortkern {

class Database;

/// One text's labels, by annotator.
using Opinions = std::map<std::string, std::string>;

/// The label of most annotators; empty if there is none, or a tie.
std::string majority_label(const Opinions& opinions);

/// The labels that people gave to the texts of a corpus, in a SQLite file that keeps every change.
/// A label is tied to its text's wording; among equal texts, to their metadata and ID. Not for several threads at once.
class LabelStore {
 public:
  /// Refers to the corpus. A missing file is made with the first change. Throws InputError.
  LabelStore(std::filesystem::path path, const Corpus& corpus);
  ~LabelStore();
  LabelStore(const LabelStore&) = delete;
  LabelStore& operator=(const LabelStore&) = delete;

  const std::filesystem::path& path() const { return path_; }
  const Opinions& opinions(std::size_t document) const;
  /// The labels to give, in the order of their keys.
  const std::vector<std::string>& classes() const { return classes_; }
  /// How many labelled texts the corpus lacks. Their labels stay in the file.
  std::size_t strays() const { return strays_; }

  /// Keeps other programs from changing an existing file. Throws InputError if one is at it.
  void claim();

  /// These two return once the change is on the disk, and throw InputError if it is not. An empty label takes one back.
  void set_label(std::size_t document, const std::string& annotator, const std::string& label);
  void set_classes(const std::vector<std::string>& names);

 private:
  struct Text {
    std::int64_t number = 0;  ///< in the file
    Opinions opinions;
  };

  void load();
  void create();

  std::filesystem::path path_;
  const Corpus& corpus_;
  std::unique_ptr<Database> database_;
  int lock_ = -1;
  std::map<std::size_t, Text> texts_;  ///< by document
  std::vector<std::string> classes_;
  std::size_t strays_ = 0;
};

/// Gives each text the label of `annotator` or, if that is empty, the majority's. Texts without one keep their own.
void apply_labels(const LabelStore& store, const std::string& annotator, Corpus& corpus);

}  // namespace wortkern
