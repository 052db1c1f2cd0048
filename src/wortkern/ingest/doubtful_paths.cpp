#include "wortkern/ingest/doubtful_paths.hpp"

#include <fmt/core.h>

#include <map>
#include <string>

namespace wortkern {

std::vector<std::vector<KeyRow>> hide_doubtful_paths(std::vector<CorpusText>& texts, const NameSearch& search) {
  std::map<std::string, std::string> stand_ins;
  for (const CorpusText& text : texts) {
    for (const Mention& doubt : search.doubts_in_path(text.id))
      stand_ins.emplace(spelling_key(text.id.substr(doubt.begin, doubt.end - doubt.begin)),
                        fmt::format("X{}", stand_ins.size() + 1));
  }
  std::vector<std::vector<KeyRow>> rows(texts.size());
  for (std::size_t i = 0; i < texts.size() && !stand_ins.empty(); ++i) {
    const auto hide = [&](std::string& value) {
      std::string hidden;
      std::size_t done = 0;
      for (const Mention& doubt : search.doubts_in_path(value)) {
        const std::string word = value.substr(doubt.begin, doubt.end - doubt.begin);
        const auto stand_in = stand_ins.find(spelling_key(word));
        if (stand_in == stand_ins.end()) continue;
        rows[i].push_back({"doubtful", word, stand_in->second, "", context_of(value, doubt.begin, doubt.end),
                           "may hide a name in a file name"});
        hidden += value.substr(done, doubt.begin - done) + stand_in->second;
        done = doubt.end;
        if (value[done] >= '0' && value[done] <= '9') hidden += '_';
      }
      value = hidden + value.substr(done);
    };
    hide(texts[i].id);
    hide(texts[i].prose.title);
    for (CorpusText::Field& field : texts[i].metadata) hide(field.value);
  }
  return rows;
}

}  // namespace wortkern
