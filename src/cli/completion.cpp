#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "cli/help.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/kernels/kernel_names.hpp"
#include "wortkern/learn/vector_kernel.hpp"
#include "wortkern/study/grid.hpp"

namespace wortkern {
namespace {

// The scripts share one table, from the words that were typed to those that may follow. Its keys are "" for the verbs,
// "tagger" for a verb's second word, "study -" for options and "study --layers" for values.
using Table = std::map<std::string, std::string>;

constexpr std::string_view kBash = R"sh(_wortkern() {
  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD-1]} verb=${COMP_WORDS[1]} key
  # Bash makes a word of the = in --layer=pos.
  if [[ $word == = ]]; then word=; elif [[ $before == = ]]; then before=${COMP_WORDS[COMP_CWORD-2]}; fi
  [[ $COMP_CWORD -gt 2 && $(_wortkern_words "$verb ${COMP_WORDS[2]} -") ]] && verb+=" ${COMP_WORDS[2]}"
  if ((COMP_CWORD == 1)); then key=
  elif [[ $word == -* ]]; then key="$verb -"
  elif ((COMP_CWORD == 2)); then key=$verb
  else key="$verb $before"
  fi
  local last=${word##*,}
  COMPREPLY=($(compgen -P "${word%"$last"}" -W "$(_wortkern_words "$key")" -- "$last"))
  [[ ${COMPREPLY[*]} != *: ]] || compopt -o nospace 2>/dev/null
  return 0
}
complete -o default -F _wortkern wortkern
)sh";

constexpr std::string_view kZsh = R"sh(_wortkern() {
  local verb=$words[2] before=$words[CURRENT-1] key
  compset -P '[-]-*=' && before=${IPREFIX%=}
  [[ $CURRENT -gt 3 && -n $(_wortkern_words "$verb $words[3] -") ]] && verb+=" $words[3]"
  if ((CURRENT == 2)); then key=
  elif [[ $PREFIX == -* ]]; then key="$verb -"
  elif [[ $before == $verb ]]; then key=$verb
  else key="$verb $before"
  fi
  local -a choices=($(_wortkern_words "$key"))
  (($#choices)) || { _files; return }
  compset -P '*,'
  compadd -S '' -- ${(M)choices:#*:}
  compadd -- ${choices:#*:}
}
if [[ $funcstack[1] == _wortkern ]]; then _wortkern "$@"; else compdef _wortkern wortkern; fi
)sh";

constexpr std::string_view kFish = R"sh(function _wortkern
  set -l words (commandline -opc)
  set -l word (commandline -ct)
  set -l verb "$words[2]"
  _wortkern_words "$verb $words[3] -" | string length -q; and set verb "$verb $words[3]"
  set -l key "$verb $words[-1]"
  if test (count $words) = 1; set key ''
  else if set -l option (string match -r -- '^--[^=]*(?==)' "$word"); set key "$verb $option"
  else if string match -q -- '-*' "$word"; set key "$verb -"
  else if test (count $words) = 2; set key $verb
  end
  set -l start (string match -r -- '.*[,=]' "$word")
  set -l choices (_wortkern_words "$key" | string split ' ')
  set -q choices[1]; and printf '%s\n' "$start"$choices
end
complete -c wortkern -n '_wortkern >/dev/null' -f -a '(_wortkern)'
)sh";

std::vector<std::string> values_of(const std::string& option, bool compares_columns) {
  if (option == "--layer" || option == "--layers") return layer_names();
  std::vector<std::string> names;
  if (option == "--kernel") {
    for (const std::string& example : kernel_examples()) {
      names.push_back(example.substr(0, std::min(example.find(':'), example.size()) + 1));
    }
    using enum VectorKernel::Kind;
    for (const auto kind : {kLinear, kPolynomial, kGaussian, kLaplacian}) {
      const std::string text = to_string(VectorKernel{kind});
      if (compares_columns) names.push_back(text.substr(0, text.find(':')));
    }
  } else if (option == "--kernels") {
    for (const KernelFamily& family : kernel_families(Layer::kTree, {}, {})) names.push_back(family.name);
    names.emplace_back("subsequence");  // tried only on request
  }
  return names;
}

Table following_words(const std::vector<Verb>& verbs) {
  Table table{{"completion", "bash zsh fish"}};
  const auto add = [&](const std::string& key, const std::string& word) {
    std::string& words = table[key];
    if (!(' ' + words).ends_with(' ' + word)) words += (words.empty() ? "" : " ") + word;
  };
  for (const Verb& verb : verbs) {
    const std::string name(verb.name);
    const std::string first = name.substr(0, name.find(' '));
    add("", first);
    add("help", first);
    if (first != name) add(first, name.substr(first.size() + 1));
    const std::vector<OptionHelp> options = declared_options(verb);
    const bool compares_columns =
        std::ranges::count(options, std::vector<std::string>{"--columns"}, &OptionHelp::names) > 0;
    for (const OptionHelp& option : options) {
      for (const std::string& spelling : option.names) {
        add(name + " -", spelling);
        for (const std::string& value : values_of(spelling, compares_columns))
          add(fmt::format("{} {}", name, spelling), value);
      }
    }
  }
  add("", "help --help --version");
  return table;
}

}  // namespace

std::string completion_script(const std::string& shell, const std::vector<Verb>& verbs) {
  if (shell != "bash" && shell != "zsh" && shell != "fish") {
    throw UsageError("completion is followed by bash, zsh or fish");
  }
  std::string cases;
  for (const auto& [key, words] : following_words(verbs)) {
    cases += shell == "fish" ? fmt::format("    case '{}'; echo '{}'\n", key, words)
                             : fmt::format("    '{}') echo '{}' ;;\n", key, words);
  }
  if (shell == "fish")
    return fmt::format("function _wortkern_words\n  switch $argv[1]\n{}  end\nend\n{}", cases, kFish);
  return fmt::format("{}_wortkern_words() {{\n  case $1 in\n{}  esac\n}}\n{}",
                     shell == "zsh" ? "#compdef wortkern\n" : "", cases, shell == "zsh" ? kZsh : kBash);
}

}  // namespace wortkern
