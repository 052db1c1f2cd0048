#pragma once

#include <memory>

#include "wortkern/annotate/network/design.hpp"
#include "wortkern/base/binary.hpp"
#include "wortkern/corpus/annotation.hpp"
#include "wortkern/corpus/step.hpp"

namespace wortkern {

struct Parameters;

/// Tags, features, dependencies and entities from one pass over each sentence. Threads may share it.
class Network {
 public:
  struct Tasks {
    Fill tags = Fill::kNothing;  ///< with features
    Fill dependencies = Fill::kNothing;
    Fill entities = Fill::kNothing;
  };

  Network(NetworkDesign design, const Parameters& parameters);
  explicit Network(BinaryReader& reader);
  void save(BinaryWriter& writer) const;

  const NetworkDesign& design() const;

  /// Leaves out what it has not learned.
  void annotate(Annotation& annotation, Tasks tasks) const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace wortkern
