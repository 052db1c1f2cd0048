#include "fuzz/samples.hpp"

#include "support/scratch_folder.hpp"
#include "wortkern/formats/read_corpus.hpp"

namespace wortkern::fuzz {
namespace {

const ScratchFolder& scratch() {
  static const ScratchFolder folder;
  return folder;
}

}  // namespace

std::filesystem::path scratch_path(const std::string& name) { return scratch().path() / name; }

std::filesystem::path scratch_file(const std::string& name, std::string_view bytes) {
  return scratch().write(name, bytes);
}

std::string bytes_in(const std::filesystem::path& path) { return scratch().read(path); }

Files split_files(std::string_view input) {
  Files files;
  std::string name;
  std::istringstream lines{std::string(input)};
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("@@")) {
      name = line.substr(2);
      std::erase_if(name, [](char c) { return c < ' ' || c > '~'; });  // libarchive's writer leaks on a bad name
    } else if (!name.empty()) {
      files[name] += line + '\n';
    }
  }
  return files;
}

std::string nested(std::string_view open, std::string_view core, std::string_view close, std::size_t depth) {
  std::string text;
  for (std::size_t i = 0; i < depth; ++i) text += open;
  text += core;
  for (std::size_t i = 0; i < depth; ++i) text += close;
  return text;
}

std::string sample_conllu() {
  return "# newdoc id = a\n# label = x\n# sent_id = 1\n# text = Der Hund bellt.\n"
         "# constituency = (S (NP (ART Der) (NN Hund)) (VVFIN bellt) ($. .))\n"
         "1\tDer\tder\tDET\tART\tCase=Nom\t2\tdet\t_\t_\n"
         "2\tHund\tHund\tNOUN\tNN\tCase=Nom|Number=Sing\t3\tnsubj\t_\t_\n"
         "3\tbellt\tbellen\tVERB\tVVFIN\t_\t0\troot\t_\tSpaceAfter=No\n"
         "4\t.\t.\tPUNCT\t$.\t_\t3\tpunct\t_\t_\n\n"
         "# newdoc id = b\n# label = y\n# sent_id = 2\n# text = Anna geht zum Hund\n"
         "# constituency = (S (NE Anna) (VVFIN geht) (PP (APPR zu) (ART dem) (NN Hund)))\n"
         "1\tAnna\tAnna\tPROPN\tNE\t_\t2\tnsubj\t2:nsubj\tNE=B-PER\n"
         "2\tgeht\tgehen\tVERB\tVVFIN\t_\t0\troot\t_\t_\n"
         "3-4\tzum\t_\t_\t_\t_\t_\t_\t_\t_\n"
         "3\tzu\tzu\tADP\tAPPR\t_\t5\tcase\t_\t_\n"
         "4\tdem\tder\tDET\tART\tCase=Dat\t5\tdet\t_\t_\n"
         "4.1\tist\t_\t_\t_\t_\t_\t_\t2:conj\t_\n"
         "5\tHund\tHund\tNOUN\tNN\tCase=Dat\t2\tobl\t_\t_\n\n";
}

const Corpus& sample_treebank() {
  static const Corpus corpus = read_corpus(scratch_file("sample.conllu", sample_conllu()));
  return corpus;
}

std::string sample_table() {
  return "text,label,x,y\naa b,1,0,1\nab a,1,1,1\na ab,1,0,2\nb aa,1,1,3\ncc b,2,5,0\ncb c,2,6,1\nc cb,2,7,0\nb "
         "cc,2,5,2\n";
}

}  // namespace wortkern::fuzz
