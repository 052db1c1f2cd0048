#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace wortkern {

/// The command line of one verb. It keeps CLI11, which is slow to compile, in one file.
class Arguments {
 public:
  /// Thrown by `parse` once it has answered --help.
  struct HelpShown {};

  Arguments(const std::string& verb, const std::string& description, std::vector<std::string> words);
  ~Arguments();
  Arguments(const Arguments&) = delete;
  Arguments& operator=(const Arguments&) = delete;

  /// Names the heading under which --help lists the options that follow.
  void heading(std::string text) { heading_ = std::move(text); }

  enum class Need { kOptional, kRequired };
  void positional(const std::string& name, std::string& value, const std::string& help, Need need = Need::kRequired);
  void positionals(const std::string& name, std::vector<std::string>& values, const std::string& help,
                   Need need = Need::kRequired);
  void flag(const std::string& name, bool& value, const std::string& help);
  void flag_off(const std::string& name, bool& value, const std::string& help);
  void option(const std::string& name, const std::string& placeholder, std::string& value, const std::string& help,
              Need need = Need::kOptional);
  /// An option that names a file to read, which `protect_inputs` keeps from being overwritten.
  void input(const std::string& name, const std::string& placeholder, std::string& path, const std::string& help);
  /// `read` gets each value, in the order given, and may throw UsageError.
  void repeatable(const std::string& name, const std::string& placeholder,
                  const std::function<void(const std::string&)>& read, const std::string& help, int values = 1);
  void count(const std::string& name, std::size_t& value, std::size_t least, const std::string& help);
  /// A number from `least` to `most`.
  void number(const std::string& name, double& value, double least, double most, const std::string& help);
  void bytes(const std::string& name, std::size_t& value, const std::string& help);

  /// Adds the options that every verb has, reads the command line and applies --threads. Throws UsageError.
  void parse();

  std::uint64_t seed() const { return seed_; }
  bool json() const { return json_; }
  /// The files that the options of `input` name.
  std::vector<std::string> side_inputs() const;
  /// The command, quoted for a shell, without the options that cannot change a result.
  std::string repeatable_command() const;

 private:
  bool skips(const std::string& name);

  std::unique_ptr<CLI::App> app_;
  std::vector<std::string> skipped_;
  std::vector<std::string> words_;
  std::vector<const std::string*> inputs_;
  std::string heading_ = "Options";
  std::size_t seed_ = 1;
  bool json_ = false;
};

}  // namespace wortkern
