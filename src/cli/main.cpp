#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <exception>
#include <filesystem>
#include <new>
#include <string>
#include <string_view>
#include <vector>

#include "cli/help.hpp"
#include "cli/verbs.hpp"
#include "wortkern/base/buffer.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/base/file_error.hpp"
#include "wortkern/base/suggestion.hpp"
#include "wortkern/base/temporary_file.hpp"
#include "wortkern/base/version.hpp"

namespace wortkern {
namespace {

const std::vector<Verb> kVerbs{
    {"study", "Find out which layer separates the classes, and write a report", "texts.csv -o out", study_verb},
    {"train", "Learn to classify texts, to give them a number, or to spot unusual ones", "texts.csv -o texts.model",
     train_verb},
    {"predict", "Apply what train has learned, and say why", "texts.model new.csv -o answers.tsv", predict_verb},
    {"cluster", "Sort texts into clusters, without labels", "texts.csv -k 3 -o clusters.tsv", cluster_verb},
    {"project", "Draw a map of the texts, or give their coordinates", "texts.csv -o map.html", project_verb},
    {"compare", "Test whether two corpora differ, and list how", "old.csv new.csv --layer pos", compare_verb},
    {"rank", "Order texts by their closeness to examples", "texts.csv examples.txt --top 20", rank_verb},
    {"view", "Browse trees, search and label in the browser", "texts.csv --classes formal,casual", view_verb},
    {"search", "List where a string, token pattern or tree fragment occurs",
     R"(texts.csv '[lemma="sein"] [pos="ART"]')", search_verb},
    {"kernel", "Write the matrix of similarities between texts", "texts.csv --kernel spectrum:4 -o K.npy", kernel_verb},
    {"convert", "Write a corpus in another format", "corpus.tcf -o corpus.conllu", convert_verb},
    {"corpus build", "Make one XML corpus of documents, and anonymize it",
     "essays/ --anonymize names.csv -o corpus.xml", corpus_build_verb},
    {"draw", "Draw trees as SVG, or as text in the terminal", "treebank.conllu --sentences 1-5 -o trees.svg",
     draw_verb},
    {"annotate", "Add sentences, tokens, tags, lemmas, trees and entities", "text.txt -o text.conllu", annotate_verb},
    {"service", "Offer the annotation as a WebLicht-style web service", "--port 8080", service_verb},
    {"tagger train", "Learn a classic tagger, or an ensemble, for any tagset", "train.conllu --method hmm -o my.tagger",
     tagger_train_verb},
    {"tagger tag", "Tag a text with it", "my.tagger text.conllu", tagger_tag_verb},
    {"tagger rules", "Print the rules of a Brill tagger", "my.tagger", tagger_rules_verb},
    {"tagger agree", "Make a gold standard from what taggers agree on", "a.conllu b.txt -o sheet.xlsx",
     tagger_agree_verb},
    {"words", "Learn classes, lemmas or cuts from a list of words", "names.tsv new.txt -o answers.tsv", words_verb},
    {"model train", "Learn an annotation model from treebanks", "train.conllu -o fr.model", model_train_verb},
    {"model score", "Score an annotation against the right one", "gold.conllu system.conllu", model_score_verb},
    {"timbl", "Memory-based learning with TiMBL's flags and files", {}, nullptr},
    {"completion", "Print the completion script for bash, zsh or fish", "bash > wortkern.bash", nullptr},
    {"manual", "Print the man page", "| man -l -", nullptr},
};

std::string opening(const Verb& verb) {
  return fmt::format("  wortkern {} {}\n\n{}.\n", verb.name, verb.example, verb.summary);
}

[[noreturn]] void refuse_verb(const std::string& word) {
  std::vector<std::string> names;
  for (const Verb& verb : kVerbs) names.emplace_back(verb.name);
  names.insert(names.end(), {"corpus", "model", "tagger", "help", "--version"});
  throw UsageError(fmt::format("unknown verb '{}'{}; see 'wortkern --help'", word, suggestion(word, names)));
}

void print_overview(std::FILE* stream) {
  fmt::print(stream,
             "  wortkern study texts.csv -o out\n\nwortkern finds out what sets texts apart.\nUsage: wortkern VERB "
             "[OPTIONS]\n\n");
  for (const Verb& verb : kVerbs) fmt::print(stream, "  {:14}{}\n", verb.name, verb.summary);
  fmt::print(stream, "\n'wortkern VERB --help' shows an example and the options.\n");
}

/// Names the verb's option that makes a job smaller.
[[noreturn]] void refuse_for_memory(const Verb& verb) {
  const std::vector<OptionHelp> options = declared_options(verb);
  for (const char* name : {"--sample", "--words", "--where"}) {
    for (const OptionHelp& option : options) {
      if (std::ranges::count(option.names, name) > 0)
        throw InputError("out of memory; take a part with " + label(option));
    }
  }
  throw std::bad_alloc();
}

int run(std::vector<std::string> words) {
  if (words.empty()) {
    print_overview(stderr);
    return 2;
  }
  if (words[0] == "help" && words.size() > 1) {
    words.erase(words.begin());
    words.emplace_back("--help");
  }
  if (const std::string group = words[0]; group == "model" || group == "tagger" || group == "corpus") {
    if (words.size() > 1 && !words[1].starts_with('-')) words[1] = group + ' ' + words[1];
    words.erase(words.begin());
    if (words.empty())
      throw UsageError(group + " is followed by " +
                       (group == "corpus"  ? "build"
                        : group == "model" ? "train or score"
                                           : "train, tag, rules or agree"));
  }
  const auto verb = std::ranges::find(kVerbs, words[0], &Verb::name);
  if (words[0] == "--help" || words[0] == "--help-all" || words[0] == "-h" || words[0] == "help") {
    print_overview(stdout);
  } else if (words[0] == "--version") {
    fmt::print("wortkern {}\n", version());
  } else if (verb == kVerbs.end()) {
    refuse_verb(words[0]);
  } else if (verb->run != nullptr) {
    Arguments arguments(words[0], opening(*verb), {words.begin() + 1, words.end()});
    try {
      verb->run(arguments);
    } catch (const std::bad_alloc&) {
      refuse_for_memory(*verb);
    }
  } else if (words[0] == "timbl") {
    timbl_verb({words.begin() + 1, words.end()});
  } else if (words.back() == "-h" || words.back().starts_with("--help")) {
    fmt::print("{}", opening(*verb));
  } else {
    fmt::print("{}", words[0] == "manual" ? man_page(kVerbs) : completion_script(words.back(), kVerbs));
  }
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) throw FileError("standard output", "cannot write");
  return 0;
}

int fail(const char* message, int status) {
  std::fprintf(stderr, "wortkern: %s\n", message);
  return status;
}

}  // namespace
}  // namespace wortkern

int main(int argc, char** argv) {
  wortkern::keep_freed_memory();
  wortkern::clean_up_on_signals();
  try {
    std::vector<std::string> words(argv + 1, argv + argc);
    if (std::filesystem::path(argv[0]).filename() == "timbl") words.insert(words.begin(), "timbl");
    return wortkern::run(std::move(words));
  } catch (const wortkern::Arguments::HelpShown&) {
    return 0;
  } catch (const wortkern::UsageError& error) {
    return wortkern::fail(error.what(), 2);
  } catch (const std::bad_alloc&) {
    return wortkern::fail("out of memory; give it a part of the input", 1);
  } catch (const std::exception& error) {
    return wortkern::fail(error.what(), 1);
  }
}
