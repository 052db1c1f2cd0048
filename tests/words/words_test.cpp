#include <fmt/core.h>
#include <gmock/gmock.h>

#include "support/corpora.hpp"
#include "support/scratch_folder.hpp"
#include "wortkern/base/error.hpp"
#include "wortkern/words/cuts.hpp"
#include "wortkern/words/instances.hpp"
#include "wortkern/words/preparation.hpp"
#include "wortkern/words/word_report.hpp"

namespace wortkern {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

std::string stem(Random& random, std::size_t syllables = 2) {
  std::string word;
  while (syllables-- > 0)
    word += random_text(random, {"b", "d", "k", "l", "m", "p", "r"}, 1) + random_text(random, {"e", "i", "o", "ö"}, 1);
  return word;
}

std::string first_answer(const WordModel& model, const std::string& word) {
  return model.answer(std::vector<WordEntry>{{word}})[0].guesses[0].answer;
}

/// Also checks that the saved model answers alike.
WordModel learn(std::vector<WordEntry> entries, std::optional<WordTask> task, const RecipeLimits& limits = {}) {
  WordList list{.entries = std::move(entries)};
  const WordRecipe start = prepare_training_list(list, task);
  const WordModel model(choose_recipe(start, limits, list.entries, WordFolds(list.entries, start.task, 3, 1)),
                        list.entries, 1);
  const ScratchFolder folder;
  model.save(folder.path() / "model");
  WordModel loaded = WordModel::load(folder.path() / "model");
  for (const WordEntry& entry : std::span(list.entries).first(std::min<std::size_t>(list.entries.size(), 10))) {
    EXPECT_EQ(first_answer(loaded, "ko" + entry.word), first_answer(model, "ko" + entry.word));
  }
  return loaded;
}

TEST(WordList, ReadsListsAsPeopleTypeThem) {
  const ScratchFolder folder;
  for (const char* text :
       {"word\tclass\nZoé\tf\nJan\tm\n", "Zoé\tf\nJan\tm", "\"Name\"\t\"Geschlecht\"\n\"Zoé\"\t\"f\"\n\"Jan\"\t\"m\"\n",
        "\xEF\xBB\xBF"
        "Class;Word\r\nf;Zoe\u0301\r\n\r\nm;\"Jan\"\r\n",
        "Zoé   f\n Jan m \n", "Zoé, f\nJan, m\n", "My names\nword,label\nZoé,f\nJan,m\n"}) {
    const WordList list = read_word_list(folder.write("list.txt", text), {});
    ASSERT_EQ(list.entries.size(), 2) << text;
    EXPECT_EQ(list.entries[0].word + list.entries[0].answer + list.entries[1].word + list.entries[1].answer,
              "ZoéfJanm");
  }
  EXPECT_THAT([&] { read_word_list(folder.write("list.txt", "Jan m\nAnna Lena f\n"), {}); },
              testing::ThrowsMessage<InputError>(HasSubstr("list.txt:2")));
}

TEST(WordList, NamesWhatMayBeAHeaderAndMergesSpellings) {
  WordList list{.entries = {{"Kind", "Geschlecht", "", 1}}};
  for (int i = 0; i < 12; ++i) list.entries.push_back({std::to_string(i), i % 2 == 0 ? "w" : (i == 5 ? "M" : "m")});
  EXPECT_EQ(prepare_training_list(list, {}).task, WordTask::kClass);
  EXPECT_EQ(list.entries.size(), 13);
  EXPECT_THAT(list.notes, ElementsAre(HasSubstr("'M' as 'm'"), HasSubstr("If it is a header")));
}

TEST(WordList, TellsCommasAndSpacesApart) {
  const ScratchFolder folder;
  EXPECT_EQ(read_word_list(folder.write("a", "Öykü 6,1\nJan 2,5\n"), {}).entries.at(0).answer, "6,1");
  EXPECT_EQ(read_word_list(folder.write("a", "word\tnoun\ncat\tnoun\n"), {}).entries.size(), 2);
  WordList numbers{.entries = {{"a", "950"}, {"b", "1,200"}}};
  EXPECT_THROW(prepare_training_list(numbers, WordTask::kNumber), InputError);
  WordList names = read_word_list(folder.write("a", "Anna Lena\nHans Peter\n"), {.word = "Name"});
  prepare_test_list(names, {}, std::vector<WordEntry>{{"Jan", "m"}});
  EXPECT_EQ(names.entries.at(0).word, "Anna Lena");
}

TEST(Words, LearnFromAClassOfOneWord) {
  std::vector<WordEntry> entries{{"Jan", "m"}};
  for (int i = 0; i < 20; ++i) entries.push_back({fmt::format("A{}na", i), "f"});
  EXPECT_EQ(first_answer(learn(entries, {}), "Anna"), "f");
}

TEST(Encoding, CountsLettersAndNotBytes) {
  EXPECT_THAT(parse_encoding("left:4").features("Bär"), ElementsAre("B", "ä", "r", ""));
  EXPECT_THAT(parse_encoding("right:2").features("Bär"), ElementsAre("r", "ä"));
  EXPECT_THAT(parse_encoding("interlaced:2").features("Bären"), ElementsAre("B", "n", "ä", "e"));
  EXPECT_THAT(parse_encoding("affixes:2").features("Bären"), ElementsAre("B", "n", "Bä", "en"));
  EXPECT_EQ(timbl_file(make_instances({.encoding = parse_encoding("left:3")}, std::vector<WordEntry>{{"a,", "x y"}})),
            "a,%2C,_,x%20y\n");
}

TEST(Words, LearnClassesWithEitherLearnerAndKnowTheirList) {
  Random random(1);
  std::vector<WordEntry> entries{{"Kim", "f"}, {"Kim", "m"}, {"Kim", "m"}};
  for (int i = 0; i < 200; ++i)
    entries.push_back({stem(random, 2 + i % 3) + (i % 2 == 0 ? "na" : "ns"), i % 2 == 0 ? "f" : "m"});
  for (const bool uses_svm : {false, true}) {
    const WordModel model = learn(entries, {}, {.uses_svm = uses_svm});
    EXPECT_EQ(first_answer(model, "Xaverina") + first_answer(model, "Xaverins"), "fm");
    const std::vector<WordEntry> words{{"Kim"}};
    EXPECT_THAT(answers_table(model, {words, model.answer(words)}, 1).rows.at(0),
                testing::ElementsAre("Kim", "m", "f", "yes", testing::StartsWith("Kim (")));
  }
}

TEST(Words, PredictNumbersAsAMean) {
  std::vector<WordEntry> entries{{"aax", "10"}, {"aay", "20,5"}};
  for (int i = 0; i < 8; ++i) entries.push_back({fmt::format("{0}{0}{0}", i), std::to_string(100 + i)});
  WordList list{.entries = entries};
  WordRecipe recipe = prepare_training_list(list, {});
  ASSERT_EQ(recipe.task, WordTask::kNumber);
  recipe.encoding = parse_encoding("left:3");
  EXPECT_EQ(first_answer(WordModel(recipe, list.entries, 1), "aaz"), "15.25");
}

TEST(Words, LearnUmlautsAndInfixesAndGiveEveryReading) {
  Random random(1);
  std::vector<WordEntry> entries;
  for (int i = 0; i < 150; ++i) {
    const std::string start = stem(random);
    entries.push_back({"H" + start + "häuser", "H" + start + "haus", "N"});
    entries.push_back({"fortzu" + start + "fen", "fort" + start + "fen", "V"});
    entries.push_back(i % 2 == 0 ? WordEntry{start + "te", start + "n", "V"}
                                 : WordEntry{start + "te", start + "t", "A"});
  }
  const WordModel model = learn(entries, WordTask::kLemma);
  EXPECT_EQ(first_answer(model, "Häuser"), "Haus");
  EXPECT_EQ(first_answer(model, "fortzulaufen"), "fortlaufen");
  EXPECT_THAT(model.answer(std::vector<WordEntry>{{"wasate"}})[0].guesses,
              testing::UnorderedElementsAre(Guess{"wasan", "V"}, Guess{"wasat", "A"}));
}

TEST(Words, SplitSyllablesAndSayWhatDoesNotJoinUp) {
  Random random(1);
  std::vector<WordEntry> entries;
  for (int i = 0; i < 200; ++i)
    entries.push_back({stem(random, 1) + "-" + stem(random, 1) + (i % 2 == 0 ? "-" + stem(random, 1) : "")});
  EXPECT_EQ(first_answer(learn(entries, WordTask::kSplit), "mölekiro"), "mö-le-ki-ro");
  EXPECT_EQ(cuts_of("E-Mails", "E-+mail+s", U'+'), (Cuts{2, 6}));
  WordList list{.entries = {{"cats", "cat+s", "", 1}, {"mice", "mouse+s", "", 2}}};
  prepare_training_list(list, WordTask::kSplit);
  EXPECT_THAT(list.notes, Contains(HasSubstr("do not join up to the word: line 2")));
}

TEST(Words, SplitCompoundsOfKnownWords) {
  Random random(1);
  WordRecipe recipe{.task = WordTask::kSplit};
  std::vector<WordEntry> entries;
  for (int i = 0; i < 400; ++i) {
    for (int k = 0; k < 2; ++k) recipe.known_words.push_back(stem(random, 3 + random.below(3)));
    const auto parts = std::span(recipe.known_words).last(2);
    entries.push_back({parts[0] + parts[1], parts[0] + "+" + parts[1]});
  }
  const WordFolds folds(entries, WordTask::kSplit, 4, 1);
  EXPECT_GT(score_answers(folds.validate(recipe, 1), recipe.task).first.accuracy, 0.9);
  recipe.known_words.clear();
  EXPECT_LT(score_answers(folds.validate(recipe, 1), recipe.task).first.accuracy, 0.75);
}

}  // namespace
}  // namespace wortkern
