#pragma once

#include <map>
#include <mutex>
#include <string>

#include "wortkern/chain/model_choice.hpp"

namespace wortkern {

struct TcfRequest {
  std::string body;
  bool is_plain_text = false;
  std::string language;  ///< else that of the TCF, the annotator's, or a guess
  std::string chain;     ///< "tag,parse"; empty adds whatever is missing
};

/// Our pipeline, from TCF or text to TCF. Several threads may use it.
class TcfAnnotator {
 public:
  /// Throws InputError if the model cannot be loaded.
  explicit TcfAnnotator(const ModelChoice& choice);

  /// Layers that are not asked for stay as they came. Throws InputError or UsageError for a bad request.
  std::string annotate(TcfRequest request);

  /// Its steps as a list for `annotate --services`. `url` must need no escaping in XML.
  std::string service_list(const std::string& url) const;

 private:
  AnnotationModel model_for(const std::string& language);

  std::optional<AnnotationModel> own_model_;
  std::string language_;
  std::mutex mutex_;
  std::map<std::string, AnnotationModel> built_in_;
};

}  // namespace wortkern
