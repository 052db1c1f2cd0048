// The readers of files that are neither corpora nor models.

#include "fuzz/samples.hpp"
#include "fuzz/targets.hpp"
#include "wortkern/annotate/senses/sense_choice.hpp"
#include "wortkern/annotate/senses/word_net.hpp"
#include "wortkern/base/binary.hpp"
#include "wortkern/chain/remote/service_list.hpp"
#include "wortkern/formats/label_store.hpp"
#include "wortkern/formats/matrix_file.hpp"
#include "wortkern/formats/matrix_reader.hpp"
#include "wortkern/ingest/key_file.hpp"
#include "wortkern/ingest/name_list.hpp"
#include "wortkern/kernels/dictionary.hpp"
#include "wortkern/kernels/layer_encoder.hpp"
#include "wortkern/memory/timbl/command.hpp"
#include "wortkern/memory/timbl/experiment.hpp"
#include "wortkern/words/word_list.hpp"

namespace wortkern::fuzz {
namespace {

using Strings = std::vector<std::string>;

Target of_file(const std::string& name, std::function<Seeds()> seeds, std::function<void(const std::string&)> reader) {
  return {name, std::move(seeds),
          [read = std::move(reader)](std::string_view input) { read(scratch_file("input", input)); }};
}

std::string matrix_as(MatrixFormat format) {
  Matrix<double> identity(2, 2);
  identity[0][0] = identity[1][1] = 1;
  MatrixWriter writer(scratch_path("written"), format, {"1", "2"}, 2);
  writer.append(identity, {0, 2});
  writer.commit();
  return bytes_in(scratch_path("written"));
}

Target matrix(const std::string& extension, MatrixFormat format, const Seeds& others = {}) {
  const auto seeds = [=] {
    Seeds all = others;
    all.push_back(matrix_as(format));
    return all;
  };
  return {"matrix-" + extension, seeds, [extension](std::string_view input) {
            Strings names;
            read_matrix(scratch_file("input." + extension, input), "", names);
          }};
}

constexpr const char* kInstances = "a,1,x,A\na,2,y,A\nb,3,x,B\nc,3,z,C\n";

void timbl(Strings words) {
  words.insert(words.end(), {"-o", scratch_path("written"), "+vdb+di"});
  const auto ignore = [](const std::string& /*text*/) {};
  run_timbl(TimblCommand::parse(words), {ignore, ignore});
}

Target timbl_data(const std::string& name, const std::vector<Strings>& choices, const Seeds& seeds) {
  return of_file(name, given(seeds), [choices](const std::string& path) {
    bool is_read = false;
    for (Strings words : choices) {
      words.insert(words.end(), {"-f", path, "-t", path});
      is_read |= refusal([&] { timbl(words); }).empty();
    }
    if (!is_read) timbl({"-f", path, "-t", path});
  });
}

std::string timbl_saves(const std::string& flag, Strings words) {
  words.insert(words.end(), {"-f", scratch_file("instances", kInstances), flag, scratch_path("saved")});
  timbl(words);
  return bytes_in(scratch_path("saved"));
}

void use_instance_base(const std::string& path) {
  const std::string test = scratch_file("instances", kInstances);
  static const std::string weights = timbl_saves("-W", {});
  scratch_file(path + ".wgt", weights);  // a pruned base needs them
  const auto run = [&](const char* option) { timbl({"-i", path, "-t", test, option, "+D"}); };
  refusal([&] { run("-a4"); });
  if (!refusal([&] { run("-a1"); }).empty()) run("-mM");
}

constexpr const char* kLmf = R"(<LexicalResource><Lexicon language="de"><LexicalEntry>
<Lemma writtenForm="Hund" partOfSpeech="n"/><Sense id="s" synset="a"><Count>2</Count></Sense><Sense synset="b"/>
</LexicalEntry><LexicalEntry><Lemma writtenForm="treu" partOfSpeech="a"/><Sense synset="c">
<SenseRelation relType="derivation" target="s"/></Sense></LexicalEntry><Synset id="a"><Definition>bellen</Definition>
<SynsetRelation relType="hypernym" target="b"/></Synset><Synset id="b" lexfile="noun.animal"/>
<Synset id="c"><SynsetRelation relType="similar" target="a"/></Synset></Lexicon></LexicalResource>)";

constexpr const char* kPrinceton =
    "@@data.noun\n1 05 n 01 hund 0 001 @ 2 n 0000 | bellen\n2 03 n 01 tier 0 000 | x\n"
    "@@data.verb\n1 32 v 01 bellen 0 000 | hund\n@@data.adj\n1 00 s 01 treu 0 002 & 1 a 0000 + 1 n 0000 | x\n"
    "@@index.noun\nhund n 2 1 @ 2 1 1 2\n@@index.verb\nbellen v 1 0 1 0 1\n@@index.adj\ntreu a 1 0 1 0 1\n"
    "@@cntlist.rev\nhund%1:05:00:: 1 4\n";

void use_word_net(const WordNet& net) {
  Corpus corpus = sample_treebank();
  add_senses(net, corpus.annotation);
  for (std::uint32_t synset = 0; synset < net.synsets.size(); ++synset) net.ancestry(synset);
}

void use_princeton(std::string_view input) {
  Files files = split_files(input);
  for (const auto& [name, seed] : split_files(kPrinceton)) scratch_file("wordnet/" + name, files[name]);
  use_word_net(WordNet::read(scratch_path("wordnet"), "de"));
}

Seeds stored_word_net() {
  BinaryWriter writer;
  WordNet::read(scratch_file("input", kLmf), "de").save(writer);
  return {writer.bytes()};
}

void use_stored_word_net(std::string_view input) {
  BinaryReader reader(input, "input");
  use_word_net(WordNet::load(reader));
}

Seeds label_stores() {
  const std::filesystem::path path = scratch_path("written.sqlite");
  std::filesystem::remove(path);
  LabelStore store(path, sample_treebank());
  store.set_classes({"x", "y"});
  store.set_label(0, "ada", "x");
  store.set_label(0, "ben", "y");
  store.set_label(0, "ben", "");
  return {bytes_in(path)};
}

void use_label_store(std::string_view input) {
  std::filesystem::remove(scratch_path("input.sqlite-journal"));
  Corpus corpus = sample_treebank();
  LabelStore store(scratch_file("input.sqlite", input), corpus);
  apply_labels(store, "", corpus);
  store.set_label(1, "ada", "y");
}

constexpr const char* kServices =
    R"(<services availableLanguages="de,en"><tool_group category="pos-tagger"><tool id="1">
<input_features lang="de,en" mime_type="text/tcf+xml" type_description="sentences,tokens" version="0.4"/>
<output_features type_description="POStags,lemmas"/><url>https://tagger.invalid/</url><url_params>a=1&amp;b=2</url_params>
</tool></tool_group></services>)";

}  // namespace

std::vector<Target> list_targets() {
  return {
      matrix("npy", MatrixFormat::kNpy),
      matrix("tsv", MatrixFormat::kTsv, {"\ta\tb\na\t1\t0.5\nb\t0.5\t1\n"}),
      matrix("json", MatrixFormat::kJson),
      matrix("libsvm", MatrixFormat::kLibsvm),
      of_file("word-list", given({"word,class,pos\nHaus,das,NN\n", "Haus das\nBaum der\n", "a;b\nc;d\n"}),
              [](const std::string& path) { read_word_list(path, {}); }),
      of_file("word-list-jsonl", given({R"({"word":"Haus","class":"das"})"}),
              [](const std::string& path) { read_word_list(path, {.format = "jsonl"}); }),
      of_file("dictionary", given({"der Hund\t2.5\nbellt\n"}),
              [](const std::string& path) {
                for (const Layer layer : {Layer::kChars, Layer::kTokens}) {
                  LayerEncoder encoder(layer, {.fold_case = true});
                  read_dictionary(path, "", encoder);
                }
              }),
      of_file("names", given({"first name,surname,code,aliases\nAnna,Berg,P1,Anni; A.\n", "Anna Berg\nJo\n"}),
              [](const std::string& path) {
                Strings notes;
                read_name_list(path, "", "", notes);
              }),
      of_file("key-file", given({"kind\toriginal\tcode\ttext\tcontext\tremark\nperson\tAnna\tP001\t\t\t\n"}),
              [](const std::string& path) {
                std::vector<Person> people{{"Anna"}, {"Jo"}};
                KeyFile(path).give_codes(people);
              }),
      of_file("services", given({kServices}), [](const std::string& path) { read_service_list(path); }),
      of_file("wordnet-lmf", given({kLmf}), [](const std::string& path) { use_word_net(WordNet::read(path, "de")); }),
      {"label-store", label_stores, use_label_store, true},
      {"wordnet-princeton", given({kPrinceton}), use_princeton},
      {"wordnet-stored", stored_word_net, use_stored_word_net, true},
      timbl_data("timbl-data", {{"-mM:N2", "-k2"}, {"-a1"}, {"-mL", "-s", "-dIL"}, {"--occurrences=both"}},
                 {kInstances, "a 1 A 2\nb 2.5 B 1\n"}),
      timbl_data("timbl-formats",
                 {{"-FARFF"}, {"-FTabbed"}, {"-FCompact", "-l2"}, {"-FSparse", "-N3", "-mC"}, {"-FBinary", "-N3"}},
                 {"% c\n@relation r\n@data\na,b,A\nc,d,B\n", "(1,2)(3,0.5)A\n(2,1)B\n", "1,3,A\n2,B\n", "a\tb c\tA\n"}),
      of_file(
          "timbl-base",
          [] {
            return Seeds{timbl_saves("-I", {"-mO:N2"}), timbl_saves("-I", {"-H"}), timbl_saves("-I", {"-a1", "+D"})};
          },
          use_instance_base),
      of_file(
          "timbl-weights", [] { return Seeds{timbl_saves("-W", {})}; },
          [](const std::string& path) {
            const std::string data = scratch_file("instances", kInstances);
            timbl({"-f", data, "-t", data, "-w", path});
          }),
  };
}

}  // namespace wortkern::fuzz
