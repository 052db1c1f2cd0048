#include "wortkern/formats/token_table.hpp"

#include "wortkern/corpus/lemma.hpp"
#include "wortkern/formats/conllu/fields.hpp"

namespace wortkern {

ResultTable token_table(const Corpus& corpus) {
  ResultTable table{{{"id"},
                     {"label"},
                     {"sentence", true},
                     {"token", true},
                     {"form"},
                     {"lemma"},
                     {"upos"},
                     {"xpos"},
                     {"morph"},
                     {"head", true},
                     {"relation"},
                     {"entity"},
                     {"sense"}}};
  const Annotation& all = corpus.annotation;
  table.rows.reserve(all.tokens.size());
  for (const Document& document : corpus.documents) {
    for (std::size_t s = 0; s < document.sentences.size(); ++s) {
      const auto tokens = all.tokens_of(corpus.sentences_of(document)[s]);
      for (std::size_t t = 0; t < tokens.size(); ++t) {
        const Token& token = tokens[t];
        const std::string sentence = std::to_string(s + 1);
        const std::string number = std::to_string(t + 1);
        const std::string head = token.head == kNoHead ? "" : std::to_string(token.head + 1);
        const std::initializer_list<std::string_view> cells{document.id,
                                                            document.label,
                                                            sentence,
                                                            number,
                                                            all.symbols[token.form],
                                                            whole_lemma(all, token),
                                                            all.tags[token.upos],
                                                            all.tags[token.xpos],
                                                            all.symbols[token.features],
                                                            head,
                                                            all.tags[token.relation],
                                                            all.tags[token.entity],
                                                            misc_value(all.symbols[token.misc], kSenseKey)};
        table.rows.emplace_back(cells.begin(), cells.end());
      }
    }
  }
  return table;
}

ResultTable text_table(const Corpus& corpus) {
  ResultTable table{{{"id"}, {"text"}, {"label"}, {"group"}}};
  for (const std::string& name : corpus.metadata_names) table.columns.push_back({name});
  for (const Document& document : corpus.documents) {
    std::vector<std::string>& cells = table.rows.emplace_back();
    cells = {document.id, document.text, document.label, document.group};
    cells.insert(cells.end(), document.metadata.begin(), document.metadata.end());
    cells.resize(table.columns.size());
  }
  return table;
}

}  // namespace wortkern
