#include "wortkern/formats/tcf/tagsets.hpp"

#include <cstddef>
#include <string>
#include <vector>

#include "wortkern/base/unicode.hpp"
#include "wortkern/formats/treebanks/contents.hpp"

namespace wortkern {
namespace {

constexpr std::string_view kTigerRelations =
    " ac adc ag ams app avc cc cd cj cm cp cvc da dh dm ep hd ju mnr mo ng nk nmc oa oa2 oc og op par pd pg ph pm pnc "
    "rc re rs sb sbp sp svp uc vo root punct dep -- ";
constexpr std::string_view kUniversalRelations =
    " acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det discourse dislocated expl "
    "fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan parataxis punct reparandum root vocative "
    "xcomp ";
constexpr std::string_view kTigerPhrases =
    " aa ap avp cac cap cavp ccp ch cnp co cpp cs cvp cvz dl isu mta nm np pn pp s vp vz vroot ";
constexpr std::string_view kPennPhrases =
    " adjp advp conjp frag intj lst nac nml np nx pp prn prt qp root rrc s sbar sbarq sinv sq top ucp vp whadjp "
    "whadvp whnp whpp x ";

/// Whether nearly all uses of labels are of those in `list`. Subtypes such as "obl:tmod" count as their type.
bool fits(const Annotation& annotation, const std::vector<std::size_t>& uses, std::string_view list) {
  std::size_t all = 0;
  std::size_t listed = 0;
  for (Symbol tag = 1; tag < uses.size(); ++tag) {
    const std::string_view label = annotation.tags[tag];
    all += uses[tag];
    if (list.find(' ' + fold_case(label.substr(0, label.find(':'))) + ' ') != std::string_view::npos)
      listed += uses[tag];
  }
  return listed > 0 && 50 * (all - listed) <= all;
}

}  // namespace

std::string_view relation_tagset(const Annotation& annotation) {
  std::vector<std::size_t> uses(annotation.tags.size());
  for (const Token& token : annotation.tokens) ++uses[token.relation];
  const bool is_tiger = fits(annotation, uses, kTigerRelations);
  const bool is_universal = fits(annotation, uses, kUniversalRelations);
  if (is_tiger && (!is_universal || tagset_of(annotation) == "stts")) return "tiger";
  return is_universal ? "ud" : "";
}

std::string_view phrase_tagset(const Annotation& annotation) {
  std::vector<std::size_t> uses(annotation.tags.size());
  for (const Phrase& phrase : annotation.phrases) uses[phrase.category] += phrase.token < 0 ? 1 : 0;
  // The two share their most frequent categories.
  const std::string of_words = tagset_of(annotation);
  if (of_words == "stts" && fits(annotation, uses, kTigerPhrases)) return "tigertb";
  return of_words == "penntb" && fits(annotation, uses, kPennPhrases) ? "penntb" : "";
}

}  // namespace wortkern
