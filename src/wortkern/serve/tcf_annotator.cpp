#include "wortkern/serve/tcf_annotator.hpp"

#include <fmt/core.h>

#include <array>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/chain/chain.hpp"
#include "wortkern/corpus/language.hpp"
#include "wortkern/formats/tcf/pass_through.hpp"
#include "wortkern/formats/tcf/scan.hpp"
#include "wortkern/formats/tcf/tcf.hpp"
#include "wortkern/formats/text_file.hpp"

namespace wortkern {
namespace {

struct Offer {
  std::string_view category;
  std::string_view needs;
  std::string_view makes;
  std::string_view chain;
};

constexpr auto kOffers = std::to_array<Offer>({
    {"tokeniser", "text", "tokens,sentences", "tokenize"},
    {"pos-tagger", "tokens,sentences", "POStags,morphology", "tag"},
    {"lemmatizer", "tokens,sentences", "POStags,morphology,lemmas", "tag,lemmatize"},
    {"dependency-parser", "tokens,sentences", "POStags,morphology,lemmas,dependencies", "tag,parse,lemmatize"},
    {"constituency-parser", "tokens,sentences", "POStags,morphology,dependencies,constituents", "tag,parse,phrases"},
    {"entity-recognizer", "tokens,sentences", "namedEntities", "entities"},
});

Corpus read_plain(std::string_view body) {
  if (body.starts_with(kByteOrderMark)) body.remove_prefix(kByteOrderMark.size());
  std::string text;
  for (const char32_t code_point : to_code_points(body)) append_utf8(text, code_point);
  if (text != body) throw InputError("the text is not valid UTF-8; send it in that encoding");
  return {.documents = {{.text = std::move(text)}}};
}

}  // namespace

TcfAnnotator::TcfAnnotator(const ModelChoice& choice) : language_(choice.language) {
  if (choice.file.empty()) return;
  std::vector<std::string> notes;
  own_model_ = choose_model(choice, {}, notes);
  language_ = own_model_->language;
}

AnnotationModel TcfAnnotator::model_for(const std::string& language) {
  if (own_model_) {
    if (language_.empty() || language == language_) return *own_model_;
    throw UsageError(fmt::format("this service is for {}, not {}", language_name(language_), language_name(language)));
  }
  if (!AnnotationModel::is_built_in(language)) return AnnotationModel::built_in(language);
  const std::scoped_lock lock(mutex_);
  if (!built_in_.contains(language)) built_in_.emplace(language, AnnotationModel::built_in(language));
  return built_in_.at(language);
}

std::string TcfAnnotator::annotate(TcfRequest request) {
  std::vector<Step> steps;
  for (std::string_view rest = request.chain; !rest.empty();) steps.push_back(parse_step(trim(take_until(rest, ','))));
  TcfScan scan("request");
  if (!request.is_plain_text) parse_xml(request.body, "request", scan);
  const Corpus original = request.is_plain_text ? read_plain(request.body) : assemble_tcf(scan);
  Corpus corpus = original;

  std::string language = request.language.empty() ? corpus.language : request.language;
  language = language.empty() || language == "und" || language == "unknown" ? language_ : parse_language(language);
  corpus.language = language.empty() ? guess_language(corpus) : language;
  AnnotationModel model = model_for(corpus.language);
  if (steps.empty() && !model.network) {
    throw UsageError(corpus.language.empty() ? "the language could not be guessed; add lang=de or lang=en to the query"
                                             : fmt::format("there is no model for {}; chain=tokenize needs none",
                                                           language_name(corpus.language)));
  }
  (steps.empty() ? Chain(std::move(model)) : Chain(std::move(model), steps, Fill::kAll)).run(corpus);

  TcfVersion version = TcfVersion::kAsRead;
  if (!request.is_plain_text) {
    std::vector<std::string> losses;
    corpus.tcf = std::move(request.body);
    if (auto passed = pass_tcf_through(corpus, scan, original, version, losses)) return std::move(*passed);
  }
  return tcf_text(corpus, version);
}

std::string TcfAnnotator::service_list(const std::string& url) const {
  const std::string languages = own_model_ ? language_ : "de,en";
  std::string list = fmt::format("<services availableLanguages=\"{}\">\n", languages);
  for (const Offer& offer : kOffers) {
    list += fmt::format(R"(  <tool_group category="{}">
    <tool id="wortkern">
      <input_features lang="{}" mime_type="text/tcf+xml" type_description="{}" version="5"/>
      <output_features type_description="{}"/>
      <url>{}</url>
      <url_params>chain={}</url_params>
    </tool>
  </tool_group>
)",
                        offer.category, languages, offer.needs, offer.makes, url, offer.chain);
  }
  return list + "</services>\n";
}

}  // namespace wortkern
