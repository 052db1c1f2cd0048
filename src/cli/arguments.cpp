#include "cli/arguments.hpp"

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <utility>

#include "cli/embedding.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/base/numbers.hpp"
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

/// Shows an option's placeholder and nothing else of its type.
class PlainFormatter : public CLI::Formatter {
 public:
  std::string make_option_opts(const CLI::Option* option) const override {
    return option->nonpositional() && option->get_type_size() != 0 ? " " + option->get_type_name() : "";
  }
};

}  // namespace

Arguments::Arguments(const std::string& verb, const std::string& description, std::vector<std::string> words)
    : app_(std::make_unique<CLI::App>(description, "wortkern " + verb)), words_(std::move(words)) {
  app_->formatter(std::make_shared<PlainFormatter>());
  app_->get_formatter()->column_width(28);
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

void Arguments::flag(const std::string& name, bool& value, const std::string& help) {
  app_->add_flag(name, value, help)->group(heading_);
}

void Arguments::flag_off(const std::string& name, bool& value, const std::string& help) {
  app_->add_flag_callback(
          name, [&value] { value = false; }, help)
      ->group(heading_);
}

void Arguments::option(const std::string& name, const std::string& placeholder, std::string& value,
                       const std::string& help, Need need) {
  app_->add_option(name, value, help)->type_name(placeholder)->required(need == Need::kRequired)->group(heading_);
}

void Arguments::repeatable(const std::string& name, const std::string& placeholder,
                           const std::function<void(const std::string&)>& read, const std::string& help, int values) {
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
  const auto read = [&value, name](const std::string& text) {
    value = parse_bytes(text).value_or(0);
    if (value < 1024) throw UsageError(fmt::format("{} takes a size such as 500M or 4G, not '{}'", name, text));
  };
  repeatable(name, "SIZE", read, help);
}

void Arguments::parse() {
  std::size_t threads = 0;
  heading("General");
  count("--threads", threads, 0, "Default: one for each core");
  count("--seed", seed_, 0, "For every random choice (default 1)");
  flag("--json", json_, "Print the result as JSON");
  app_->set_help_flag("-h,--help", "Show this")->group(heading_);
  try {
    app_->parse(std::vector(words_.rbegin(), words_.rend()));
  } catch (const CLI::CallForHelp&) {
    fmt::print("{}", app_->help());
    throw HelpShown();
  } catch (const CLI::ExtrasError&) {
    throw UsageError(fmt::format("did not expect {}; see '{} --help'", app_->remaining().at(0), app_->get_name()));
  } catch (const CLI::ParseError& error) {
    throw UsageError(fmt::format("{}; see '{} --help'", error.what(), app_->get_name()));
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
