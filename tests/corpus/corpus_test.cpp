#include <gtest/gtest.h>

#include "support/corpora.hpp"
#include "wortkern/corpus/language.hpp"
#include "wortkern/corpus/symbols.hpp"

namespace wortkern {
namespace {

TEST(SymbolTable, NumbersStringsInOrderAsItGrows) {
  SymbolTable table;
  for (int round = 0; round < 2; ++round) {
    for (Symbol i = 1; i < 1000; ++i) ASSERT_EQ(table.intern(std::to_string(i)), i);
  }
  for (std::size_t size = 1; size < 20; ++size) {
    for (std::size_t at = 0; at <= size; ++at) {
      const std::string text = std::string(size, '\0').replace(at, 1, at < size ? "x" : "");
      const std::size_t known = table.size();
      ASSERT_EQ(table.intern(text), known);
      ASSERT_EQ(table.intern(text), known);
    }
  }
  EXPECT_EQ(table[123], "123");
  EXPECT_EQ(table.intern(""), 0);
}

TEST(Language, IsGuessedOnlyFromEnoughText) {
  EXPECT_EQ(
      guess_language(corpus_of({"Der Zug fährt heute nicht, weil die Strecke gesperrt ist.", "Wir nehmen den Bus."})),
      "de");
  EXPECT_EQ(guess_language(corpus_of({"The train is not running today, because the line is closed."})), "en");
  EXPECT_EQ(guess_language(
                corpus_of({"Gallia est omnis divisa in partes tres, quarum unam incolunt Belgae, aliam Aquitani."})),
            "la");
  EXPECT_EQ(guess_language(corpus_of({"12 34", ""})), "");
  for (const char* name : {"de-DE", "DE", "deu", "German"}) EXPECT_EQ(parse_language(name), "de");
  EXPECT_ANY_THROW(parse_language("xx"));
  EXPECT_EQ(language_name("de"), "German");
}

}  // namespace
}  // namespace wortkern
