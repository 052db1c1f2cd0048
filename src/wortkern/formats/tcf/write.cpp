#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "wortkern/base/wording.hpp"
#include "wortkern/corpus/language.hpp"
#include "wortkern/formats/losses.hpp"
#include "wortkern/formats/tcf/layer_writer.hpp"
#include "wortkern/formats/tcf/pass_through.hpp"
#include "wortkern/formats/tcf/tcf.hpp"

namespace wortkern {
namespace {

std::string language_of(const Corpus& corpus) {
  const bool is_code = !corpus.language.empty() && std::ranges::all_of(corpus.language, [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '-';
  });
  const std::string code = is_code ? corpus.language : guess_language(corpus);
  return code.empty() ? "und" : code;
}

constexpr std::string_view kClosing = "  </TextCorpus>\n</D-Spin>\n";

std::string opening(const Corpus& corpus, TcfVersion version) {
  return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<D-Spin xmlns="http://www.dspin.de/data" version="{}">
  <MetaData xmlns="http://www.dspin.de/data/metadata"/>
  <TextCorpus xmlns="{}" lang="{}">
)",
                     version == TcfVersion::k5 ? "5" : "0.4", kTcfSpace, language_of(corpus));
}

void note_columns(const Corpus& corpus, TcfVersion version, std::vector<std::string>& losses) {
  const Annotation& annotation = corpus.annotation;
  std::vector<std::string> lost;
  if (std::ranges::any_of(annotation.more_heads, std::identity())) lost.emplace_back("further heads (DEPS)");
  if (std::ranges::any_of(annotation.tokens, [&](const Token& t) { return says_more(annotation.symbols[t.misc]); }))
    lost.emplace_back("MISC");
  if (version != TcfVersion::k5 && !annotation.contractions.empty())
    losses.emplace_back("Left out multiword tokens, which --to tcf5 keeps.");
  if (!lost.empty()) losses.push_back(fmt::format("Left out {}.", listed(lost)));
}

}  // namespace

std::string tcf_text(const Corpus& corpus, TcfVersion version) {
  TcfLayerWriter writer(corpus, version == TcfVersion::k5);
  std::string text = opening(corpus, version) + writer.text();
  text += writer.tokens();
  for (const auto& layer : TcfLayerWriter::kAnnotationLayers) text += (writer.*layer.write)();
  text += kClosing;
  return text;
}

std::vector<std::string> write_tcf(const Corpus& corpus, OutputFile& file, TcfVersion version) {
  std::vector<std::string> losses;
  if (!corpus.tcf.empty()) {
    if (const std::optional<std::string> passed = pass_tcf_through(corpus, version, losses)) {
      file.write(*passed);
      return losses;
    }
  }
  TcfLayerWriter writer(corpus, version == TcfVersion::k5);
  file.write(opening(corpus, version));
  file.write(writer.text());
  const std::size_t replaced = writer.replaced();
  file.write(writer.tokens());
  for (const auto& layer : TcfLayerWriter::kAnnotationLayers) file.write((writer.*layer.write)());
  file.write(fmt::format("    <textstructure>\n{}    </textstructure>\n{}", writer.spans(true), kClosing));

  note_columns(corpus, version, losses);
  note_lost_lines(corpus, losses);
  note_lost_layers(corpus, losses);
  note_lost_text(corpus, losses);
  if (writer.replaced() > 0) {
    losses.push_back(fmt::format("Wrote U+FFFD for {} that XML cannot hold.",
                                 counted(replaced > 0 ? replaced : writer.replaced(), "control character")));
  }
  return losses;
}

}  // namespace wortkern
