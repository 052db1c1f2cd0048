#pragma once

#include <optional>
#include <string>
#include <vector>

#include "wortkern/corpus/corpus.hpp"
#include "wortkern/formats/tcf/tcf.hpp"

namespace wortkern {

class TcfScan;

/// The file `Corpus::tcf`, with the layers that have changed written anew. Nothing if its tokens have changed, as its
/// other layers would then point nowhere. Settles `version` if it is kAsRead.
std::optional<std::string> pass_tcf_through(const Corpus& corpus, TcfVersion& version,
                                            std::vector<std::string>& losses);
/// For a caller that still has the scan of that file, and the corpus that was assembled from it.
std::optional<std::string> pass_tcf_through(const Corpus& corpus, const TcfScan& scan, const Corpus& original,
                                            TcfVersion& version, std::vector<std::string>& losses);

}  // namespace wortkern
