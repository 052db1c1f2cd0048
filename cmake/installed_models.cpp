// Compiled into each program that links wortkern::wortkern, as only find_package knows where the models ended up.
#include "wortkern/annotate/model_folder.hpp"

namespace {

[[maybe_unused]] const bool kIsSet = (wortkern::set_model_folder(WORTKERN_MODEL_FOLDER), true);

}  // namespace
