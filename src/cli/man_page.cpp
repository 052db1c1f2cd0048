#include <fmt/core.h>

#include <cctype>

#include "cli/help.hpp"
#include "wortkern/base/version.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/kernels/kernel_names.hpp"

namespace wortkern {
namespace {

constexpr std::string_view kOpening = R"(.nh
.ad l
.SH NAME
wortkern \- find out what sets texts apart
.SH SYNOPSIS
.B wortkern
.I VERB
.RI [ OPTIONS ]
.SH DESCRIPTION
wortkern annotates German and English texts, compares them with string and tree kernels, and reports which linguistic
layer separates their classes.
)";

constexpr std::string_view kClosing = R"(.SH ENVIRONMENT
.TP
.B WORTKERN_MODELS
The folder of the built-in models, in place of the installed one.
.TP
.B WNSEARCHDIR
The folder of the English WordNet (default: /usr/share/wordnet).
.TP
.B WEBLICHT_API_KEY
The key for WebLicht.
.SH EXIT STATUS
0 on success, 1 if the data or a file is at fault, 2 if an option is.
.SH SEE ALSO
The manual and an example corpus are in
.I share/doc/wortkern
under the prefix of the installation, such as /usr.
)";

/// As roff prints it unchanged, so that a command can be copied.
std::string escaped(std::string_view text) {
  std::string roff = "\\&";
  for (const char c : text) {
    roff += c == '\\' ? "\\e" : c == '-' ? "\\-" : c == '\'' ? "\\(aq" : c == '\n' ? "\n\\&" : std::string(1, c);
  }
  return roff;
}

std::string verb_section(const Verb& verb) {
  std::string roff = fmt::format(".SH \"WORTKERN {}\"\n", [&] {
    std::string title(verb.name);
    for (char& c : title) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
    return title;
  }());
  if (verb.name == "timbl") return roff + fmt::format(".EX\n{}\n.EE\n", escaped(timbl_help()));
  const std::vector<OptionHelp> options = declared_options(verb);
  if (!options.empty()) roff += fmt::format("\\fBwortkern {}\\fR {}\n.PP\n", verb.name, escaped(synopsis(options)));
  roff += fmt::format("{}. For example:\n.IP\n.EX\nwortkern {} {}\n.EE\n", escaped(verb.summary), verb.name,
                      escaped(verb.example));
  for (const std::string& heading : headings(options)) {
    roff += fmt::format(".SS \"{}\"\n", escaped(heading));
    for (const OptionHelp& option : options) {
      if (option.heading != heading) continue;
      roff += fmt::format(".TP 24\n\\fB{}\\fR\n{}\n", escaped(label(option)), escaped(option.text));
    }
  }
  return roff;
}

}  // namespace

std::string man_page(const std::vector<Verb>& verbs) {
  std::string roff = fmt::format(".TH WORTKERN 1 \"\" \"wortkern {}\"\n{}.SH VERBS\n", version(), kOpening);
  for (const Verb& verb : verbs) roff += fmt::format(".TP 16\n.B {}\n{}.\n", verb.name, escaped(verb.summary));
  roff += fmt::format(".SH LAYERS\n{}.\n.SH KERNELS\nFor texts, they are written like {}.\n",
                      escaped(listed(layer_names(), layer_names().size())), escaped(listed(kernel_examples())));
  for (const Verb& verb : verbs) roff += verb_section(verb);
  return roff.append(kClosing);
}

}  // namespace wortkern
