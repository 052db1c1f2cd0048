#include "wortkern/serve/labelling.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/classify/labelled_texts.hpp"
#include "wortkern/corpus/classes.hpp"
#include "wortkern/corpus/excerpt.hpp"

namespace wortkern {
namespace {

std::string tidy(const std::string& name, std::string_view what) {
  constexpr std::size_t kLongest = 500;
  std::string tidied = on_one_line(to_nfc(trim(name)));
  if (tidied.empty() || tidied.size() > kLongest)
    throw UsageError(fmt::format("{} has 1 to {} characters", what, kLongest));
  return tidied;
}

}  // namespace

Labelling::Labelling(const Corpus& corpus, const std::filesystem::path& store, std::vector<std::string> classes)
    : corpus_(corpus), store_(store, corpus), labels_(corpus.documents.size()) {
  store_.claim();
  std::set<std::string> used;
  for (std::size_t i = 0; i < labels_.size(); ++i) {
    settle(i);
    if (classes.empty() && !corpus.documents[i].label.empty() && used.size() < kMostClasses)
      used.insert(corpus.documents[i].label);
    for (const auto& [annotator, label] : store_.opinions(i)) {
      names_.try_emplace(loose_key(annotator), annotator);
      if (std::ranges::count(store_.classes(), label) == 0) used.insert(label);
    }
  }
  classes.insert(classes.end(), store_.classes().begin(), store_.classes().end());
  classes.insert(classes.end(), used.begin(), used.end());
  for (const std::string& name : classes) known_class(name);
}

std::string Labelling::known_name(const std::string& annotator) const {
  const auto known = names_.find(loose_key(annotator));
  return known != names_.end() ? known->second : tidy(annotator, "An annotator's name");
}

std::string Labelling::known_class(const std::string& label) {
  const auto known = std::ranges::find(classes_, label_key(label), label_key);
  return known != classes_.end() ? *known : classes_.emplace_back(tidy(label, "A label"));
}

void Labelling::settle(std::size_t document) {
  const Opinions& opinions = store_.opinions(document);
  labels_[document] = opinions.empty() ? corpus_.documents[document].label : majority_label(opinions);
}

std::optional<std::string> Labelling::change(std::size_t document, const std::string& annotator,
                                             const std::string& label, const std::string& seen) {
  const std::lock_guard lock(mutex_);
  const std::string name = known_name(annotator);
  const Opinions& opinions = store_.opinions(document);
  const std::string current = opinions.contains(name) ? opinions.at(name) : "";
  if (current == label) return std::nullopt;
  if (current != seen) return current;
  const std::string spelling = label.empty() ? "" : known_class(label);
  store_.set_classes(classes_);  // so that each keeps its key
  store_.set_label(document, name, spelling);
  names_.try_emplace(loose_key(name), name);
  settle(document);
  return std::nullopt;
}

void Labelling::add_class(const std::string& name) {
  const std::lock_guard lock(mutex_);
  if (std::ranges::count(classes_, label_key(name), label_key) > 0) return;
  known_class(name);
  store_.set_classes(classes_);
}

Opinions Labelling::opinions(std::size_t document) const {
  const std::lock_guard lock(mutex_);
  return store_.opinions(document);
}

std::string Labelling::label_by(std::size_t document, const std::string& annotator) const {
  const std::lock_guard lock(mutex_);
  const Opinions& opinions = store_.opinions(document);
  const auto own = opinions.find(known_name(annotator));
  return own == opinions.end() ? "" : own->second;
}

std::vector<bool> Labelling::done_by(const std::string& annotator) const {
  const std::lock_guard lock(mutex_);
  const std::string name = known_name(annotator);
  std::vector<bool> done(labels_.size());
  for (std::size_t i = 0; i < done.size(); ++i) done[i] = store_.opinions(i).contains(name);
  return done;
}

Labelling::Overview Labelling::overview() const {
  const std::lock_guard lock(mutex_);
  Overview overview{classes_};
  std::map<std::pair<std::string, std::string>, std::vector<std::pair<std::string_view, std::string_view>>> shared;
  for (std::size_t i = 0; i < labels_.size(); ++i) {
    const Opinions& opinions = store_.opinions(i);
    for (auto first = opinions.begin(); first != opinions.end(); ++first) {
      ++overview.done[first->first];
      for (auto second = std::next(first); second != opinions.end(); ++second) {
        shared[{first->first, second->first}].emplace_back(first->second, second->second);
      }
    }
  }
  for (const auto& [names, labels] : shared)
    overview.pairs.push_back({names.first, names.second, measure_agreement(labels)});
  return overview;
}

void Labelling::with_labels(const std::function<void(const std::vector<std::string>&)>& use) const {
  const std::lock_guard lock(mutex_);
  use(labels_);
}

void Labelling::apply_to(Corpus& copy, const std::string& annotator) const {
  const std::lock_guard lock(mutex_);
  apply_labels(store_, annotator, copy);
}

}  // namespace wortkern
