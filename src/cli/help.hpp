#pragma once

#include <string>
#include <string_view>
#include <vector>

// Help, the man page and shell completion, all made from the options that the verbs declare.
namespace wortkern {

class Arguments;

struct Verb {
  std::string_view name;
  std::string_view summary;
  std::string_view example;
  void (*run)(Arguments&);  ///< null if it reads its words itself
};

struct OptionHelp {
  std::vector<std::string> names;  ///< "-o" and "--output"; none for a positional
  std::string placeholder;         ///< empty for a flag
  std::string text;
  std::string heading;
  bool required = false;
};

/// Runs the verb only up to where it would read its command line.
std::vector<OptionHelp> declared_options(const Verb& verb);

/// "-o,--output FILE"
std::string label(const OptionHelp& option);
/// What follows the verb: "CORPUS -o DIR [OPTIONS]".
std::string synopsis(const std::vector<OptionHelp>& options);
/// In the order of their first use.
std::vector<std::string> headings(const std::vector<OptionHelp>& options);
std::vector<std::string> layer_names();

/// Unless `in_full`, groups shrink to their options' names until the text fits one screen.
std::string help_text(const std::string& opening, const std::vector<OptionHelp>& options, bool in_full);
std::string_view timbl_help();

std::string man_page(const std::vector<Verb>& verbs);
/// Throws UsageError for a shell other than bash, zsh and fish.
std::string completion_script(const std::string& shell, const std::vector<Verb>& verbs);

}  // namespace wortkern
