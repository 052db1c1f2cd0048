#include "wortkern/memory/timbl/command.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "wortkern/base/error.hpp"
#include "wortkern/base/memory_need.hpp"
#include "wortkern/memory/timbl/option_values.hpp"

namespace wortkern {
namespace {

/// One option, whose value is either joined to it or the next word.
struct Option {
  std::string_view value() {
    if (!joined.empty()) return joined;
    if (next == words.size()) throw UsageError(fmt::format("{} needs a value", name));
    return words[next++];
  }
  std::string_view value_or(std::string_view otherwise) {
    const bool follows = next < words.size() && !words[next].starts_with('-') && !words[next].starts_with('+');
    return !joined.empty() || follows ? value() : otherwise;
  }
  std::size_t count(std::size_t least, std::size_t most = 1'000'000'000) {
    return read_count(name, value(), least, most);
  }
  [[noreturn]] void unknown() const {
    throw UsageError(fmt::format("unknown option '{}{}{}'; see 'wortkern timbl -h'", name,
                                 name.starts_with("--") && !joined.empty() ? "=" : "", joined));
  }

  std::string_view name;
  std::string_view joined;
  const std::vector<std::string>& words;
  std::size_t& next;
};

void read_long(Option& option, TimblCommand& command) {
  const std::string_view name = option.name.substr(2);
  if (name == "clones" || name == "threads") {
    command.threads = option.count(name == "clones" ? 1 : 0, 4096);
  } else if (name == "memory") {
    command.memory = size_option(option.name, option.value());
  } else if (name == "Treeorder") {
    command.options.tree_order = read_tree_order(option.value());
  } else if (name == "occurrences") {
    read_occurrences(option.value(), command);
  } else if (name == "sloppy") {
    command.options.sloppy = option.joined != "false" && option.joined != "0";
  } else if (name == "Diversify") {
    command.options.diversify = true;
  } else if (name == "help" || name == "version") {
    (name == "help" ? command.wants_help : command.wants_version) = true;
  } else if (name == "Beam" || name == "matrixin" || name == "matrixout" || name == "limit") {
    refuse(option.name);
  } else {
    option.unknown();
  }
}

void read_exemplar_weights(Option& option, TimblCommand& command) {
  const std::size_t level = read_count("-s", option.value_or("2"), 0, 2);
  command.training_ending = level == 0 ? LineEnding::kIgnoredWeight : LineEnding::kExemplarWeight;
  command.test_ending = level == 1 ? LineEnding::kNothing : LineEnding::kIgnoredWeight;
}

void read_short(Option& option, TimblCommand& command) {
  MemoryOptions& options = command.options;
  const bool on = option.name[0] == '+';
  if (std::string_view("xDH%hV").find(option.name[1]) != std::string_view::npos && !option.joined.empty())
    option.unknown();
  switch (option.name[1]) {
    case 'a':
      options.algorithm = read_algorithm(option.value());
      break;
    case 'm':
      options.metric = read_global_metric(command.metric_text = option.value());
      break;
    case 'w':
      read_weighting(option.value(), command);
      break;
    case 'd':
      read_decay(command.decay_text = option.value(), options);
      break;
    case 'k':
      options.k = option.count(1, 100'000);
      break;
    case 'q':
      options.tribl_depth = option.count(0);
      break;
    case 'b':
      options.bootstrap = option.count(1);
      break;
    case 'B':
      options.bins = option.count(2, 10'000);
      break;
    case 'L':
      command.threshold_text = option.value();
      options.least_frequency = static_cast<std::uint32_t>(read_count("-L", command.threshold_text, 1));
      break;
    case 'x':
      options.exact_match = on;
      break;
    case 'f':
      command.training = option.value();
      break;
    case 't':
      command.test = option.value();
      break;
    case 'o':
      command.output = option.value();
      break;
    case 'i':
      command.base_in = option.value();
      break;
    case 'I':
      command.base_out = option.value();
      break;
    case 'W':
      command.weights_out = option.value();
      break;
    case 'P':
      command.input_folder = option.value();
      break;
    case 'O':
      command.output_folder = option.value();
      break;
    case 'F':
      command.format.layout = read_layout(option.value());
      break;
    case 'l':
      command.format.value_size = option.count(1);
      break;
    case 'N':
      command.format.feature_count = option.count(1);
      break;
    case 'T':
      command.format.class_field = option.count(1);
      break;
    case 's':
      read_exemplar_weights(option, command);
      break;
    case 'v':
      read_verbosity(option.value(), on, command.shows);
      break;
    case 'G':
      read_normalization(option.value_or("0"), command);
      break;
    case 'M':
      command.most_neighbours = option.count(1);
      break;
    case 'D':
      command.keeps_distributions = on;
      break;
    case 'H':
      command.hashes_base = on;
      break;
    case '%':
      command.saves_accuracy = on;
      break;
    case 'h':
      command.wants_help = true;
      break;
    case 'V':
      command.wants_version = true;
      break;
    // These steer TiMBL's progress lines and its cache.
    case 'p':
    case 'e':
    case 'c':
      option.count(0);
      break;
    case 'R':
    case 'u':
    case 'U':
    case 'X':
    case 'n':
      refuse(option.name);
    default:
      option.unknown();
  }
}

void require(bool condition, std::string_view message) {
  if (!condition) throw UsageError(std::string(message));
}

void settle(TimblCommand& command) {
  const MemoryOptions& options = command.options;
  DataFormat& format = command.format;
  Verbosity& shows = command.shows;
  if (command.test.starts_with('@')) refuse("-t @file");
  require(command.training.empty() != command.base_in.empty(),
          "name either a training file with -f or an instance base with -i");
  if (command.leaves_one_out() || command.cross_validates()) {
    require(options.algorithm == MemoryAlgorithm::kIb1 && command.base_in.empty(),
            "-t " + command.test + " works with IB1 and -f only");
  }
  require(!command.cross_validates() || (command.output + command.base_out + command.weights_out).empty(),
          "-t cross_validate writes FILE.cv for each file; leave out -o, -I and -W");
  if (options.algorithm == MemoryAlgorithm::kIgTree) {
    require(options.k == 1 && !shows.neighbours && !shows.rings,
            "IGTree has no neighbours; leave out -k, +v n and +v k");
    require(command.keeps_distributions || !(shows.distribution || shows.confidence),
            "+v db and +v cf with IGTree need +D");
  }
  require(options.algorithm != MemoryAlgorithm::kIb2 || options.bootstrap > 0 || !command.base_in.empty(),
          "IB2 needs -b, the number of lines to start from");
  require(options.algorithm != MemoryAlgorithm::kTribl || options.tribl_depth > 0,
          "TRIBL needs -q, the number of features in its tree");
  require(!shows.confidence || command.normalization != Normalization::kNone, "+v cf needs -G");
  if (!format.layout && format.value_size > 0) format.layout = DataLayout::kCompact;
  require(format.layout != DataLayout::kCompact || format.value_size > 0, "-F Compact needs -l, the length of a value");
  if (format.layout == DataLayout::kSparse || format.layout == DataLayout::kBinary) {
    require(format.feature_count <= kMaxFeatures && (format.feature_count > 0 || !command.base_in.empty()),
            fmt::format("-F Sparse and Binary need -N, the number of features, up to {}", kMaxFeatures));
    require(format.class_field == 0, "-F Sparse and Binary have the class last; leave out -T");
  } else {
    format.feature_count = 0;
  }
  shows.distribution = shows.distribution || shows.rings;
  shows.averages = shows.averages || shows.class_scores || shows.confusion;
  command.saves_accuracy = command.saves_accuracy || command.cross_validates();
}

}  // namespace

TimblCommand TimblCommand::parse(const std::vector<std::string>& words) {
  TimblCommand command{.wants_help = words.empty()};
  for (std::size_t next = 0; next < words.size();) {
    std::string_view word = words[next++];
    if (word == "-sloppy") word = "--sloppy";
    require(word.size() > 1 && (word[0] == '-' || word[0] == '+'),
            fmt::format("'{}' belongs to no option; files follow -f and -t", word));
    if (word.starts_with("--")) {
      const std::size_t end = std::min(word.find('='), word.size());
      Option option{word.substr(0, end), word.substr(std::min(end + 1, word.size())), words, next};
      read_long(option, command);
    } else {
      Option option{word.substr(0, 2), word.substr(2), words, next};
      read_short(option, command);
    }
  }
  if (!command.wants_help && !command.wants_version) settle(command);
  return command;
}

std::string TimblCommand::input_path(const std::string& name) const {
  return name.find('/') == std::string::npos && name != "-" ? (std::filesystem::path(input_folder) / name).string()
                                                            : name;
}

std::string TimblCommand::output_path(const std::string& name) const {
  return name.find('/') == std::string::npos && name != "-" ? (std::filesystem::path(output_folder) / name).string()
                                                            : name;
}

std::string TimblCommand::output_for(const std::string& tested) const {
  if (!output.empty()) return output_path(output);
  std::string name = output_folder.empty() ? tested : output_path(std::filesystem::path(tested).filename());
  if (cross_validates()) return name + ".cv";
  constexpr std::array kAlgorithms{".IB1", ".IGTree", ".TRIBL", ".IB2", ".TRIBL2"};
  name += leaves_one_out() ? ".LOO" : kAlgorithms.at(static_cast<std::size_t>(options.algorithm));
  if (options.algorithm == MemoryAlgorithm::kTribl) name += fmt::format("-{}", options.tribl_depth);
  const bool is_tree = options.algorithm == MemoryAlgorithm::kIgTree;
  if (!is_tree) name += "." + metric_text;
  if (!is_tree && !threshold_text.empty()) name += ".L" + threshold_text;
  name +=
      fmt::format(".{}", weights_in.empty() ? kWeightingNames.at(static_cast<std::size_t>(options.weighting)) : "ud");
  if (!is_tree) name += fmt::format(".k{}", options.k);
  if (!is_tree && !decay_text.empty()) name += "." + decay_text;
  return name + (options.exact_match ? ".X.out" : ".out");
}

}  // namespace wortkern
