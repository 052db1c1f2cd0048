#include "wortkern/words/instances.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "wortkern/annotate/lemmas/edit_script.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/words/cuts.hpp"

namespace wortkern {
namespace {

constexpr int kWindow = 5;

/// "ä>a|er>" for Häuser and Haus.
std::string script_name(const WordEntry& entry) {
  const EditScript script = EditScript::between(entry.word, entry.answer);
  return fmt::format("{}{}>{}|{}>{}",
                     script.casing == Casing::kKeep ? "" : fmt::format("case{}|", static_cast<int>(script.casing)),
                     script.old_inner, script.new_inner, script.old_ending, script.new_ending);
}

void add_windows(const WordEntry& entry, char32_t mark, WordInstances& instances) {
  const std::u32string letters = to_code_points(entry.word);
  const auto cuts = cuts_of(entry.word, entry.answer, mark);
  for (std::size_t at = 1; at < letters.size(); ++at) {
    std::vector<std::string>& window = instances.features.emplace_back(2 * kWindow);
    for (std::size_t i = 0; i < window.size(); ++i) {
      if (at + i - kWindow < letters.size()) append_utf8(window[i], letters[at + i - kWindow]);
    }
    instances.classes.emplace_back(!cuts ? "" : (std::ranges::binary_search(*cuts, at) ? "1" : "0"));
  }
}

void append_value(std::string_view value, char missing, std::string& file) {
  if (value.empty()) file += missing;
  for (const char byte : value) {
    const bool is_reserved =
        static_cast<unsigned char>(byte) <= ' ' || std::string_view(",.%_?\\").find(byte) != value.npos;
    file += is_reserved ? fmt::format("%{:02X}", byte) : std::string(1, byte);
  }
}

}  // namespace

WordInstances make_instances(const WordRecipe& recipe, std::span<const WordEntry> entries) {
  WordInstances instances;
  if (recipe.task == WordTask::kSplit) {
    for (int i = -kWindow; i < kWindow; ++i) {
      instances.feature_names.push_back(
          fmt::format("letter {} {} the cut", i < 0 ? -i : i + 1, i < 0 ? "before" : "after"));
    }
    for (const WordEntry& entry : entries) add_windows(entry, recipe.mark, instances);
    return instances;
  }
  instances.feature_names = recipe.encoding.feature_names();
  for (const WordEntry& entry : entries) {
    instances.features.push_back(recipe.encoding.features(entry.word));
    instances.classes.push_back(recipe.task == WordTask::kLemma && !entry.answer.empty() ? script_name(entry)
                                                                                         : entry.answer);
  }
  return instances;
}

std::string timbl_file(const WordInstances& instances) {
  std::string file;
  for (std::size_t i = 0; i < instances.classes.size(); ++i) {
    for (const std::string& value : instances.features[i]) {
      append_value(value, '_', file);
      file += ',';
    }
    append_value(instances.classes[i], '?', file);
    file += '\n';
  }
  return file;
}

}  // namespace wortkern
