#include "wortkern/explore/reports.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "wortkern/base/wording.hpp"
#include "wortkern/corpus/excerpt.hpp"
#include "wortkern/formats/json_text.hpp"
#include "wortkern/metrics/significance.hpp"
#include "wortkern/study/report/pattern_json.hpp"

namespace wortkern {
namespace {

using Json = nlohmann::ordered_json;
constexpr std::size_t kPatternsShown = 10;

/// The shortest digits that give the same float again.
std::string digits(float value) { return fmt::format("{}", value == 0 ? 0 : value); }

std::vector<const Pattern*> first_patterns(const std::vector<Pattern>& patterns, std::size_t set) {
  std::vector<const Pattern*> own;
  for (const Pattern& pattern : patterns) {
    if (pattern.label == set && own.size() < kPatternsShown) own.push_back(&pattern);
  }
  return own;
}

std::string describe_cluster(const Corpus& corpus, const Clustering& clustering, std::size_t number) {
  const Clustering::Cluster& cluster = clustering.clusters[number];
  std::vector<std::string> labels;
  for (const auto& [label, count] : cluster.labels) labels.push_back(fmt::format("{} {}", with_commas(count), label));
  std::string text = fmt::format("\nCluster {}: {}{}\n", number + 1, counted(cluster.size, "text"),
                                 labels.empty() ? "" : " (" + listed(labels, 4) + ")");
  std::vector<std::string> patterns;
  for (const Pattern* pattern : first_patterns(clustering.patterns, number))
    patterns.push_back(on_one_line(pattern->text));
  if (!patterns.empty()) text += fmt::format("  patterns: {}\n", fmt::join(patterns, " | "));
  for (const std::size_t i : cluster.typical) {
    const Document& document = corpus.documents[i];
    text +=
        fmt::format("  typical: {}{}{}\n", document.id, document.text.empty() ? "" : ": ", excerpt(document.text, 90));
  }
  return text;
}

std::string describe_columns(const CorpusComparison& comparison) {
  std::string text =
      fmt::format("\nThe columns that differ most, by {} less {} in standard deviations:\n{:>10}{:>22}{:>22}  column\n",
                  comparison.names[0], comparison.names[1], "difference", "first mean (sd)", "second mean (sd)");
  for (const ColumnDifference& own :
       std::span(comparison.columns).first(std::min(comparison.columns.size(), kPatternsShown))) {
    const auto side = [&](std::size_t i) {
      return fmt::format("{:.4g} ({:.3g})", own.means.at(i), own.deviations.at(i));
    };
    text += fmt::format("{:+10.2f}{:>22}{:>22}  {}\n", own.difference, side(0), side(1), on_one_line(own.column));
  }
  return text;
}

}  // namespace

ResultTable cluster_table(const Corpus& corpus, const Clustering& clustering) {
  ResultTable table{{{"id"}, {"cluster", true}}};
  for (std::size_t i = 0; i < corpus.documents.size(); ++i)
    table.rows.push_back({corpus.documents[i].id, std::to_string(clustering.of_document[i] + 1)});
  return table;
}

std::string cluster_summary(const Corpus& corpus, const KernelSpace& space, const Clustering& clustering) {
  std::string text =
      fmt::format("{} of {}, with --method {} {}.\n", counted(clustering.clusters.size(), "cluster"),
                  counted(corpus.documents.size(), "text"), method_name(clustering.method), space.options.name());
  if (!clustering.modularities.empty()) {
    text += fmt::format("Of 2 to {} clusters, {} have the highest modularity; -k sets another number.\n",
                        clustering.modularities.size() + 1, clustering.clusters.size());
  }
  if (const auto& agreement = clustering.agreement) {
    text += fmt::format("Agreement with the labels: {:.3f} under the best matching, ARI {:.3f}, NMI {:.3f}.\n",
                        agreement->matched, agreement->adjusted_rand, agreement->mutual_information);
  }
  for (std::size_t number = 0; number < clustering.clusters.size(); ++number)
    text += describe_cluster(corpus, clustering, number);
  return text;
}

std::string cluster_json(const Corpus& corpus, const KernelSpace& space, const Clustering& clustering,
                         bool with_texts) {
  Json json{
      {"setting", space.options.name()}, {"method", method_name(clustering.method)}, {"k", clustering.clusters.size()}};
  for (std::size_t i = 0; i < clustering.modularities.size(); ++i)
    json["suggestions"].push_back({{"k", i + 2}, {"modularity", clustering.modularities[i]}});
  if (const auto& agreement = clustering.agreement) {
    json.update(
        {{"agreement", agreement->matched}, {"ari", agreement->adjusted_rand}, {"nmi", agreement->mutual_information}});
  }
  for (std::size_t number = 0; number < clustering.clusters.size(); ++number) {
    const Clustering::Cluster& cluster = clustering.clusters[number];
    Json own{{"cluster", number + 1}, {"size", cluster.size}, {"labels", Json::object()}, {"patterns", Json::array()}};
    for (const auto& [label, count] : cluster.labels) own["labels"][label] = count;
    for (const std::size_t i : cluster.typical)
      own["typical"].push_back({{"id", corpus.documents[i].id}, {"text", corpus.documents[i].text}});
    // The clusters were made to differ, so a test of these patterns would mean nothing.
    for (const Pattern& pattern : clustering.patterns) {
      if (pattern.label == number)
        own["patterns"].push_back(
            {{"pattern", pattern.text}, {"count", pattern.counts[number]}, {"log_ratio", pattern.log_ratio}});
    }
    json["clusters"].push_back(std::move(own));
  }
  if (with_texts) json["texts"] = to_json(cluster_table(corpus, clustering));
  return json_text(json);
}

ResultTable sweep_table(std::span<const SweepRow> rows) {
  ResultTable table{{{"layer"},
                     {"kernel"},
                     {"method"},
                     {"agreement", true},
                     {"ari", true},
                     {"nmi", true},
                     {"kernel_seconds", true},
                     {"seconds", true}}};
  for (const SweepRow& row : rows) {
    std::vector<std::string>& cells = table.rows.emplace_back();
    const SpaceOptions& setting = row.setting;
    cells = {std::string(setting.reads_texts() ? layer_name(setting.layer) : ""),
             setting.reads_texts() ? to_string(setting.kernel)
                                   : (setting.gram.empty() ? to_string(setting.vector_kernel) : setting.gram),
             std::string(method_name(row.method))};
    for (const auto part :
         {&ClusterAgreement::matched, &ClusterAgreement::adjusted_rand, &ClusterAgreement::mutual_information})
      cells.push_back(row.agreement ? fmt::format("{:.4f}", *row.agreement.*part) : "");
    for (const double seconds : {row.kernel_seconds, row.seconds}) cells.push_back(fmt::format("{:.3f}", seconds));
  }
  return table;
}

ResultTable map_table(const Corpus& corpus, const Corpus* fresh, const TextMap& map) {
  const Vectors& known = map.projection.coordinates;
  const bool has_labels = !std::ranges::all_of(corpus.documents, &std::string::empty, &Document::label);
  ResultTable table{{{"id"}}};
  for (std::size_t axis = 0; axis < known.rows(); ++axis)
    table.columns.push_back({fmt::format("pc{}", axis + 1), true});
  if (has_labels) table.columns.push_back({"label"});
  if (fresh != nullptr) table.columns.push_back({"new", true});
  for (const auto& [own, coordinates] : {std::pair(&corpus, &known), std::pair(fresh, &map.fresh)}) {
    for (std::size_t i = 0; i < coordinates->columns(); ++i) {
      std::vector<std::string>& cells = table.rows.emplace_back(1, own->documents[i].id);
      for (std::size_t axis = 0; axis < known.rows(); ++axis) cells.push_back(digits((*coordinates)[axis][i]));
      if (has_labels) cells.push_back(own->documents[i].label);
      if (fresh != nullptr) cells.emplace_back(own == fresh ? "1" : "0");
    }
  }
  return table;
}

std::string map_summary(const KernelSpace& space, const TextMap& map) {
  std::vector<std::string> shares(map.projection.explained.size());
  std::ranges::transform(map.projection.explained, shares.begin(), percent);
  return fmt::format("With {}, the axes explain {} of the variance.\n", space.options.name(), listed(shares));
}

std::string map_json(const KernelSpace& space, const TextMap& map, const ResultTable& texts) {
  Json json{{"setting", space.options.name()},
            {"explained_variance", map.projection.explained},
            {"eigenvalues", map.projection.eigenvalues}};
  if (!texts.rows.empty()) json["texts"] = to_json(texts);
  return json_text(json);
}

std::string comparison_summary(const KernelSpace& space, const CorpusComparison& comparison) {
  const auto& [names, sizes, permutations, test, patterns, columns, notes] = comparison;
  const bool has_groups = test.groups < sizes[0] + sizes[1];
  std::string text = fmt::format("{} ({}) and {} ({}) {} under {}.\nMMD² = {:.4g}, p = {:.3g}, from {} of {}.\n",
                                 names[0], counted(sizes[0], "text"), names[1], counted(sizes[1], "text"),
                                 test.p <= kSignificant ? "differ" : "do not differ significantly",
                                 space.options.name(), test.discrepancy, test.p, counted(permutations, "permutation"),
                                 counted(test.groups, has_groups ? "group" : "text"));
  if (test.shared_groups > 0)
    text += fmt::format(
        "Groups and texts that are on both sides count as pairs; there are {}. If groups only share their names, say "
        "--unpaired.\n",
        with_commas(test.shared_groups));
  if (!columns.empty()) text += describe_columns(comparison);
  for (const std::size_t side : {0, 1}) {
    const auto own = first_patterns(patterns, side);
    if (!own.empty())
      text += fmt::format("\nMore frequent in {}:\n{:>8}{:>8}{:>8}{:>10}  pattern\n", names.at(side), "here", "there",
                          "times", "q");
    for (const Pattern* pattern : own) {
      text += fmt::format("{:8}{:8}{:8.1f}{:10.2g}  {}\n", pattern->counts[side], pattern->counts[1 - side],
                          std::exp2(pattern->log_ratio), pattern->q, on_one_line(pattern->text));
    }
  }
  return text;
}

std::string comparison_json(const KernelSpace& space, const CorpusComparison& comparison) {
  const TwoSampleTest& test = comparison.test;
  Json json{{"setting", space.options.name()},
            {"names", comparison.names},
            {"texts", comparison.sizes},
            {"groups", test.groups},
            {"shared_groups", test.shared_groups},
            {"mmd2", test.discrepancy},
            {"p", test.p},
            {"least_p", test.least_p},
            {"significant", test.p <= kSignificant},
            {"permutations", comparison.permutations},
            {"patterns", Json::array()}};
  for (const Pattern& pattern : comparison.patterns)
    json["patterns"].push_back(pattern_json(pattern, {comparison.names[0], comparison.names[1]}));
  for (const auto& [column, means, deviations, difference] : comparison.columns)
    json["columns"].push_back({{"column", column}, {"difference", difference}, {"means", means}, {"sd", deviations}});
  return json_text(json);
}

ResultTable ranking_table(const Corpus& corpus, std::span<const Ranked> ranking) {
  ResultTable table{{{"id"}, {"rank", true}, {"score", true}, {"label"}, {"text"}}};
  for (const auto [i, score] : ranking) {
    const Document& document = corpus.documents[i];
    table.rows.push_back({document.id, std::to_string(table.rows.size() + 1), fmt::format("{:.6g}", score),
                          document.label, excerpt(document.text, 200)});
  }
  return table;
}

}  // namespace wortkern
