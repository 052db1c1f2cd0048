#include "wortkern/metrics/confusion.hpp"

#include <gtest/gtest.h>

namespace wortkern {
namespace {

TEST(Confusion, ScoresEachClassAndSkipsAbsentOnesInTheMean) {
  Confusion confusion(4);
  for (int i = 0; i < 3; ++i) confusion.add(0, 0);
  confusion.add(0, 1);
  confusion.add(1, 1);
  confusion.add(2, 1);
  EXPECT_DOUBLE_EQ(confusion.accuracy(), 4.0 / 6);
  EXPECT_DOUBLE_EQ(confusion.scores(0).recall, 0.75);
  EXPECT_DOUBLE_EQ(confusion.scores(1).precision, 1.0 / 3);
  EXPECT_EQ(confusion.scores(0).support, 4);
  EXPECT_EQ(confusion.scores(2).precision, 0);
  EXPECT_DOUBLE_EQ(confusion.macro_f1(), (6.0 / 7 + 0.5 + 0) / 3);
}

}  // namespace
}  // namespace wortkern
