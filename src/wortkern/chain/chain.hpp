#pragma once

#include <functional>
#include <string_view>
#include <utility>
#include <vector>

#include "wortkern/annotate/model.hpp"
#include "wortkern/corpus/corpus.hpp"
#include "wortkern/corpus/step.hpp"

namespace wortkern {

enum class Step { kTokenize, kTag, kParse, kEntities, kLemmatize, kPhrases };

/// Throws UsageError.
Step parse_step(std::string_view name);

/// Some steps of a model. Several threads may run it, each on a corpus of its own.
class Chain {
 public:
  /// Adds whatever is missing and the model can give.
  explicit Chain(AnnotationModel model);
  /// Only these steps, in place of what is there, or with Fill::kGaps where it is missing.
  /// Throws UsageError if one of them is to replace something that the model has not learned.
  Chain(AnnotationModel model, std::vector<Step> steps, Fill fill);

  /// It runs last, so lemmas and phrases still come from the tags that they were learned on.
  void add_last(std::function<void(Annotation&)> step) { last_steps_.push_back(std::move(step)); }
  void repair_tokens() { repairs_tokens_ = true; }

  /// Adds to the corpus's notes. Throws UsageError, naming the step to add, if a step lacks its input.
  void run(Corpus& corpus) const;

 private:
  void run_model(Corpus& corpus) const;
  bool offers(Step step) const;
  Fill fill_of(Step step) const;
  void check_inputs(const Corpus& corpus) const;
  bool knows_relations(const Annotation& annotation) const;

  AnnotationModel model_;
  std::vector<Step> steps_;
  Fill fill_;
  std::vector<std::function<void(Annotation&)>> last_steps_;
  bool repairs_tokens_ = false;
};

}  // namespace wortkern
