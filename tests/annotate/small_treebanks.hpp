#pragma once

#include <sstream>
#include <string>
#include <vector>

#include "support/scratch_folder.hpp"
#include "wortkern/base/binary.hpp"
#include "wortkern/formats/read_corpus.hpp"

namespace wortkern {

inline Corpus read_file_with(const std::string& name, std::string_view bytes) {
  return read_corpus(ScratchFolder().write(name, bytes));
}

/// CoNLL-U for sentences such as "Wir/wir/PRON/PPER/2/sb gehen/gehen/VERB/VVFIN/0/root". Features may follow.
inline std::string conllu_of(const std::vector<std::string>& sentences) {
  std::string text;
  for (const std::string& sentence : sentences) {
    std::istringstream words(sentence);
    std::size_t id = 0;
    for (std::string word; words >> word;) {
      std::istringstream stream(word);
      std::vector<std::string> parts;
      for (std::string part; std::getline(stream, part, '/');) parts.push_back(part);
      parts.resize(7, "_");
      text += std::to_string(++id);
      for (const std::size_t column : {0, 1, 2, 3, 6, 4, 5}) text += "\t" + parts[column];
      text += "\t_\t_\n";
    }
    text += '\n';
  }
  return text;
}

inline Corpus treebank_of(const std::vector<std::string>& sentences) {
  return read_file_with("a.conllu", conllu_of(sentences));
}

template <class Model>
std::string bytes_of(const Model& model) {
  BinaryWriter writer;
  model.save(writer);
  return writer.bytes();
}

template <class Model>
Model load_from(std::string_view bytes) {
  BinaryReader reader(bytes, "a.model");
  return Model(reader);
}

}  // namespace wortkern
