#include "wortkern/ingest/anonymizer.hpp"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <iterator>
#include <map>
#include <utility>

#include "wortkern/base/progress.hpp"
#include "wortkern/base/threads.hpp"
#include "wortkern/chain/chain.hpp"
#include "wortkern/corpus/language.hpp"
#include "wortkern/corpus/surface.hpp"
#include "wortkern/formats/text_file.hpp"
#include "wortkern/ingest/doubtful_paths.hpp"
#include "wortkern/ingest/name_words.hpp"
#include "wortkern/ingest/word_use.hpp"

namespace wortkern {
namespace {

/// Does one text. Its title and paragraphs are searched as one string, since a name may be broken across lines.
class TextAnonymizer {
 public:
  TextAnonymizer(const NameSearch& search, const std::vector<Person>& people) : search_(search), people_(people) {}

  Anonymized run(CorpusText& text, const Chain& chain, const std::string& usual_language) {
    tagged_.documents.push_back({.text = text.prose.title + "\n\n" + text.prose.text()});
    const std::string& whole = tagged_.documents[0].text;
    language_ = guess_language(tagged_);
    if (language_ != "de" && language_ != "en") language_ = usual_language;
    chain.run(tagged_);
    if (language_ == usual_language) place_tokens(whole);
    const std::vector<Mention> mentions = search_.in_text(whole, [&](std::size_t at) { return tag_at(at); });
    note_people(mentions);
    note_people(search_.in_path(text.id));
    for (const CorpusText::Field& field : text.metadata) note_people(search_.in_text(field.value));

    text.id = replace_field(text.id, true);
    for (auto& [name, value] : text.metadata) {
      value = replace_field(value, name == "label");  // a label may be a folder's name
      name = replace_field(name, false);
    }
    take_back(replace(whole, mentions, true), text.prose);
    list_entities(whole, mentions);
    list_contacts(whole);
    return std::move(result_);
  }

 private:
  void place_tokens(std::string_view text) {
    const Annotation& annotation = tagged_.annotation;
    for (std::size_t i = 0; i < annotation.tokens.size(); ++i)
      token_at_.emplace(place_of(annotation, annotation.tokens[i], text).begin, i);
  }

  std::string_view tag_at(std::size_t offset) const {
    const auto token = token_at_.find(offset);
    return token == token_at_.end() ? "X" : tagged_.annotation.tags[tagged_.annotation.tokens[token->second].upos];
  }

  void note_people(const std::vector<Mention>& mentions) {
    for (const Mention& mention : mentions) {
      if (mention.people.size() == 1 && !mention.may_be_word && !mention.is_inside_word && !mention.is_guess)
        present_.insert(mention.people[0]);
    }
  }

  bool is_plain_word(std::string_view text, const Mention& mention) const {
    if (!mention.may_be_word) return false;
    if (mention.is_inflected_adjective) return true;
    const std::string key = spelling_key(text.substr(mention.begin, mention.end - mention.begin));
    const auto token = token_at_.find(mention.begin);
    const bool signs =
        text.substr(0, mention.begin).ends_with('\n') && (mention.end == text.size() || text[mention.end] == '\n');
    return !signs && token != token_at_.end() && is_also_a_word(key, language_) &&
           is_used_as_word(tagged_.annotation, token->second, language_);
  }

  /// Empty if it cannot be told.
  std::string code_of(const Mention& mention) const {
    std::set<std::string> all;
    std::set<std::string> likely;
    for (const std::size_t person : mention.people) {
      all.insert(people_[person].code);
      if (present_.contains(person)) likely.insert(people_[person].code);
    }
    return all.size() == 1 ? *all.begin() : likely.size() == 1 ? *likely.begin() : "";
  }

  static std::string_view doubt_about(const Mention& mention) {
    if (!mention.doubt.empty() || mention.is_full) return mention.doubt;
    if (is_also_a_word(mention.key, "")) return "also a word";
    return mention.may_be_word ? "in lower case" : "";
  }

  void list(std::string kind, std::string_view text, std::size_t begin, std::size_t end, std::string code = {},
            std::string_view remark = {}) {
    result_.review.push_back({std::move(kind), clean_line(text.substr(begin, end - begin)), std::move(code), "",
                              context_of(text, begin, end), std::string(remark)});
  }

  /// Keeps the number of line breaks.
  std::string replace(std::string_view text, const std::vector<Mention>& mentions, bool is_prose) {
    std::string replaced;
    std::size_t done = 0;
    for (const Mention& mention : mentions) {
      const std::string_view found = text.substr(mention.begin, mention.end - mention.begin);
      if (mention.is_inside_word) {
        list("kept", text, mention.begin, mention.end, "",
             mention.is_guess ? mention.doubt : "a word that holds a name, or a login");
        continue;
      }
      if (is_prose && is_plain_word(text, mention)) {
        result_.kept_words.emplace(found);
        list("kept", text, mention.begin, mention.end, "", "used as a word");
        continue;
      }
      std::string code = code_of(mention);
      const std::string_view doubt = code.empty() ? "several people have this name" : doubt_about(mention);
      if (code.empty()) code = kSharedCode;
      if (!doubt.empty()) list("doubtful", text, mention.begin, mention.end, code, doubt);
      replaced += text.substr(done, mention.begin - done);
      replaced += code;
      replaced += found.substr(found.size() - mention.ending);
      const std::string_view next = text.substr(mention.end, 1);
      if (mention.ending == 0 && next >= "0" && next <= "9") replaced += '_';  // or it would read as another code
      replaced.append(std::ranges::count(found, '\n'), '\n');
      done = mention.end;
      ++result_.replaced;
    }
    return replaced += text.substr(done);
  }

  std::string replace_field(const std::string& value, bool is_path) {
    list_contacts(value);
    return replace(value, is_path ? search_.in_path(value) : search_.in_text(value), false);
  }

  static void take_back(std::string_view whole, Prose& prose) {
    prose.title = take_until(whole, '\n');
    take_until(whole, '\n');
    std::vector<Paragraph> paragraphs;
    for (Paragraph& paragraph : prose.paragraphs) {
      paragraph.text = clean_line(take_until(whole, '\n'));
      if (paragraph.end == Break::kHard) take_until(whole, '\n');
      if (!paragraph.text.empty()) {
        paragraphs.push_back(std::move(paragraph));
      } else if (!paragraphs.empty()) {
        paragraphs.back().end = paragraph.end;
      }
    }
    prose.paragraphs = std::move(paragraphs);
  }

  void list_entities(std::string_view text, const std::vector<Mention>& mentions) {
    const Annotation& annotation = tagged_.annotation;
    std::set<std::string_view> seen;
    Span name;
    const auto finish = [&] {
      if (!name.empty() && seen.insert(text.substr(name.begin, name.size())).second)
        list("unlisted name", text, name.begin, name.end);
      name = {};
    };
    for (const Token& token : annotation.tokens) {
      const std::string_view entity = annotation.tags[token.entity];
      const Span place = place_of(annotation, token, text);
      const bool is_wanted = entity.ends_with("-PER") && !touches(mentions, place.begin, place.end);
      if (!is_wanted || entity.starts_with('B')) finish();
      if (is_wanted) name = covering(name, place);
    }
    finish();
  }

  void list_contacts(std::string_view text) {
    static const RE2 kEmail(R"(([\pL\d._%+-]+(?:@| ?[(\[]at[)\]] ?)[\pL\d-]+(?:\.[\pL\d-]+)+))");
    static const RE2 kPhone(
        R"(((?:\+ ?\d|\(?\b0)(?:[-–/() \x{A0}]{0,3}\d){6,14}|\(?\b\d{3}(?:\) ?|[-. ])\d{3}[-. ]\d{4}\b))");
    for (const auto& [kind, pattern] : {std::pair{"e-mail", &kEmail}, std::pair{"phone", &kPhone}}) {
      re2::StringPiece found;
      for (re2::StringPiece rest(text); RE2::FindAndConsume(&rest, *pattern, &found);) {
        const auto begin = static_cast<std::size_t>(found.data() - text.data());
        list(kind, text, begin, begin + found.size());
      }
    }
  }

  const NameSearch& search_;
  const std::vector<Person>& people_;
  Corpus tagged_;
  std::string language_;
  std::map<std::size_t, std::size_t> token_at_;  ///< by offset; empty if the tagger is for another language
  std::set<std::size_t> present_;                ///< the people whom the text names beyond doubt
  Anonymized result_;
};

Corpus sample_of(const std::vector<CorpusText>& texts) {
  Corpus sample;
  for (std::size_t i = 0; i < texts.size(); i += texts.size() / 100 + 1)
    sample.documents.push_back({.text = texts[i].prose.text()});
  return sample;
}

}  // namespace

std::string context_of(std::string_view text, std::size_t begin, std::size_t end) {
  constexpr std::size_t kReach = 40;
  const auto is_inside_character = [&](std::size_t i) { return i < text.size() && (text[i] & 0xC0) == 0x80; };
  begin -= std::min(begin, kReach);
  end += kReach;
  while (is_inside_character(begin)) ++begin;
  while (is_inside_character(end)) ++end;
  return clean_line(text.substr(begin, end - begin));
}

Anonymized anonymize(std::vector<CorpusText>& texts, const std::vector<Person>& people, const ModelChoice& model_choice,
                     std::vector<std::string>& notes) {
  std::vector<std::string> about_annotation;
  AnnotationModel model = choose_model(model_choice, sample_of(texts), about_annotation);
  if (!model.network)
    notes.emplace_back("Names that the list lacks were not looked for; that needs --lang de, --lang en or --model.");
  const std::string language = model.language;
  const NameSearch search(people, model.lemmatizer, model.language);
  const Chain chain(std::move(model), {Step::kTokenize, Step::kTag, Step::kEntities}, Fill::kGaps);
  Anonymized all;
  for (const CorpusText& text : texts) all.files.push_back({"file", text.id});
  const std::vector<std::vector<KeyRow>> hidden = hide_doubtful_paths(texts, search);
  std::vector<Anonymized> results(texts.size());
  Progress progress("anonymize", texts.size());
  parallel_for(texts.size(), [&](std::size_t i) {
    run_isolated([&] { results[i] = TextAnonymizer(search, people).run(texts[i], chain, language); });
    progress.advance();
  });

  std::set<std::string> ids;
  for (std::size_t i = 0; i < texts.size(); ++i) {
    const std::string id = texts[i].id;
    for (int number = 2; !ids.insert(texts[i].id).second; ++number) texts[i].id = fmt::format("{} ({})", id, number);
    Anonymized& result = results[i];
    all.files[i].code = texts[i].id;
    result.review.insert(result.review.begin(), hidden[i].begin(), hidden[i].end());
    for (KeyRow& row : result.review) row.text = texts[i].id;
    std::ranges::move(result.review, std::back_inserter(all.review));
    all.kept_words.merge(result.kept_words);
    all.replaced += result.replaced;
  }
  std::ranges::sort(texts, {}, &CorpusText::id);  // the order of the files is that of the names
  return all;
}

}  // namespace wortkern
