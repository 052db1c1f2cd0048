#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace wortkern::fuzz {

using Seeds = std::vector<std::string>;

/// One reader, and some use of what it has read.
struct Target {
  std::string name;
  std::function<Seeds()> seeds;  ///< inputs that it accepts
  std::function<void(std::string_view)> run;
  bool is_binary = false;
};

std::vector<Target> corpus_targets();
std::vector<Target> list_targets();
std::vector<Target> model_targets();
std::vector<Target> syntax_targets();
std::vector<Target> all_targets();

std::function<Seeds()> given(Seeds seeds);

/// The message of an InputError or UsageError; empty if the input was accepted. Any other exception is a finding.
std::string refusal(const std::function<void()>& work);

}  // namespace wortkern::fuzz
