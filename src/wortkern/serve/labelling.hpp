#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "wortkern/formats/label_store.hpp"
#include "wortkern/metrics/agreement.hpp"

namespace wortkern {

/// A label store for several annotators at once. Names and labels match in any case and spacing.
class Labelling {
 public:
  struct Pair {
    std::string first;
    std::string second;
    Agreement agreement;
  };
  struct Overview {
    std::vector<std::string> classes;
    std::map<std::string, std::size_t> done;  ///< texts, by annotator
    std::vector<Pair> pairs;
  };

  /// Refers to the corpus. Throws InputError.
  Labelling(const Corpus& corpus, const std::filesystem::path& store, std::vector<std::string> classes);

  const LabelStore& store() const { return store_; }

  /// Saves the label, or takes it back if it is empty, but only if the annotator's label is still `seen`.
  /// Otherwise returns what it is now. Throws if it could not be saved.
  std::optional<std::string> change(std::size_t document, const std::string& annotator, const std::string& label,
                                    const std::string& seen);
  void add_class(const std::string& name);

  Opinions opinions(std::size_t document) const;
  std::string label_by(std::size_t document, const std::string& annotator) const;
  /// By document, whether this annotator has labelled it.
  std::vector<bool> done_by(const std::string& annotator) const;
  Overview overview() const;
  /// `use` gets each text's label: the annotators' majority, else the corpus's own.
  void with_labels(const std::function<void(const std::vector<std::string>&)>& use) const;
  void apply_to(Corpus& copy, const std::string& annotator) const;

 private:
  std::string known_name(const std::string& annotator) const;
  std::string known_class(const std::string& label);
  void settle(std::size_t document);

  const Corpus& corpus_;
  mutable std::mutex mutex_;
  LabelStore store_;
  std::vector<std::string> classes_;
  std::map<std::string, std::string> names_;  ///< by their loose key
  std::vector<std::string> labels_;
};

}  // namespace wortkern
