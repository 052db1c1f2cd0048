#include "fuzz/targets.hpp"

#include "wortkern/base/error.hpp"

namespace wortkern::fuzz {

std::vector<Target> all_targets() {
  std::vector<Target> all;
  for (const auto& some : {corpus_targets(), list_targets(), model_targets(), syntax_targets()}) {
    all.insert(all.end(), some.begin(), some.end());
  }
  return all;
}

std::function<Seeds()> given(Seeds seeds) {
  return [kept = std::move(seeds)] { return kept; };
}

std::string refusal(const std::function<void()>& work) {
  try {
    work();
  } catch (const InputError& error) {
    return error.what();
  } catch (const UsageError& error) {
    return error.what();
  }
  return {};
}

}  // namespace wortkern::fuzz
