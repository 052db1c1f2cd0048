#include "wortkern/formats/label_store.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <set>
#include <utility>

#include "wortkern/base/error.hpp"
#include "wortkern/base/numbers.hpp"
#include "wortkern/base/unicode.hpp"
#include "wortkern/base/wording.hpp"
#include "wortkern/formats/database.hpp"
#include "wortkern/formats/stored_text.hpp"

namespace wortkern {
namespace {

/// "wort" in ASCII.
constexpr std::string_view kApplication = "2003792500";
constexpr std::string_view kVersion = "1";

std::int64_t number_in(std::string_view cell, const std::filesystem::path& store) {
  if (const auto number = parse_count(cell)) return static_cast<std::int64_t>(*number);
  throw InputError(store.string(), 0, "this label store is damaged, as a text has no number; use a backup");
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
  std::vector<StoredText> stored;
  for (const Database::Row& row :
       database_->run("SELECT number, wording, id, context, ordinal FROM texts ORDER BY number"))
    stored.push_back({row[0], row[1], row[2], row[3], parse_count(row[4]).value_or(0)});
  const auto document_of = find_stored_texts(std::move(stored), corpus_);
  for (const auto& [number, document] : document_of) texts_[document].number = number_in(number, path_);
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
  std::int64_t number = texts_.contains(document) ? texts_[document].number : 0;
  database_->transact([&] {
    if (number == 0) {
      const StoredText text = describe_text(corpus_, document);
      const auto added =
          database_->run("INSERT INTO texts (wording, id, context, ordinal) VALUES (?, ?, ?, ?) RETURNING number",
                         {text.wording, text.id, text.context, std::to_string(text.ordinal)});
      number = number_in(added.empty() ? "" : added[0][0], path_);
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
