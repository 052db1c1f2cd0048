#pragma once

#include "wortkern/chain/annotate_files.hpp"
#include "wortkern/chain/remote/resume_store.hpp"

namespace wortkern {

/// Runs `options.remote.chain` in its order, with our steps and services in any mix. A chain that cannot work is
/// refused with a UsageError before anything is sent. Adds to the corpus's notes, and leaves the answers in the store,
/// which the caller clears once the result is safe.
void run_mixed_chain(Corpus& corpus, const AnnotateOptions& options, const ResumeStore& store);

}  // namespace wortkern
