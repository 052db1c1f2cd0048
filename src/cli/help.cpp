#include "cli/help.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "wortkern/formats/text_file.hpp"
#include "wortkern/kernels/layer.hpp"

namespace wortkern {
namespace {

constexpr std::size_t kColumns = 100;
constexpr std::ptrdiff_t kLines = 40;
constexpr std::size_t kLabelWidth = 26;

/// `start`, and then `text` broken into lines that go on after `indent` spaces.
std::string wrapped(std::string start, std::string_view text, std::size_t indent) {
  std::string lines;
  while (!text.empty()) {
    const std::string_view word = take_until(text, ' ');
    if (start.size() + 1 + word.size() > kColumns) {
      lines += start + '\n';
      start.assign(indent - 1, ' ');
    }
    start.append(" ").append(word);
  }
  return lines + start + '\n';
}

std::string option_groups(const std::vector<OptionHelp>& options, const std::set<std::string>& shrunk) {
  std::string full;
  std::string brief;
  for (const std::string& heading : headings(options)) {
    std::string lines;
    std::string names;
    for (const OptionHelp& option : options) {
      if (option.heading != heading) continue;
      lines += wrapped(fmt::format("  {:{}}", label(option), kLabelWidth - 3), option.text, kLabelWidth);
      if (!option.names.empty()) names += option.names.back() + ' ';
    }
    if (shrunk.contains(heading)) {
      brief += wrapped("  " + heading + ':', names, 4);
    } else {
      full += fmt::format("\n{}:\n{}", heading, lines);
    }
  }
  return brief.empty() ? full : full + "\nMore, which --help-all explains:\n" + brief;
}

}  // namespace

std::string label(const OptionHelp& option) {
  std::string text;
  for (const std::string& name : option.names) text += (text.empty() ? "" : ",") + name;
  return text + (text.empty() || option.placeholder.empty() ? "" : " ") + option.placeholder;
}

std::string synopsis(const std::vector<OptionHelp>& options) {
  std::string text;
  for (const OptionHelp& option : options) {
    if (option.names.empty()) {
      text += option.required ? option.placeholder + ' ' : '[' + option.placeholder + "] ";
    } else if (option.required) {
      text += option.names.front() + ' ' + option.placeholder + ' ';
    }
  }
  return text + "[OPTIONS]";
}

std::vector<std::string> headings(const std::vector<OptionHelp>& options) {
  std::vector<std::string> found;
  for (const OptionHelp& option : options) {
    if (std::ranges::count(found, option.heading) == 0) found.push_back(option.heading);
  }
  return found;
}

std::vector<std::string> layer_names() {
  std::vector<std::string> names;
  for (const Layer layer : all_layers()) names.emplace_back(layer_name(layer));
  return names;
}

std::string help_text(const std::string& opening, const std::vector<OptionHelp>& options, bool in_full) {
  // The last shrinks first: what most verbs share, and then the verb's own from the end.
  std::vector<std::string> waiting = headings(options);
  waiting.insert(waiting.end(), {"Matching", "Input", "General"});
  std::set<std::string> shrunk;
  while (true) {
    std::string text = opening + option_groups(options, shrunk);
    if (in_full || waiting.empty() || std::ranges::count(text, '\n') <= kLines) return text;
    shrunk.insert(waiting.back());
    waiting.pop_back();
  }
}

}  // namespace wortkern
