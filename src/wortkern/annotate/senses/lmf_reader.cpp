// The XML format of the Global WordNet Association.
#include <optional>
#include <unordered_map>

#include "wortkern/annotate/senses/word_net.hpp"
#include "wortkern/base/numbers.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/formats/xml_events.hpp"

namespace wortkern {
namespace {

std::optional<SenseClass> word_class_of(std::string_view letter) {
  if (letter == "a" || letter == "s") return SenseClass::kAdjective;
  if (letter == "n") return SenseClass::kNoun;
  return letter == "v" ? std::optional(SenseClass::kVerb) : std::nullopt;
}

class LmfHandler final : public XmlHandler {
 public:
  explicit LmfHandler(WordNetBuilder& builder) : builder_(builder) {}

  bool start(const XmlTag& tag) override {
    if (tag.name == "Lemma") {
      lemma_ = tag["writtenForm"];
      word_class_ = word_class_of(tag["partOfSpeech"]);
    } else if (tag.name == "Sense") {
      synset_ = builder_.number(tag["synset"]);
      uses_ = 0;
      if (word_class_ == SenseClass::kNoun) nouns_.emplace(tag["id"], synset_);
    } else if (tag.name == "SenseRelation" && word_class_ == SenseClass::kAdjective) {
      if (tag["relType"] == "derivation" || tag["relType"] == "pertainym")
        derivations_.emplace_back(synset_, tag["target"]);
    } else if (tag.name == "Synset") {
      synset_ = builder_.number(tag["id"]);
      const std::string_view field = tag["lexfile"].empty() ? tag["subject"] : tag["lexfile"];
      if (field.find('.') != std::string_view::npos && field.find_first_of(" |\t\n") == std::string_view::npos)
        builder_[synset_].field = builder_.intern(field);
    } else if (tag.name == "SynsetRelation") {
      link(tag["relType"], builder_.number(tag["target"]));
    }
    return true;
  }

  void end(std::string_view name, std::string_view text) override {
    if (name == "Count") uses_ = parse_count(trim(text)).value_or(0);
    if (name == "Definition" || name == "Example") builder_.add_clues(synset_, text);
    if (name != "Sense" || !word_class_) return;
    builder_.add_sense(lemma_, *word_class_, synset_, uses_);
    builder_.add_clues(synset_, lemma_);
  }

  /// A sense may point at one that comes later.
  void link_derivations() {
    for (const auto& [adjective, target] : derivations_) {
      const auto noun = nouns_.find(target);
      if (noun != nouns_.end() && builder_[adjective].noun == WordNet::kNone) builder_[adjective].noun = noun->second;
    }
  }

 private:
  void link(std::string_view relation, std::uint32_t target) {
    WordNetBuilder::Draft& own = builder_[synset_];
    if (relation.ends_with("hypernym") && own.hypernym == WordNet::kNone) own.hypernym = target;
    if (relation == "similar" && own.like == WordNet::kNone) own.like = target;
    if (relation == "attribute") own.noun = target;
  }

  WordNetBuilder& builder_;
  std::string lemma_;
  std::optional<SenseClass> word_class_;
  std::uint32_t synset_ = builder_.number("");
  std::uint32_t uses_ = 0;
  std::unordered_map<std::string, std::uint32_t> nouns_;  ///< synsets, by the ID of a sense
  std::vector<std::pair<std::uint32_t, std::string>> derivations_;
};

}  // namespace

void read_lmf(const std::filesystem::path& file, WordNetBuilder& builder) {
  LmfHandler handler(builder);
  parse_xml(ByteSource::open(file), handler);
  handler.link_derivations();
}

}  // namespace wortkern
