#include "cli/arguments.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <utility>

#include "cli/embedding.hpp"
#include "cli/help.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/base/memory_need.hpp"
#include "wortkern/base/numbers.hpp"
#include "wortkern/base/suggestion.hpp"
#include "wortkern/base/threads.hpp"

namespace wortkern {
namespace {

std::string shell_quoted(const std::string& word) {
  const auto is_plain = [](unsigned char c) { return std::isalnum(c) != 0 || std::strchr("_-+./:,=@%", c) != nullptr; };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

/// As the only word, it makes `parse` throw the options. No command line can hold it.
constexpr std::string_view kDescribe("\0", 1);
struct Described {
  std::vector<OptionHelp> options;
};

std::vector<OptionHelp> describe(const CLI::App& app) {
  std::vector<OptionHelp> options;
  for (const CLI::Option* option : app.get_options()) {
    OptionHelp help{
        .text = option->get_description(), .heading = option->get_group(), .required = option->get_required()};
    for (const std::string& name : option->get_snames()) help.names.push_back("-" + name);
    for (const std::string& name : option->get_lnames()) help.names.push_back("--" + name);
    if (help.names.empty()) {
      help.placeholder = option->get_name() + (option->get_expected_max() > 1 ? "..." : "");
    } else if (option->get_items_expected_max() != 0) {
      help.placeholder = option->get_type_name();
    }
    options.push_back(std::move(help));
  }
  return options;
}

/// A mistyped option comes first, as it is often why a required one is missing.
std::string complaint(const CLI::App& app, const CLI::ParseError& error, std::vector<std::string> names) {
  for (const std::string& word : app.remaining()) {
    if (!word.starts_with('-') || word == "-" || word == "--") continue;
    for (const OptionHelp& option : describe(app)) names.insert(names.end(), option.names.begin(), option.names.end());
    const std::string name = word.substr(0, word.find('='));
    return fmt::format("unknown option {}{}", name, suggestion(name, names));
  }
  return error.get_name() == "ExtrasError" ? "did not expect " + app.remaining().at(0) : error.what();
}

}  // namespace

std::vector<OptionHelp> declared_options(const Verb& verb) {
  try {
    Arguments arguments("", "", {std::string(kDescribe)});
    if (verb.run != nullptr) verb.run(arguments);
  } catch (const Described& described) {
    return described.options;
  }
  return {};
}

Arguments::Arguments(const std::string& verb, const std::string& description, std::vector<std::string> words)
    : app_(std::make_unique<CLI::App>(description, "wortkern " + verb)), words_(std::move(words)) {
  app_->set_help_flag();
}

Arguments::~Arguments() = default;

void Arguments::positional(const std::string& name, std::string& value, const std::string& help, Need need) {
  app_->add_option(name, value, help)->required(need == Need::kRequired);
}

void Arguments::positionals(const std::string& name, std::vector<std::string>& values, const std::string& help,
                            Need need) {
  app_->add_option(name, values, help)->required(need == Need::kRequired);
}

// Declaring all options takes longer than annotating a sentence, and an embedded call shows no help.
bool Arguments::skips(const std::string& name) {
  const auto names_it = [&](const std::string& word) { return word.starts_with(name); };
  if (Embedding::current() == nullptr || name.find(',') != std::string::npos || std::ranges::any_of(words_, names_it))
    return false;
  skipped_.push_back(name);
  return true;
}

void Arguments::flag(const std::string& name, bool& value, const std::string& help) {
  if (!skips(name)) app_->add_flag(name, value, help)->group(heading_);
}

void Arguments::flag_off(const std::string& name, bool& value, const std::string& help) {
  if (skips(name)) return;
  app_->add_flag_callback(
          name, [&value] { value = false; }, help)
      ->group(heading_);
}

void Arguments::option(const std::string& name, const std::string& placeholder, std::string& value,
                       const std::string& help, Need need) {
  if (need == Need::kOptional && skips(name)) return;
  app_->add_option(name, value, help)->type_name(placeholder)->required(need == Need::kRequired)->group(heading_);
}

void Arguments::input(const std::string& name, const std::string& placeholder, std::string& path,
                      const std::string& help) {
  option(name, placeholder, path, help);
  inputs_.push_back(&path);
}

std::vector<std::string> Arguments::side_inputs() const {
  std::vector<std::string> paths;
  for (const std::string* path : inputs_) {
    if (!path->empty()) paths.push_back(*path);
  }
  return paths;
}

void Arguments::repeatable(const std::string& name, const std::string& placeholder,
                           const std::function<void(const std::string&)>& read, const std::string& help, int values) {
  if (skips(name)) return;
  const auto read_all = [read](const CLI::results_t& results) {
    std::ranges::for_each(results, read);
    return true;
  };
  app_->add_option(name, read_all, help)->type_name(placeholder)->type_size(values)->take_all()->group(heading_);
}

void Arguments::count(const std::string& name, std::size_t& value, std::size_t least, const std::string& help) {
  const auto read = [&value, name, least](const std::string& text) {
    const auto number = parse_count(text);
    if (!number || *number < least) {
      throw UsageError(fmt::format("{} takes a whole number of at least {}, not '{}'", name, least, text));
    }
    value = *number;
  };
  repeatable(name, "N", read, help);
}

void Arguments::number(const std::string& name, double& value, double least, double most, const std::string& help) {
  const auto read = [&value, name, least, most](const std::string& text) {
    const auto number = parse_number(text);
    if (!number || *number < least || *number > most)
      throw UsageError(fmt::format("{} takes a number from {} to {}, not '{}'", name, least, most, text));
    value = *number;
  };
  repeatable(name, "X", read, help);
}

void Arguments::bytes(const std::string& name, std::size_t& value, const std::string& help) {
  const auto read = [&value, name](const std::string& text) { value = size_option(name, text); };
  repeatable(name, "SIZE", read, help);
}

void Arguments::parse() {
  std::size_t threads = 0;
  heading("General");
  count("--threads", threads, 0, "Default: one for each core");
  count("--seed", seed_, 0, "For every random choice (default 1)");
  flag("--json", json_, "Print the result as JSON");
  app_->set_help_flag("-h,--help", "Show one screen of help")->group(heading_);
  app_->set_help_all_flag("--help-all", "Explain every option")->group(heading_);
  if (words_.size() == 1 && words_[0] == kDescribe) throw Described{describe(*app_)};
  try {
    app_->parse(std::vector(words_.rbegin(), words_.rend()));
  } catch (const CLI::Success&) {
    const std::vector<OptionHelp> options = describe(*app_);
    const std::string opening =
        fmt::format("{}Usage: {} {}\n", app_->get_description(), app_->get_name(), synopsis(options));
    fmt::print("{}", help_text(opening, options, app_->count("--help-all") > 0));
    throw HelpShown();
  } catch (const CLI::ParseError& error) {
    throw UsageError(fmt::format("{}; see '{} --help'", complaint(*app_, error, skipped_), app_->get_name()));
  }
  if (Embedding::current() == nullptr) set_thread_count(threads);
}

std::string Arguments::repeatable_command() const {
  std::string command = app_->get_name();
  for (std::size_t i = 0; i < words_.size(); ++i) {
    const std::string name = words_[i].substr(0, words_[i].find('='));
    if (words_[i] == "-o" || words_[i] == "--output" || words_[i] == "--threads") {
      ++i;
    } else if (!name.starts_with("-o") && name != "--output" && name != "--threads" && name != "--json") {
      command += " " + shell_quoted(words_[i]);
    }
  }
  return command;
}

}  // namespace wortkern
