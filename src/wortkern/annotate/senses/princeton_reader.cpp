// The database files of Princeton WordNet, as wndb(5), lexnames(5) and cntlist(5) describe them.
#include <algorithm>
#include <array>
#include <charconv>
#include <unordered_map>

#include "wortkern/annotate/senses/word_net.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/base/threads.hpp"
#include "wortkern/formats/text_file.hpp"

namespace wortkern {
namespace {

constexpr std::string_view kFieldNames =
    "adj.all adj.pert adv.all noun.Tops noun.act noun.animal noun.artifact noun.attribute noun.body noun.cognition "
    "noun.communication noun.event noun.feeling noun.food noun.group noun.location noun.motive noun.object noun.person "
    "noun.phenomenon noun.plant noun.possession noun.process noun.quantity noun.relation noun.shape noun.state "
    "noun.substance noun.time verb.body verb.change verb.cognition verb.communication verb.competition "
    "verb.consumption "
    "verb.contact verb.creation verb.emotion verb.motion verb.perception verb.possession verb.social verb.stative "
    "verb.weather adj.ppl";

/// Takes a line apart at its spaces.
struct Line {
  std::string_view word() {
    if (rest.empty()) throw InputError(file, number, "this line is cut short; install WordNet again");
    return take_until(rest, ' ');
  }
  std::uint32_t count(int base = 10) {
    const std::string_view digits = word();
    std::uint32_t value = 0;
    if (std::from_chars(digits.begin(), digits.end(), value, base).ec != std::errc())
      throw InputError(file, number, "this is no line of WordNet's database; install WordNet again");
    return value;
  }

  std::string_view file;
  std::size_t number;
  std::string_view rest;
};

struct File {
  template <class Use>
  void for_each_line(const Use& use) const {
    std::string_view rest = text;
    for (std::size_t number = 1; !rest.empty(); ++number) {
      Line line{name, number, take_until(rest, '\n')};
      if (!line.rest.empty() && !line.rest.starts_with(' ')) use(line);  // the licence is indented
    }
  }

  std::string name;
  std::string text;
};

class Reader {
 public:
  explicit Reader(WordNetBuilder& builder) : builder_(builder) {
    for (std::string_view rest = kFieldNames; !rest.empty();) fields_.push_back(builder.intern(take_until(rest, ' ')));
  }

  void read_uses(Line& line) {
    std::string_view key = line.word();
    const std::string_view lemma = take_until(key, '%');
    const char letter = key.starts_with('1') ? 'n' : (key.starts_with('2') ? 'v' : (key.starts_with('4') ? 'r' : 'a'));
    const std::string rank(line.word());
    uses_[std::string(lemma) + ' ' + letter + rank] = line.count();
  }

  void read_synset(Line& line) {
    const std::string_view offset = line.word();
    const std::uint32_t field = line.count();
    const std::string_view kind = line.word();
    const std::uint32_t synset = number(offset, kind);
    builder_[synset].field = field < fields_.size() ? fields_[field] : 0;
    for (std::uint32_t names = line.count(16); names > 0; --names, line.word()) {
      const std::string_view name = line.word();
      if (builder_[synset].name == 0) builder_[synset].name = builder_.intern(name);
      builder_.add_clues(synset, name);
    }
    for (std::uint32_t pointers = line.count(); pointers > 0; --pointers, line.word()) {
      const std::string_view symbol = line.word();
      const std::string_view target = line.word();
      const std::string_view target_kind = line.word();
      const auto link = [&](std::uint32_t WordNetBuilder::Draft::*part, bool replaces) {
        const std::uint32_t other = number(target, target_kind);
        if (replaces || builder_[synset].*part == WordNet::kNone) builder_[synset].*part = other;
      };
      if (symbol.starts_with('@')) link(&WordNetBuilder::Draft::hypernym, false);
      if (symbol == "&" && kind == "s") link(&WordNetBuilder::Draft::like, false);
      if ((kind == "a" || kind == "s") && target_kind == "n" && (symbol == "=" || symbol == "+" || symbol == "\\"))
        link(&WordNetBuilder::Draft::noun, symbol == "=");
    }
    take_until(line.rest, '|');
    builder_.add_clues(synset, line.rest);
  }

  void read_entry(Line& line, SenseClass word_class) {
    const std::string_view lemma = line.word();
    const std::string_view kind = line.word();
    const std::uint32_t senses = line.count();
    for (std::uint32_t skipped = line.count() + 1; skipped > 0; --skipped) line.word();
    const std::uint32_t tagged = line.count();
    for (std::uint32_t rank = 1; rank <= senses; ++rank) {
      const std::uint32_t uses =
          rank > tagged ? 0 : uses_[std::string(lemma) + ' ' + std::string(kind) + std::to_string(rank)];
      builder_.add_sense(lemma, word_class, number(line.word(), kind), uses);
    }
  }

 private:
  std::uint32_t number(std::string_view offset, std::string_view kind) {
    return builder_.number(std::string(kind == "s" ? "a" : kind).append(offset));
  }

  WordNetBuilder& builder_;
  std::vector<Symbol> fields_;
  std::unordered_map<std::string, std::uint32_t> uses_;
};

}  // namespace

void read_princeton_folder(const std::filesystem::path& folder, WordNetBuilder& builder) {
  std::array<File, 7> files{
      {{"data.noun"}, {"data.verb"}, {"data.adj"}, {"index.noun"}, {"index.verb"}, {"index.adj"}, {"cntlist.rev"}}};
  for (File& file : files) file.name = folder / file.name;
  const bool has_uses = std::filesystem::exists(files.back().name);
  parallel_for(files.size() - (has_uses ? 0 : 1),
               [&](std::size_t i) { files.at(i).text = read_text(files.at(i).name); });
  Reader reader(builder);
  files.back().for_each_line([&](Line& line) { reader.read_uses(line); });
  for (std::size_t i = 0; i < 3; ++i) {
    files.at(i).for_each_line([&](Line& line) { reader.read_synset(line); });
    files.at(i + 3).for_each_line([&](Line& line) { reader.read_entry(line, static_cast<SenseClass>(i)); });
  }
}

}  // namespace wortkern
