#pragma once

#include <span>
#include <string>
#include <vector>

#include "wortkern/explore/clustering.hpp"
#include "wortkern/explore/comparison.hpp"
#include "wortkern/explore/ranking.hpp"
#include "wortkern/formats/result_table.hpp"
#include "wortkern/space/text_map.hpp"

// The results of cluster, project, compare and rank, as tables, for reading, and as JSON. Clusters count from 1.
namespace wortkern {

ResultTable cluster_table(const Corpus& corpus, const Clustering& clustering);
std::string cluster_summary(const Corpus& corpus, const KernelSpace& space, const Clustering& clustering);
std::string cluster_json(const Corpus& corpus, const KernelSpace& space, const Clustering& clustering, bool with_texts);
ResultTable sweep_table(std::span<const SweepRow> rows);

/// The fresh documents follow the others; `fresh` may be null.
ResultTable map_table(const Corpus& corpus, const Corpus* fresh, const TextMap& map);
std::string map_summary(const KernelSpace& space, const TextMap& map);
std::string map_json(const KernelSpace& space, const TextMap& map, const ResultTable& texts);

std::string comparison_summary(const KernelSpace& space, const CorpusComparison& comparison);
std::string comparison_json(const KernelSpace& space, const CorpusComparison& comparison);

ResultTable ranking_table(const Corpus& corpus, std::span<const Ranked> ranking);

}  // namespace wortkern
