#pragma once

#include <vector>

#include "wortkern/chain/remote/options.hpp"
#include "wortkern/chain/remote/resume_store.hpp"
#include "wortkern/chain/remote/service_list.hpp"
#include "wortkern/corpus/corpus.hpp"

namespace wortkern {

/// Sends the corpus's sentences in batches through the services, each of which gets the answer of the one before it.
/// There are several only if one of them tokenizes. A sentence on which they fail is named in the corpus's notes.
/// Throws InputError if they fail on all.
void run_services(const std::vector<Service>& services, Corpus& corpus, const RequestOptions& options,
                  const ResumeStore& store);

}  // namespace wortkern
