// The one place that picks a writer. A new format is a line in kFormats.
#include "wortkern/formats/write_corpus.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "wortkern/base/error.hpp"
#include "wortkern/base/output_file.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/formats/conllu/conllu.hpp"
#include "wortkern/formats/file_names.hpp"
#include "wortkern/formats/losses.hpp"
#include "wortkern/formats/tcf/tcf.hpp"
#include "wortkern/formats/treebanks/treebanks.hpp"

namespace wortkern {
namespace {

namespace fs = std::filesystem;
using Losses = std::vector<std::string>;

Losses write_conllu(const Corpus& corpus, OutputFile& file) {
  std::string text;
  append_conllu(corpus, text);
  file.write(text);
  Losses losses;
  const std::size_t plain =
      std::ranges::count_if(corpus.documents, [](const Document& d) { return d.sentences.empty(); });
  if (const std::size_t cut = plain - note_empty_texts(corpus, losses); cut > 0) {
    losses.insert(
        losses.begin(),
        fmt::format(
            "Cut {} without annotation at word boundaries, as one sentence each; wortkern annotate does better.",
            counted(cut, "text")));
  }
  note_lost_layers(corpus, losses);
  note_lost_text(corpus, losses);
  return losses;
}

template <TcfVersion version>
Losses tcf(const Corpus& corpus, OutputFile& file) {
  return write_tcf(corpus, file, version);
}

template <auto write, auto... variant>
Losses other(const Corpus& corpus, OutputFile& file) {
  Losses losses = write(corpus, file, variant...);
  note_lost_lines(corpus, losses);
  note_lost_layers(corpus, losses);
  return losses;
}

struct Format {
  std::string_view name;                    ///< for --to, and its extension
  std::array<std::string_view, 2> aliases;  ///< other extensions
  Losses (*write)(const Corpus&, OutputFile&);
  Rows rows = Rows::kFitting;  ///< in which it holds most of an annotated file
};

constexpr auto kFormats = std::to_array<Format>({
    {"conllu", {"conll"}, write_conllu},
    {"tcf", {"xml"}, tcf<TcfVersion::kAsRead>},
    {"tcf04", {"tcf0.4"}, tcf<TcfVersion::k04>},
    {"tcf5", {}, tcf<TcfVersion::k5>},
    {"brackets", {"ptb", "mrg"}, other<write_brackets>},
    {"vertical", {"vrt", "vert"}, other<write_vertical, VerticalFormat::kTagged>},
    {"bio", {}, other<write_vertical, VerticalFormat::kBio>},
    {"csv", {}, other<write_feature_table, TableFormat::kCsv>, Rows::kUsual},
    {"tsv", {"tab"}, other<write_feature_table, TableFormat::kTsv>, Rows::kUsual},
    {"xlsx", {}, other<write_feature_table, TableFormat::kXlsx>, Rows::kUsual},
    {"jsonl", {"ndjson"}, other<write_feature_table, TableFormat::kJsonLines>, Rows::kUsual},
});

const Format& find_format(const fs::path& path, const std::string& format) {
  if (without_compression(path) != path) {
    throw UsageError(
        fmt::format("{} would not be compressed; write to - and pipe that into the compressor", path.string()));
  }
  if (format.empty() && path == "-") return kFormats[0];
  const std::string name = format.empty() ? content_extension(path) : fold_case(format);
  std::vector<std::string> names;
  for (const Format& known : kFormats) {
    if (known.name == name || (!name.empty() && std::ranges::count(known.aliases, name) > 0)) return known;
    names.emplace_back(known.name);
  }
  throw UsageError(fmt::format("{} names no format that can be written; --to takes {}",
                               format.empty() ? path.string() : "--to " + format, listed(names)));
}

}  // namespace

std::string_view output_format(const fs::path& path, const std::string& format) {
  return find_format(path, format).name;
}

Rows rows_for_writing(const fs::path& path, const std::string& format) { return find_format(path, format).rows; }

Losses write_corpus(const Corpus& corpus, const fs::path& path, const std::string& format) {
  const Format& found = find_format(path, format);
  OutputFile file(path);
  Losses losses = found.write(corpus, file);
  file.commit();
  return losses;
}

Losses convert_corpus(const fs::path& from, const fs::path& to, ConvertOptions options) {
  const Format& format = find_format(to, options.format);
  ReadOptions& reading = options.reading;
  if (format.name == "conllu" && is_conllu_file(from, reading) && reading.where.empty() &&
      reading.label_column.empty()) {
    return stream_conllu(from, reading.encoding, to, [&](Corpus& batch) {
      if (!options.label.empty()) set_label(batch, options.label);
    });
  }
  if (reading.rows == Rows::kUsual && reading.labels.empty()) reading.rows = format.rows;
  Corpus corpus = read_corpus(from, reading);
  if (!options.label.empty()) set_label(corpus, options.label);
  const Losses losses = write_corpus(corpus, to, options.format);
  corpus.notes.insert(corpus.notes.end(), losses.begin(), losses.end());
  return std::move(corpus.notes);
}

}  // namespace wortkern
