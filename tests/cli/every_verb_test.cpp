#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <filesystem>
#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <thread>
#include <vector>

#include "cli/program.hpp"
#include "wortkern/base/numbers.hpp"

namespace wortkern {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

struct Writer {
  std::string command;  ///< up to the output's name
  std::string output;
  std::vector<std::string> inputs;
};

const std::vector<Writer> kWriters{
    {"train texts.csv --layer chars --labels labels-1.sqlite -o", "new.model", {"texts.csv", "labels-1.sqlite"}},
    {"predict classifier-1.model texts.csv --labels labels-1.sqlite -o",
     "new.tsv",
     {"classifier-1.model", "texts.csv", "labels-1.sqlite"}},
    {"cluster texts.csv -k 2 --model annotation-model-1.model -o",
     "new.tsv",
     {"texts.csv", "annotation-model-1.model"}},
    {"project --gram gram.tsv -o", "new.svg", {"gram.tsv"}},
    {"compare texts.csv --kernel dictionary:list.txt -o", "new.txt", {"texts.csv", "list.txt"}},
    {"rank texts.csv list.txt -o", "new.csv", {"texts.csv", "list.txt"}},
    {"search texts.csv cat --wordnet list.txt -o", "new.json", {"texts.csv", "list.txt"}},
    {"kernel texts.csv --model annotation-model-1.model --labels labels-1.sqlite -o",
     "new.npy",
     {"texts.csv", "annotation-model-1.model", "labels-1.sqlite"}},
    {"convert texts.csv -o", "new.xlsx", {"texts.csv"}},
    {"convert classes -o", "new.jsonl", {"classes/a/1.txt", "outside.txt"}},
    {"corpus build classes --to xml -o", "new.xml", {}},
    {"draw trees.conllu --to svg -o", "new.svg", {"trees.conllu"}},
    {"annotate list.txt --model annotation-model-1.model --chain tokenize,tagger-1.model -o",
     "new.conllu",
     {"list.txt", "annotation-model-1.model", "tagger-1.model"}},
    {"tagger train trees.conllu --method hmm -o", "new.model", {"trees.conllu"}},
    {"tagger tag tagger-1.model trees.conllu --model annotation-model-1.model -o",
     "new.conllu",
     {"tagger-1.model", "trees.conllu", "annotation-model-1.model"}},
    {"tagger agree trees.conllu trees.conllu --pairs", "new.tsv", {"trees.conllu"}},
    {"words words.tsv list.txt -o", "new.tsv", {"words.tsv", "list.txt"}},
    {"words words.tsv --save", "new.model", {"words.tsv"}},
    {"model train trees.conllu --lang en --network-from annotation-model-1.model -o",
     "new.model",
     {"trees.conllu", "annotation-model-1.model"}},
    {"timbl -f data.train -t data.test -o", "new.out", {"data.train", "data.test"}},
};

class EveryVerb : public Program {
 protected:
  EveryVerb() {
    fs::copy(fs::path(WORTKERN_EXAMPLES).parent_path() / "tests/fixtures", folder.path());
    folder.write("list.txt", "cat\ndog\n");
    folder.write("gram.tsv", "1\t0.5\t0.1\n0.5\t1\t0.2\n0.1\t0.2\t1\n");
    folder.write("data.train", "a,b,x\na,c,y\n");
    folder.write("data.test", "a,b,x\n");
    folder.write("classes/a/1.txt", "One text.\n");
    fs::create_directories(folder.path() / "classes/b");
    fs::create_symlink(folder.write("outside.txt", "Another text.\n"), folder.path() / "classes/b/2.txt");
  }

  /// All but what `run` prints into.
  std::map<std::string, std::size_t> hashes() const {
    std::map<std::string, std::size_t> found;
    for (const fs::path& file : fs::recursive_directory_iterator(folder.path())) {
      if (fs::is_regular_file(file) && file.filename() != ".out" && file.filename() != ".err")
        found[file.lexically_relative(folder.path())] = std::hash<std::string>()(folder.read(file));
    }
    return found;
  }

  /// Reads the messages through a pipe, which no limit on files stops.
  int run_after(const std::string& setup, const std::string& arguments) {
    const std::string command = fmt::format("cd '{}' && export TMPDIR=. && exec 2>&1 && {} && '{}' {}",
                                            folder.path().string(), setup, WORTKERN_PROGRAM, arguments);
    std::FILE* pipe = popen(command.c_str(), "r");
    err.clear();
    for (int byte = 0; (byte = std::fgetc(pipe)) != EOF;) err += static_cast<char>(byte);
    const int status = pclose(pipe);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }

  /// The program gets the default action for `signal`.
  pid_t start(const std::string& arguments, int signal = SIGINT) const {
    const std::string command =
        fmt::format("cd '{}' && exec '{}' {} 2>.err", folder.path().string(), WORTKERN_PROGRAM, arguments);
    const pid_t child = fork();
    if (child == 0) {
      std::signal(signal, SIG_DFL);
      execl("/bin/sh", "sh", "-c", command.c_str(), nullptr);
      _exit(127);
    }
    return child;
  }

  /// The most that a run which succeeds holds in memory.
  std::size_t peak_bytes(const std::string& arguments) const {
    int status = 0;
    rusage usage{};
    wait4(start(arguments + " >.out"), &status, 0, &usage);
    EXPECT_EQ(status, 0) << arguments;
    return static_cast<std::size_t>(usage.ru_maxrss) * 1024;
  }

  bool is_writing() const {
    for (const fs::path& file : fs::directory_iterator(folder.path())) {
      std::error_code error;
      if (file.extension() == ".part" && fs::file_size(file, error) > 0 && !error) return true;
    }
    return false;
  }

  /// Returns the signal that ended the program.
  int stop_while_writing(const std::string& arguments, int signal) const {
    const pid_t child = start(arguments, signal);
    int status = 0;
    while (!is_writing()) {
      if (waitpid(child, &status, WNOHANG) == child) return 0;
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
    kill(child, signal);
    waitpid(child, &status, 0);
    return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  }
};

TEST_F(EveryVerb, KeepsItsInputs) {
  const auto before = hashes();
  for (const Writer& writer : kWriters) {
    for (const std::string& input : writer.inputs) {
      // The link has an extension that the verb writes.
      fs::create_symlink(input, folder.path() / writer.output);
      EXPECT_EQ(run(writer.command + ' ' + writer.output), 2) << writer.command << " over " << input;
      EXPECT_THAT(err, HasSubstr(" input")) << writer.command;
      fs::remove(folder.path() / writer.output);
    }
  }
  for (const char* command : {"convert classes -o classes/all.csv", "study classes -o classes/report",
                              "convert - --from csv -o texts.csv < texts.csv",
                              "corpus build classes --to xml --xslt list.txt -o outside.txt"})
    EXPECT_EQ(run(command), 2) << command;
  EXPECT_EQ(hashes(), before);
}

TEST_F(EveryVerb, KeepsTheOlderFileOnAFullDisk) {
  for (const Writer& writer : kWriters) {
    const std::string command = writer.command + ' ' + writer.output;
    folder.write(writer.output, "older");
    const auto before = hashes();
    EXPECT_EQ(run_after("ulimit -f 0", command), 1) << command;
    EXPECT_THAT(err, HasSubstr("cannot write")) << command;
    EXPECT_EQ(hashes(), before) << command;
    EXPECT_EQ(run(command), 0) << command << ": " << err;
    EXPECT_NE(folder.read(writer.output), "older") << command;
  }
}

TEST_F(EveryVerb, KeepsAnOlderStudyWholeOnAFullDisk) {
  ASSERT_EQ(run("study texts.csv --layer chars --kernel bag -o report"), 0) << err;
  const auto before = hashes();
  EXPECT_EQ(run_after("ulimit -f 16", "study texts.csv --layers chars --kernels spectrum:2 -o report"), 1) << err;
  EXPECT_EQ(hashes(), before);
}

TEST_F(EveryVerb, TellsOfAFullStandardOutput) {
  for (const char* command : {"--help", "manual", "kernel texts.csv", "convert texts.csv --to csv",
                              "cluster texts.csv -k 2 -o new.tsv", "timbl -f data.train -t data.test"}) {
    EXPECT_EQ(run_after("exec >/dev/full", command), 1) << command;
    EXPECT_THAT(err, HasSubstr("cannot write")) << command;
  }
}

TEST_F(EveryVerb, LeavesNoHalfWrittenFileAfterASignal) {
  std::string texts;
  for (int i = 0; i < 8000; ++i) texts += fmt::format("text {}\n", i);
  folder.write("many.txt", texts);
  folder.write("K.tsv", "older");
  const auto before = hashes();
  const std::string command = "kernel many.txt --memory 40M -o K.tsv";
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    EXPECT_EQ(stop_while_writing(command, signal), signal);
    EXPECT_EQ(hashes(), before) << "signal " << signal;
  }
  EXPECT_EQ(stop_while_writing(command, SIGKILL), SIGKILL);
  EXPECT_EQ(folder.read("K.tsv"), "older");
}

TEST_F(EveryVerb, NamesTheOptionThatMakesAJobFit) {
  for (const std::string command :
       {"study texts.csv --layers chars -o report", "train texts.csv --layer chars -o m",
        "train texts.csv --task novelty -o m", "train texts.csv --task regression --label x -o m", "cluster texts.csv",
        "project texts.csv --columns x,y", "compare texts.csv", "rank texts.csv list.txt", "words words.tsv"}) {
    EXPECT_EQ(run(command + " --memory 1K"), 1) << command;
    EXPECT_THAT(err, AllOf(HasSubstr("--sample N"), HasSubstr("--memory"))) << command;
    EXPECT_EQ(run(command + " --sample 12"), 0) << command << ": " << err;
    EXPECT_THAT(err, HasSubstr("sample of 12 of the")) << command;
  }
  for (const std::string verb : {"study", "train"}) {
    EXPECT_EQ(run(verb + " texts.csv -o early --memory 1K --model missing.model"), 1);
    EXPECT_THAT(err, HasSubstr("--sample N")) << verb << " must refuse before it annotates";
    EXPECT_EQ(run(verb + " texts.csv -o early --layer pos --kernel bounded:8 --memory 1K --model missing.model"), 1);
    EXPECT_THAT(err, HasSubstr("--sample N")) << verb;
  }
  ASSERT_EQ(run("cluster texts.csv -k 2 --sample 6"), 0) << err;
  EXPECT_EQ(std::ranges::count(out, '\n'), 7);
}

TEST_F(EveryVerb, CountsRepeatedTextsOnceInEstimates) {
  std::string rows = "text,label\n";
  for (int i = 0; i < 6000; ++i)
    rows += fmt::format("Dieser Satz steht hier immer wieder als Nummer {},{}\n", i % 20, i % 2);
  folder.write("repeated.csv", rows);
  EXPECT_EQ(run("project repeated.csv --layer chars --kernel constant --memory 30M -o p.tsv"), 0) << err;
}

TEST_F(EveryVerb, NamesItsFileInJsonIfItHasNoOtherSummary) {
  for (const std::string command : {"search texts.csv e", "rank texts.csv --ids c0", "kernel texts.csv"}) {
    ASSERT_EQ(run(command + " -o result.csv --json"), 0) << err;
    EXPECT_THAT(out, AllOf(HasSubstr("result.csv"), HasSubstr("\"format\""))) << command;
  }
}

TEST_F(EveryVerb, RefusesOnlyWhatCannotFit) {
  std::string treebank;
  std::string text;
  std::string instances;
  for (int i = 0; i < 20'000; ++i) {
    for (int word = 1; word <= 5; ++word) {
      treebank += fmt::format("{}\ta\ta\tX\t{}\t_\t{}\tdep\t_\t_\n", word, word % 2, word - 1);
      for (const char* line : {"a,b,c,d,e,f,g,h,x\n", "a,b,c,d,e,f,g,i,y\n"}) instances += line;
    }
    treebank += '\n';
    text += "So ist es und so war es.\n\n";
  }
  folder.write("same.conllu", treebank);
  folder.write("same.txt", text);
  folder.write("same.train", instances);
  const std::string network = " --lang en --epochs 1 --depth 1 -o m --cells ";
  const std::map<std::string, std::string> remedies{
      {"tagger train same.conllu --test trees.conllu -o t --method maxent", "--words N"},
      {"tagger train same.conllu --test trees.conllu -o t --method brill", "--words N"},
      {"tagger train same.conllu --test trees.conllu -o t --method memory", "--method hmm"},
      {"model train same.conllu" + network + "16", "smaller treebanks"},
      {"model train trees.conllu" + network + "512", "--cells"},
      {"annotate same.txt --lang fr -o a.tcf", "CoNLL-U"},
      {"annotate same.txt --lang de -o a.tcf", "CoNLL-U"},
      {"annotate same.txt --lang fr -o a.vrt", "CoNLL-U"},
      {"timbl -f same.train", "fewer lines"}};
  for (const auto& [command, remedy] : remedies) {
    ASSERT_EQ(run(command + " --memory 1M"), 1) << command << ": " << err;
    EXPECT_THAT(err, AllOf(HasSubstr(remedy), HasSubstr("--memory"))) << command;
    const std::size_t start = err.find(" takes ") + 7;
    const auto estimate = parse_bytes(err.substr(start, err.find(" of memory") - start));
    ASSERT_TRUE(estimate) << err;
    EXPECT_LT(*estimate, peak_bytes(command)) << command;
  }
  EXPECT_EQ(run("annotate same.txt --lang fr --memory 1M -o a.conllu"), 0) << err;
}

TEST_F(EveryVerb, LeavesNoFolderOfARefusedStudy) {
  fs::create_directory(folder.path() / "mine");
  EXPECT_EQ(run("study texts.csv --memory 1K -o mine/new/report"), 1);
  EXPECT_TRUE(fs::is_empty(folder.path() / "mine"));
}

TEST_F(EveryVerb, TakesTheSameOptionsForItsInput) {
  for (const std::string command : {"cluster texts.csv -k 2", "kernel texts.csv", "search texts.csv cat"}) {
    ASSERT_EQ(run(command + " --layer tokens"), 0) << command << ": " << err;
    const std::string printed = out;
    EXPECT_EQ(run(command + " --layers tokens"), 0) << command;
    EXPECT_EQ(out, printed) << command;
    for (const char* several : {" --layers chars,tokens", " --layer chars --layer tokens"}) {
      EXPECT_EQ(run(command + several), 2) << command;
      EXPECT_THAT(err, HasSubstr("one layer at a time")) << command;
    }
  }
  ASSERT_EQ(run("words words.tsv -o list.xlsx"), 0) << err;
  ASSERT_EQ(run("words words.tsv -o list.jsonl"), 0) << err;
  fs::copy(folder.path() / "list.xlsx", folder.path() / "list.bin");
  ASSERT_EQ(run("words words.tsv list.txt"), 0) << err;
  const std::string answers = out;
  for (const std::string list : {"list.xlsx --sheet corpus", "list.jsonl"}) {
    EXPECT_EQ(run("words " + list + " --test list.txt"), 0) << err;
    EXPECT_EQ(out, answers) << list;
  }
  for (const char* command :
       {"words list.bin --from xlsx --sheet other", "words words.tsv list.xlsx --test-sheet other",
        "corpus build classes --metadata list.xlsx --sheet other",
        "corpus build classes --anonymize list.xlsx --names-sheet other -o c.xml",
        "tagger train list.xlsx --sheet other -o t", "tagger agree list.xlsx --sheet other"}) {
    EXPECT_EQ(run(command), 1) << command;
    EXPECT_THAT(err, HasSubstr("no sheet is called \"other\"")) << command;
  }
}

TEST_F(EveryVerb, PrintsOneJsonValue) {
  for (const char* command : {"predict classifier-1.model texts.csv --explain", "draw trees.conllu -o new.svg",
                              "convert trees.conllu -o new.tcf", "annotate list.txt --lang en -o new.conllu",
                              "model score trees.conllu trees.conllu", "tagger rules tagger-1.model"}) {
    EXPECT_EQ(run(std::string(command) + " --json"), 0) << command << ": " << err;
    EXPECT_TRUE(nlohmann::json::accept(out)) << command;
  }
}

TEST_F(EveryVerb, TakesTheSameOptionsForItsOutput) {
  for (const std::string command : {"predict classifier-1.model texts.csv", "cluster texts.csv -k 2",
                                    "project texts.csv", "rank texts.csv list.txt", "search texts.csv cat",
                                    "words words.tsv list.txt", "kernel texts.csv --pair c0 c1"}) {
    ASSERT_EQ(run(command + " --to csv"), 0) << command << ": " << err;
    const std::string printed = out;
    EXPECT_THAT(printed, AllOf(HasSubstr(","), Not(HasSubstr("\t")))) << command;
    ASSERT_EQ(run(command + " -o new.CSV"), 0) << command << ": " << err;
    EXPECT_EQ(folder.read("new.CSV"), printed) << command;
    ASSERT_EQ(run(command + " -o new.json"), 0) << command << ": " << err;
    EXPECT_TRUE(nlohmann::json::accept(folder.read("new.json"))) << command;
    ASSERT_EQ(run(command + " --to jsonl"), 0) << command << ": " << err;
    EXPECT_EQ(std::ranges::count(out, '\n') + 1, std::ranges::count(printed, '\n')) << command;
    EXPECT_TRUE(nlohmann::json::parse(out.substr(0, out.find('\n'))).is_object()) << command;
    ASSERT_EQ(run(command + " -o new.xlsx"), 0) << command << ": " << err;
    ASSERT_EQ(run("convert new.xlsx --to tsv --text " + printed.substr(0, printed.find(','))), 0)
        << command << ": " << err;
    EXPECT_EQ(std::ranges::count(out, '\n'), std::ranges::count(printed, '\n')) << command;
    EXPECT_EQ(run(command + " -o new.docx"), 2) << command;
    EXPECT_EQ(run(command + " --json"), 0) << command;
    EXPECT_EQ(out.find_first_of("[{"), 0) << command;
  }
  for (const std::string command : {"rank texts.csv list.txt", "search texts.csv a", "kernel texts.csv --pair c0 c1"}) {
    for (const char* option : {" --top 2", " --limit 2"}) {
      EXPECT_EQ(run(command + option), 0) << command << ": " << err;
      EXPECT_EQ(std::ranges::count(out, '\n'), 3) << command << option;
    }
  }
}

TEST_F(EveryVerb, NamesTheCause) {
  folder.write("classes/a/broken.docx", "no archive");
  folder.write("total.csv", "id,x\na,1\nb,2.5\nc,4\nTotal,7.5\n");
  folder.write("titled.csv", "Similarities\nid,a,b\na,1,0.5\nb,0.5,1\n");
  const std::map<std::string, std::string> causes{
      {"cluster texts.csv --kernel gausian", "did you mean 'gaussian'"},
      {"train texts.csv --columns x --kernel lineer -o m", "did you mean 'linear'"},
      {"timbl --bogus=1", "'--bogus=1'"},
      {"convert classes --to csv", "broken.docx"},
      {"project total.csv --columns x", "total.csv:5: \"7.5\" in the column \"x\" is the total"},
      {"project --gram titled.csv", "no title"},
      {"tagger train trees.conllu -o -", "a model cannot be printed"}};
  for (const auto& [command, cause] : causes) {
    EXPECT_NE(run(command), 0) << command;
    EXPECT_THAT(err, HasSubstr(cause)) << command;
  }
}

TEST_F(EveryVerb, ReadsWhatAnotherWrote) {
  folder.write("control.txt", "Der Hund\x01 bellt \x01 laut.\n");
  ASSERT_EQ(run("annotate control.txt --lang de -o control.conllu"), 0) << err;
  ASSERT_EQ(run("convert control.conllu --to brackets"), 0) << err;
  EXPECT_THAT(out, HasSubstr("(NN Hund)"));

  ASSERT_EQ(run("tagger agree trees.conllu trees.conllu -o sheet.tsv"), 0) << err;
  folder.write("titled.tsv", "Filled in May\n\n" + folder.read("sheet.tsv"));
  ASSERT_EQ(run("tagger agree titled.tsv"), 0) << err;
  EXPECT_EQ(out, "Read 48 tagged tokens.\n");
}

TEST_F(EveryVerb, OpensTheFilesOfEachFormatVersion) {
  folder.write("new.csv", "text,x\nThe wolf sleeps softly.,1.2\nA wolf roars wildly!,5.5\n");
  folder.write("new.txt", "The fox roars.\n");
  folder.write("nouns.txt", "Rechnung\nPferdchen\n");
  const std::map<std::string, std::string> answers{
      {"predict classifier-1.model new.csv", "1\tcalm\t0.902[0-9]\n2\tloud\t1.050"},
      {"predict kernel-model-1.model new.csv", "1\t2.08[0-9]+\t-1.00[0-9]+\t0.120[0-9]\n2\t7.15"},
      {"tagger tag tagger-1.model new.txt --lang en --to mbt", "The/DT fox/NN roars/VBZ"},
      {"words word-model-1.model nouns.txt", "Rechnung\tf\t\tno\nPferdchen\tn"},
      {"annotate new.txt --model annotation-model-1.model",
       "fox\tNOUN\tNN\t_\t3\tnsubj\t_\t_\n3\troars\troar\tVERB\tVBZ\t_\t0"},
      {"convert texts.csv --labels labels-1.sqlite --annotator ada --to csv",
       "softly.,odd,1,2\r?\nl0,A cat roars wildly!,plain,"}};
  for (const auto& [command, answer] : answers) {
    EXPECT_EQ(run(command), 0) << command << ": " << err;
    EXPECT_THAT(out, testing::ContainsRegex(answer)) << command;
  }
}

}  // namespace
}  // namespace wortkern
