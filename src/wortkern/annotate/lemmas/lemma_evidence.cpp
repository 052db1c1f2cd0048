#include "wortkern/annotate/lemmas/lemma_evidence.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <tuple>

#include "wortkern/base/error.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/formats/columns.hpp"
#include "wortkern/formats/delimited.hpp"

namespace wortkern {

std::vector<LemmaSample> count_lemmas(std::span<const Corpus> treebanks) {
  std::vector<LemmaSample> samples;
  for (const Corpus& treebank : treebanks) {
    const Annotation& annotation = treebank.annotation;
    std::vector<std::array<Symbol, 5>> tokens;
    for (const Token& t : annotation.tokens) {
      if (t.form != 0 && t.lemma != 0) tokens.push_back({t.form, t.xpos, t.upos, t.features, t.lemma});
    }
    std::sort(tokens.begin(), tokens.end());
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      if (i == 0 || tokens[i] != tokens[i - 1]) {
        const auto [form, xpos, upos, features, lemma] = tokens[i];
        samples.push_back({std::string(annotation.symbols[form]), std::string(annotation.tags[xpos]),
                           std::string(annotation.tags[upos]), std::string(annotation.symbols[features]),
                           std::string(annotation.symbols[lemma])});
      }
      ++samples.back().count;
    }
  }
  std::ranges::sort(samples, {},
                    [](const LemmaSample& s) { return std::tie(s.form, s.xpos, s.upos, s.features, s.lemma); });
  return samples;
}

ListedLemmas read_word_lists(std::span<const std::filesystem::path> paths) {
  ListedLemmas listed;
  for (const std::filesystem::path& path : paths) {
    const Table table = read_delimited(ByteSource::open(path), {.text_column = "word", .label_column = "class"});
    const auto column = [&](std::string_view name) {
      const std::size_t found = find_column(table, name);
      if (found != kNoColumn) return found;
      throw InputError(table.name, table.header.line,
                       fmt::format("there is no column \"{}\"; a list of lemmas needs word, class and pos", name));
    };
    const std::array columns{column("word"), column("class"), column("pos")};
    for (const Row& row : table.rows) {
      const auto cell = [&](std::size_t i) { return to_nfc(trim(row.cell(columns[i]))); };
      if (cell(0).empty() || cell(1).empty() || cell(2).empty()) {
        throw InputError(table.name, row.line, "a word, its lemma or its part of speech is missing; fill it in");
      }
      listed[{cell(0), family_of(cell(2))}].push_back(cell(1));
    }
  }
  return listed;
}

}  // namespace wortkern
