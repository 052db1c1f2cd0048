#pragma once

#include <string>
#include <vector>

#include "cli/arguments.hpp"
#include "wortkern/chain/model_choice.hpp"
#include "wortkern/classify/learning_options.hpp"
#include "wortkern/formats/read_corpus.hpp"
#include "wortkern/kernels/kernel.hpp"
#include "wortkern/kernels/layer.hpp"

// What several verbs share.
namespace wortkern {

void add_encoding_option(Arguments& arguments, std::string& encoding);
void add_text_option(Arguments& arguments, std::string& column);
/// --sheet, --from and --encoding.
void add_file_options(Arguments& arguments, ReadOptions& options);
/// The same, and the options that choose columns and rows.
void add_read_options(Arguments& arguments, ReadOptions& options);
void add_model_options(Arguments& arguments, std::string& language, std::string& model_file);
void add_layer_option(Arguments& arguments, std::string& layer, const std::string& help);
void add_kernel_option(Arguments& arguments, std::string& kernel, const std::string& help);
void add_wordnet_option(Arguments& arguments, std::string& path);
void add_matching_options(Arguments& arguments, Matching& matching);
void add_memory_option(Arguments& arguments, std::size_t& memory, const std::string& usual_share = "all");
void add_size_options(Arguments& arguments, std::size_t& sample, std::size_t& memory);
void add_learning_options(Arguments& arguments, LearningOptions& options);

/// --kernel, with the options that belong to it.
struct KernelChoice {
  std::string name;
  std::string counts;
  bool idf = false;

  void add_options(Arguments& arguments, const std::string& help);
  /// Throws UsageError.
  Kernel parse() const;
};

/// The items of a list such as "bag,spectrum:4". A comma before a digit stays in its item, unless `of_numbers`.
std::vector<std::string> split_list(const std::string& list, bool of_numbers = false);

/// Lets --rows sentence cut plain texts.
void split_sentences_with(const ModelChoice& model, ReadOptions& options);

void print_note(const std::string& note);
void print_notes(const std::string& source, const std::vector<std::string>& notes);
/// Whether the program that embeds the verb has a corpus of this name.
bool is_in_memory(const std::string& path);
Corpus read_input(const std::string& path, const ReadOptions& options);
/// Reads a corpus and prints its notes.
Corpus read_aloud(const std::string& path, const ReadOptions& options);

/// Throws InputError unless just one document has this ID.
std::size_t find_document(const Corpus& corpus, const std::string& id);

}  // namespace wortkern
