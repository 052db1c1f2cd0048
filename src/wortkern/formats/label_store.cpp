#include "wortkern/formats/label_store.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <set>
#include <unordered_map>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/numbers.hpp"
#include "wortkern/base/threads.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/corpus/excerpt.hpp"
#include "wortkern/formats/database.hpp"
#include "wortkern/formats/text_file.hpp"

namespace wortkern {
namespace {

/// "wort" in ASCII.
constexpr std::string_view kApplication = "2003792500";
constexpr std::string_view kVersion = "1";

/// Saving a table again may change spacing and normal form.
std::string wording_of(std::string_view text) {
  std::string wording = on_one_line(to_nfc(trim(text)));
  wording.erase(std::unique(wording.begin(), wording.end(), [](char a, char b) { return a == ' ' && b == ' '; }),
                wording.end());
  return wording;
}

/// A line for each column that has a value, with a tab after its name.
std::string context_of(const Corpus& corpus, const Document& document) {
  std::string context = document.group.empty() ? "" : fmt::format("group\t{}\n", on_one_line(document.group));
  for (std::size_t i = 0; i < document.metadata.size(); ++i) {
    if (!document.metadata[i].empty())
      context += fmt::format("{}\t{}\n", loose_key(corpus.metadata_names[i]), on_one_line(document.metadata[i]));
  }
  return context;
}

bool contradict(std::string_view first, std::string_view second) {
  while (!first.empty()) {
    std::string_view value = take_until(first, '\n');
    const std::string_view name = take_until(value, '\t');
    for (std::string_view rest = second; !rest.empty();) {
      if (std::string_view other = take_until(rest, '\n'); take_until(other, '\t') == name && other != value)
        return true;
    }
  }
  return false;
}

struct Stored {
  std::string number;
  std::string id;
  std::string context;
  std::size_t ordinal;  ///< among the texts of its wording and context
};

/// Pairs stored texts with documents of the same wording, in rounds from the surest evidence to the weakest.
void pair_up(std::vector<Stored> stored, const std::vector<std::size_t>& candidates, const Corpus& corpus,
             bool has_own_ids, std::unordered_map<std::string, std::size_t>& document_of) {
  constexpr std::size_t kTooLongToRecur = 40;
  const bool is_unique = stored.size() == 1 && candidates.size() == 1;
  std::vector<std::string> contexts(candidates.size());
  std::ranges::transform(candidates, contexts.begin(),
                         [&](std::size_t i) { return context_of(corpus, corpus.documents[i]); });
  std::vector<bool> is_taken(candidates.size());
  enum Round : std::uint8_t { kById, kByOrder, kByContext, kByWording };
  for (const Round round : {kById, kByOrder, kByContext, kByWording}) {
    std::erase_if(stored, [&](const Stored& text) {
      for (std::size_t k = 0, ordinal = 0; k < candidates.size(); ++k) {
        const Document& document = corpus.documents[candidates[k]];
        const bool fits =
            round == kByWording
                ? is_unique && (document.id == text.id || document.text.size() > kTooLongToRecur)
                : (round != kById || (has_own_ids && document.id == text.id)) && !contradict(text.context, contexts[k]);
        if (!fits || (round == kByOrder && ordinal++ != text.ordinal) || is_taken[k]) continue;
        is_taken[k] = true;
        document_of[text.number] = candidates[k];
        return true;
      }
      return false;
    });
  }
}

}  // namespace

std::string majority_label(const Opinions& opinions) {
  std::map<std::string_view, int> votes;
  int most = 0;
  for (const auto& [annotator, label] : opinions) most = std::max(most, ++votes[label]);
  std::erase_if(votes, [&](const auto& vote) { return vote.second < most; });
  return votes.size() == 1 ? std::string(votes.begin()->first) : "";
}

LabelStore::LabelStore(std::filesystem::path path, const Corpus& corpus) : path_(std::move(path)), corpus_(corpus) {
  if (std::error_code ignored; std::filesystem::exists(path_, ignored)) load();
}

LabelStore::~LabelStore() {
  database_.reset();
  if (lock_ >= 0) close(lock_);
}

void LabelStore::load() {
  auto database = std::make_unique<Database>(path_);
  if (database->run("SELECT name FROM sqlite_master").empty()) return;  // its first change was cut off
  if (database->run("PRAGMA application_id")[0][0] != kApplication)
    throw InputError(path_.string(), 0, "this is no label store of wortkern");
  if (const std::string version = database->run("PRAGMA user_version")[0][0]; version != kVersion) {
    throw InputError(path_.string(), 0,
                     fmt::format("this label store has format {}, and this wortkern reads format {}; update wortkern",
                                 version, kVersion));
  }
  database_ = std::move(database);
  for (const Database::Row& row : database_->run("SELECT name FROM classes ORDER BY rowid")) classes_.push_back(row[0]);
  // Labels are read first, so that each has its text even while a viewer adds more.
  const auto changes = database_->run("SELECT text, annotator, label FROM changes ORDER BY number");
  std::unordered_map<std::string, std::pair<std::vector<Stored>, std::vector<std::size_t>>> by_wording;
  for (const Database::Row& row :
       database_->run("SELECT wording, number, id, context, ordinal FROM texts ORDER BY number")) {
    by_wording[row[0]].first.push_back({row[1], row[2], row[3], parse_count(row[4]).value_or(0)});
  }
  std::vector<std::vector<std::size_t>*> homes(corpus_.documents.size());
  parallel_ranges(corpus_.documents.size(), 1024, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      if (const auto found = by_wording.find(wording_of(corpus_.documents[i].text)); found != by_wording.end())
        homes[i] = &found->second.second;
    }
  });
  for (std::size_t i = 0; i < homes.size(); ++i) {
    if (homes[i] != nullptr) homes[i]->push_back(i);
  }
  std::unordered_map<std::string, std::size_t> document_of;
  // IDs that just number the rows change when a row is put in.
  bool has_own_ids = false;
  for (std::size_t i = 0; i < homes.size() && !has_own_ids; ++i)
    has_own_ids = corpus_.documents[i].id != std::to_string(i + 1);
  for (const auto& [wording, sides] : by_wording) pair_up(sides.first, sides.second, corpus_, has_own_ids, document_of);
  for (const auto& [number, document] : document_of) texts_[document].number = std::stoll(number);
  std::map<std::string, Opinions> strays;
  for (const Database::Row& change : changes) {
    const auto document = document_of.find(change[0]);
    Opinions& opinions = document != document_of.end() ? texts_[document->second].opinions : strays[change[0]];
    opinions[change[1]] = change[2];
    if (change[2].empty()) opinions.erase(change[1]);
  }
  strays_ = std::ranges::count_if(strays, [](const auto& stray) { return !stray.second.empty(); });
}

const Opinions& LabelStore::opinions(std::size_t document) const {
  static const Opinions none;
  const auto text = texts_.find(document);
  return text == texts_.end() ? none : text->second.opinions;
}

void LabelStore::claim() {
  if (lock_ < 0) lock_ = open(path_.c_str(), O_RDONLY | O_CLOEXEC);
  if (lock_ < 0 || flock(lock_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) return;
  throw InputError(path_.string(), 0,
                   "another wortkern view is using these labels; go on in its page, or stop it first");
}

void LabelStore::create() {
  if (database_) return;
  if (lock_ < 0) lock_ = open(path_.c_str(), O_RDONLY | O_CREAT | O_CLOEXEC, 0666);
  if (lock_ < 0) {
    throw InputError(path_.string(), 0,
                     fmt::format("cannot be made: {}; start again with --labels FILE in a folder that can be written",
                                 system_error_text()));
  }
  claim();
  auto database = std::make_unique<Database>(path_);
  if (!database->run("SELECT name FROM sqlite_master").empty()) {
    throw InputError(path_.string(), 0,
                     "another program has made this file in the meantime; start wortkern view again");
  }
  database->transact([&] {
    database->run(fmt::format("PRAGMA application_id = {}", kApplication).c_str());
    database->run(fmt::format("PRAGMA user_version = {}", kVersion).c_str());
    database->run("CREATE TABLE classes (name TEXT PRIMARY KEY)");
    database->run(
        "CREATE TABLE texts (number INTEGER PRIMARY KEY, wording TEXT NOT NULL, id TEXT NOT NULL, context TEXT NOT "
        "NULL, ordinal INTEGER NOT NULL)");
    database->run(
        "CREATE TABLE changes (number INTEGER PRIMARY KEY, text INTEGER NOT NULL REFERENCES texts, "
        "annotator TEXT NOT NULL, label TEXT NOT NULL, time TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP)");
  });
  database_ = std::move(database);
}

void LabelStore::set_label(std::size_t document, const std::string& annotator, const std::string& label) {
  create();
  const Document& own = corpus_.documents.at(document);
  std::int64_t number = texts_.contains(document) ? texts_[document].number : 0;
  database_->transact([&] {
    if (number == 0) {
      const std::string wording = wording_of(own.text);
      const std::string context = context_of(corpus_, own);
      const auto ordinal =
          std::ranges::count_if(std::span(corpus_.documents).first(document), [&](const Document& other) {
            const bool may_be_equal = other.text.size() <= 2 * own.text.size() &&
                                      trim(other.text).substr(0, 1) == trim(own.text).substr(0, 1);
            return may_be_equal && wording_of(other.text) == wording && context_of(corpus_, other) == context;
          });
      number = std::stoll(
          database_->run("INSERT INTO texts (wording, id, context, ordinal) VALUES (?, ?, ?, ?) RETURNING number",
                         {wording, own.id, context, std::to_string(ordinal)})[0][0]);
    }
    database_->run("INSERT INTO changes (text, annotator, label) VALUES (?, ?, ?)",
                   {std::to_string(number), annotator, label});
  });
  Text& text = texts_[document];
  text.number = number;
  text.opinions[annotator] = label;
  if (label.empty()) text.opinions.erase(annotator);
}

void LabelStore::set_classes(const std::vector<std::string>& names) {
  if (names == classes_) return;
  create();
  database_->transact([&] {
    database_->run("DELETE FROM classes");
    for (const std::string& name : names) database_->run("INSERT INTO classes VALUES (?)", {name});
  });
  classes_ = names;
}

void apply_labels(const LabelStore& store, const std::string& annotator, Corpus& corpus) {
  std::set<std::string> annotators;
  std::vector<std::size_t> tied;
  std::size_t taken = 0;
  for (std::size_t i = 0; i < corpus.documents.size(); ++i) {
    Opinions opinions = store.opinions(i);
    for (const auto& [name, label] : opinions) annotators.insert(name);
    if (!annotator.empty())
      std::erase_if(opinions, [&](const auto& opinion) { return loose_key(opinion.first) != loose_key(annotator); });
    if (opinions.empty()) continue;
    Document& document = corpus.documents[i];
    document.label = majority_label(opinions);
    document.label.empty() ? tied.push_back(i) : void(++taken);
    if (document.sentences.size() < 2) continue;  // a writer sees by itself that one sentence has a new label
    for (std::size_t s = document.sentences.begin; s < document.sentences.end; ++s)
      corpus.annotation.sentences[s].label = 0;
  }
  if (!annotator.empty() && taken == 0) {
    throw InputError(
        store.path().string(), 0,
        fmt::format(
            "'{}' has labelled none of these texts{}", annotator,
            annotators.empty() ? "" : "; there are labels by " + listed({annotators.begin(), annotators.end()})));
  }
  corpus.notes.push_back(fmt::format("Took the labels of {} from {}.", counted(taken, "text"), store.path().string()));
  if (!tied.empty())
    corpus.notes.push_back(
        fmt::format("The annotators are tied, which leaves no label, on {}.", name_documents(corpus, tied)));
  if (store.strays() > 0)
    corpus.notes.push_back(
        fmt::format("The store also has labels for {} that are not among these; --rows must be as in the viewer.",
                    counted(store.strays(), "text")));
}

}  // namespace wortkern
